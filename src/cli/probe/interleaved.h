/* Measures all rates in one run, by interleaving many short takes. This serves for a live game, and
 * for one that does not repeat itself. */
#pragma once

#include "analysis/probe/verdict.h"

struct interleaved {
    unsigned frames;               /* roughly how many frames the script has */
    signed char parts[FILM_TAKES]; /* which rate each take measures */
};

/* Adds about `frames` frames to the script. The game needs `frame_ns` of real time for a frame, and
 * each frame is made to last at least `real_ns`. */
void interleaved_script(struct interleaved *interleaved, struct film *film,
                        const struct findings *findings, unsigned frames, int64_t frame_ns,
                        int64_t real_ns);

/* Fills in the speeds, the tick rate and any doubt. */
void interleaved_measure(const struct interleaved *interleaved, const struct film *film,
                         struct findings *findings);
