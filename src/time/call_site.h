#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The place from which a game reads the clock. The return address alone does not tell places apart,
 * because most games read through one function such as SDL_GetTicks. The depth of the stack does.
 */
struct call_site {
    const void *return_address;
    const void *stack;
};

static inline bool call_site_equals(struct call_site a, struct call_site b)
{
    return a.return_address == b.return_address && a.stack == b.stack;
}

/* Returns a number that stands for the place, and is never 0. */
static inline uint32_t call_site_key(struct call_site site)
{
    uint64_t both = (uint64_t)(uintptr_t)site.return_address << 24 ^ (uintptr_t)site.stack;
    return (uint32_t)(both * UINT64_C(0x9e3779b97f4a7c15) >> 32) | 1;
}

static inline uint32_t call_site_function_key(struct call_site site)
{
    return call_site_key((struct call_site){site.return_address, NULL});
}

#define SITE_SET_MAX 15

/* A few places, by their keys. All zero is empty. A full set takes no more. */
struct site_set {
    uint32_t keys[SITE_SET_MAX];
    int count;
};

static inline bool site_set_has(const struct site_set *set, uint32_t key)
{
    for (int i = 0; i < set->count; i++) {
        if (set->keys[i] == key)
            return true;
    }
    return false;
}

static inline void site_set_add(struct site_set *set, uint32_t key)
{
    int count = set->count;
    if (count == SITE_SET_MAX || site_set_has(set, key))
        return;
    set->keys[count] = key;
    set->count = count + 1;
}

static inline void site_set_add_all(struct site_set *set, const struct site_set *others)
{
    for (int i = 0; i < others->count; i++)
        site_set_add(set, others->keys[i]);
}

static inline bool site_sets_overlap(const struct site_set *a, const struct site_set *b)
{
    for (int i = 0; i < b->count; i++) {
        if (site_set_has(a, b->keys[i]))
            return true;
    }
    return false;
}
