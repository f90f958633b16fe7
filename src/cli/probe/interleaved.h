/* All rates in one run, in many short turns, for a game that is live or does not repeat. */
#ifndef TICKWARP_CLI_PROBE_INTERLEAVED_H
#define TICKWARP_CLI_PROBE_INTERLEAVED_H

#include "analysis/probe/verdict.h"

struct interleaved {
    unsigned frames;               /* about how many there will be */
    signed char parts[FILM_TAKES]; /* which rate each take measures */
};

/* Adds about `frames` frames to the script, for a game that draws one every `frame_ns` of real
 * time, and is to be no faster than one every `real_ns`. */
void interleaved_script(struct interleaved *interleaved, struct film *film,
                        const struct findings *findings, unsigned frames, int64_t frame_ns,
                        int64_t real_ns);

/* Fills in the speeds, the tick rate and any doubt. */
void interleaved_measure(const struct interleaved *interleaved, const struct film *film,
                         struct findings *findings);

#endif
