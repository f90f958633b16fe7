/* The one table that defines every option. The variables, the flags, the profile, `ctl` and --help
 * all go by it. Nothing here allocates. */
#pragma once

#include <stddef.h>

#include "options/options.h"

#define OPTION_PREFIX "TICKWARP_"
#define OPTION_WHY_MAX 320

enum option_kind {
    OPTION_SHIM,     /* The shim carries it out. */
    OPTION_LAUNCHER, /* It has no effect unless a launcher runs beside the game. */
    OPTION_KEY,      /* It needs a launcher too, and only the command can check the key's name. */
};

struct option_spec {
    const char *name;
    const char *variable;
    const char *placeholder; /* It stands for the value in --help, and is NULL for a switch. */
    const char *bare;        /* The value of the flag on its own, or NULL if it needs one. */
    const char *accepts;     /* It completes the sentence "NAME takes ...". */
    const char *help;
    bool (*parse)(void *field, const char *text);
    size_t offset; /* of its field in struct options */
    size_t size;
    enum option_kind kind;
};

/* The table is indexed by enum option_id, and ends with a row whose name is NULL. */
extern const struct option_spec option_specs[OPTION_COUNT + 1];

static inline enum option_id option_id(const struct option_spec *spec)
{
    return (enum option_id)(spec - option_specs);
}

/* Returns NULL if there is no option of that name. */
const struct option_spec *option_find(const char *name, size_t length);

/* Returns the option that a user who typed this name most likely meant. */
const struct option_spec *option_nearest(const char *name, size_t length);

/* Returns false, and leaves the options as they were, if the text is bad. */
bool option_parse(const struct option_spec *spec, struct options *options, const char *text);

/* Sets one option to its default. */
void option_reset(const struct option_spec *spec, struct options *options);

/* Writes the message for a bad value. `spelling` is the option's name as the user wrote it. */
void option_explain(const struct option_spec *spec, const char *spelling, const char *value,
                    char *out, size_t size);
