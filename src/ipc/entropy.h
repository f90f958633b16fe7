/* How the probe reaches libtickwarp-entropy.so. */
#pragma once

#define ENTROPY_FILE "libtickwarp-entropy.so"
/* The seed, in decimal. It is no option, and so does not have their prefix. */
#define ENTROPY_VARIABLE "_TICKWARP_SEED"
