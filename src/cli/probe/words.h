/* Puts a probe's result into plain words, which all its outputs share. The strings last until the
 * command ends. */
#pragma once

#include "cli/probe/result.h"
#include "cli/settings/profile_save.h"

#define NOTES_MAX 8

struct words {
    const char *reason;
    const char *limit;
    const char *notes[NOTES_MAX]; /* ends with NULL */
    const char *suggest;          /* NULL if there is no line to give */
};

struct words words_for(const struct result *result);

/* Writes a rate as in "60" or "30.3". One that is exact, such as 59.94, keeps all its digits. */
const char *words_fps(double fps);

/* Writes a speed as in "x1.00", or says what kept it from being measured. */
const char *words_speed(const struct result *result, const struct rate *rate);

/* Returns "slow motion", "fast-forward" or "". */
const char *words_remark(const struct result *result, const struct rate *rate);

/* Returns the limiter's name in JSON, or NULL if its kind is not known. */
const char *words_limiter_key(enum limit_kind kind);

/* Returns the value of --uncap for a method that the probe can use, and otherwise NULL. */
const char *words_uncap(enum uncap method);

#define WORDS_SETTINGS_MAX 4

/* Fills in the options that the probe suggests, and returns how many there are. */
int words_settings(const struct findings *findings, struct setting settings[WORDS_SETTINGS_MAX]);
