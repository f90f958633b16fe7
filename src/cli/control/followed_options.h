/* All the options in force, as a thread of the launcher follows them. */
#pragma once

#include "ipc/page_steering.h"

struct followed_options {
    struct options now;

    const struct options *launched;
    struct page *page;
    struct overrides overrides; /* The strings in `now` may point into these. */
    uint32_t serial;
};

/* `launched` must stay valid for as long as the options are followed. */
void followed_options_begin(struct followed_options *followed, struct page *page,
                            const struct options *launched);

/* Brings `now` up to date, and returns whether anything was changed. */
bool followed_options_update(struct followed_options *followed);
