/* The result of a probe, from which its text, JSON and page are all made. */
#pragma once

#include <stdio.h>

#include "analysis/probe/verdict.h"
#include "cli/settings/game_names.h"

#define STRIP_STILLS 5

/* A strip holds pictures of one run, `still_s` of game time apart. */
struct strip {
    double fps; /* NAN for the run that has all rates */
    struct still stills[STRIP_STILLS];
};

#define CLIP_STILLS 28
#define CLIP_STEP_S 0.05
#define CLIPS_MAX 3

/* A clip shows one run with input, around the moment at which the runs part. */
struct clip {
    double fps;
    double from_s;
    struct still *stills;
    int count;
};

struct result {
    struct findings findings;
    const char *name;
    struct game_names names;
    const char *command; /* NULL if live */
    bool is_live;
    const char *failure; /* what went wrong, with DOUBT_FAILED */
    double still_s;
    struct strip *strips; /* by rising rate */
    int strip_count;
    struct clip clips[CLIPS_MAX];
    int clip_count;
};

/* Copies the film's stills into a new strip. */
void result_add_strip(struct result *result, double fps, const struct film *film);

/* Returns the message for the trouble that the game reported in the film. */
const char *result_trouble(const struct film *film);

/* Records that the game failed, and returns false. The string must stay valid. */
bool result_fail(struct result *result, const char *why);

void output_text(const struct result *result, FILE *out);
void output_json(const struct result *result, FILE *out);
void output_html(const struct result *result, FILE *out);
void output_physics_html(const struct result *result, FILE *out);
