/* The libraries are built for size. A file that includes this first is built for speed. */
#ifndef TICKWARP_BASE_FAST_H
#define TICKWARP_BASE_FAST_H

#if defined(__OPTIMIZE_SIZE__) && !defined(__clang__)
#pragma GCC optimize("O2")
#endif

#endif
