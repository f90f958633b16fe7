#ifndef TICKWARP_TESTS_SEEDS_H
#define TICKWARP_TESTS_SEEDS_H

/* A seed from one of the places where games get theirs. */
unsigned seed_from(const char *source);

#endif
