/* Which code keeps real time. Graphics drivers give the kernel deadlines, and audio back ends feed
 * a sound card; neither can be told that time has changed speed. */
#ifndef TICKWARP_SHIM_HOST_CALLERS_H
#define TICKWARP_SHIM_HOST_CALLERS_H

#include <stdatomic.h>
#include <stdint.h>

enum caller_class {
    CALLER_LIBRARY, /* may be working for either side: it has its thread's time */
    CALLER_PROGRAM,
    CALLER_REAL,
};

#define CALLER_CLASS_BITS 2
#define CALLER_CACHE_SIZE 1024

/* Call sites, each shifted left to make room for its class. */
extern _Atomic uint64_t caller_cache[CALLER_CACHE_SIZE];

/* From glibc 2.35 this takes no lock; before, it takes the loader's for a moment. */
enum caller_class caller_classify(const void *address);

static inline _Atomic uint64_t *caller_slot(const void *address)
{
    return &caller_cache[((uintptr_t)address ^ (uintptr_t)address >> 12) % CALLER_CACHE_SIZE];
}

static inline uint64_t caller_entry(const void *address, enum caller_class class)
{
    return (uint64_t)(uintptr_t)address << CALLER_CLASS_BITS | class;
}

/* The cache's answer, or a number above any class if it has none. */
static inline uint64_t caller_known_class(const void *address)
{
    return atomic_load_explicit(caller_slot(address), memory_order_relaxed) ^
           caller_entry(address, 0);
}

static inline enum caller_class caller_class(const void *address)
{
    uint64_t known = caller_known_class(address);
    return known <= CALLER_REAL ? (enum caller_class)known : caller_classify(address);
}

/* The path of the object that holds an address: "" for the program, NULL for none. */
const char *caller_path(const void *address);

#endif
