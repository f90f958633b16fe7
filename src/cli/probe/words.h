/* A probe's result in plain words, the same for every output. Strings last until the command ends.
 */
#ifndef TICKWARP_CLI_PROBE_WORDS_H
#define TICKWARP_CLI_PROBE_WORDS_H

#include "cli/probe/result.h"

#define NOTES_MAX 7

struct words {
    const char *reason;
    const char *limit;
    const char *notes[NOTES_MAX]; /* ends with NULL */
    const char *suggest;          /* NULL if there is no line to give */
};

struct words words_for(const struct result *result);

/* As "60" or "62.5". */
const char *words_fps(double fps);

/* As "x1.00", or what kept it from being measured. */
const char *words_speed(const struct result *result, const struct rate *rate);

/* "slow motion", "fast-forward" or "". */
const char *words_remark(const struct result *result, const struct rate *rate);

/* A name for scripts; NULL if the kind is not known. */
const char *words_limiter_key(enum limit_kind kind);

#endif
