/* Finds, among a thread's clock reads in one frame, the one from which the game takes its dt.
 *
 * A game works on a frame just after that read. So it is taken to be the one before the frame's
 * longest stretch with no read and no wait. A site that is mostly found in that way is kept to, as
 * long as it reads once in a frame. A gap within a spin only means that the thread lost the
 * processor. All zero is a search that has seen nothing. */
#pragma once

#include "time/timeline.h"

struct dt_read {
    struct dt_candidate {
        struct game_time time; /* 0 if there is none */
        uint32_t site;
        bool is_in_spin;
    } best, last;
    struct game_time first;
    struct real_time last_real; /* 0 if a wait has followed the last read */
    int repeats;                /* reads in a row from the last one's site */
    int64_t longest_ns;
    struct game_time at_usual_site;
    int usual_site_reads;

    /* These outlast a frame. */
    uint32_t usual_site;
    int votes;
};

void dt_read_note(struct dt_read *search, uint32_t site, struct moment now);

static inline void dt_read_note_wait(struct dt_read *search)
{
    search->last_real.ns = 0;
}

/* Both are 0 if the frame made no read. */
struct found_read {
    struct game_time time;
    /* If that read ended a spin, this is the frame's first read. Otherwise it is the same. */
    struct game_time before_spin;
};

/* The game has worked on its frame until `work_end`. Returns the frame's dt read, and begins the
 * next search. */
struct found_read dt_read_end_frame(struct dt_read *search, struct real_time work_end);
