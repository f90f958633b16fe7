/* All that a probe has to show. */
#ifndef TICKWARP_CLI_PROBE_RESULT_H
#define TICKWARP_CLI_PROBE_RESULT_H

#include "analysis/probe/verdict.h"
#include "cli/settings/game_names.h"

#define STRIP_STILLS 5

/* Pictures of one run, `still_s` of game time apart. */
struct strip {
    double fps; /* NAN for the run that has all rates */
    struct still stills[STRIP_STILLS];
};

struct result {
    struct findings findings;
    const char *name;
    struct game_names names;
    const char *command; /* NULL if live */
    bool is_live;
    const char *failure; /* with DOUBT_FAILED */
    double still_s;
    struct strip strips[RATES_MAX + 2]; /* by rising rate */
    int strip_count;
};

/* Keeps the film's stills. */
void result_add_strip(struct result *result, double fps, const struct film *film);

/* What the film's trouble means to the user. */
const char *result_trouble(const struct film *film);

/* Keeps the string. Returns false. */
bool result_fail(struct result *result, const char *why);

#endif
