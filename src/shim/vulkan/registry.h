/* A list of records that are found by a Vulkan handle. Records are reused, and are not freed while
 * the list is in use, so that finding one needs no lock. A list starts as all zero. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* Every record begins with this. Setting its key makes it known, and clearing the key gives
 * it up. */
struct record {
    _Atomic uint64_t key;
    struct record *older;
};

struct registry {
    struct record *_Atomic newest;
};

/* Returns an unused record of this size, which no key finds yet, or NULL if there is no memory.
 * What follows its beginning is zeroed. */
void *registry_claim(struct registry *registry, size_t size);

/* Returns NULL if no record has this key. */
void *registry_find(const struct registry *registry, uint64_t key);

/* No other thread may be using the list. */
void registry_free(struct registry *registry);
