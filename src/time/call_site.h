#pragma once

#include <stdbool.h>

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
