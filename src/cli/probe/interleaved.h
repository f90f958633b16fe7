/* Measures all rates in one run, by interleaving many short takes. This serves for a live game, and
 * for one that does not repeat itself. While interleaved_needs_film says so, call
 * interleaved_script, play the film, and call interleaved_measure. */
#pragma once

#include "analysis/probe/estimate.h"

/* The caller sets the first three fields, and leaves the rest zero. */
struct interleaved {
    unsigned film_frames; /* about how many frames a film should have */
    int64_t frame_ns;     /* the real time that the game needs for a frame */
    int64_t real_ns;      /* the least real time of a frame */

    unsigned frames;               /* roughly how many frames the last script has */
    signed char parts[FILM_TAKES]; /* what each of its takes measures */
    int films;
    int rounds;
    int settled_films;
    struct estimate estimate;
};

/* Whether another film should be played: the first, or one that may lift the findings' doubt. */
bool interleaved_needs_film(const struct interleaved *interleaved, const struct findings *findings);

/* Adds the next film's takes to the script. */
void interleaved_script(struct interleaved *interleaved, struct film *film,
                        const struct findings *findings);

/* Adds the film to those before it, and fills in the speeds, the tick rate and any doubt. */
void interleaved_measure(struct interleaved *interleaved, const struct film *film,
                         struct findings *findings);
