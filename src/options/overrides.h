/* The options that were changed after the launch. They are kept as text, so that every reader
 * checks them against the table of options. Nothing here allocates. */
#pragma once

#include <stdatomic.h>

#include "options/table.h"

#define OVERRIDES_SIZE 5120

/* Who made a change. A change by a command beats one by the profile. */
enum author {
    AUTHOR_PROFILE = 'p',
    AUTHOR_COMMAND = 'c',
};

/* A list of strings such as "cfps=30": an author, a name, '=' and a value. An empty string ends the
 * list, and an empty value stands for the option's default. */
struct overrides {
    char text[OVERRIDES_SIZE];
};

/* Returns NULL if that author has not changed the option. */
const char *overrides_get(const struct overrides *overrides, enum author author,
                          const struct option_spec *spec);

/* A NULL value takes the change back. Returns false if there is no room for the new one. */
bool overrides_set(struct overrides *overrides, enum author author, const struct option_spec *spec,
                   const char *value);

/* Skips any entry that does not parse. The options' strings then point into `overrides`. */
void overrides_apply(const struct overrides *overrides, struct options *options);

/* Overrides in shared memory. A writer fills the spare copy and then counts the serial up, so
 * readers never wait, and one that dies half way leaves things as they were. */
struct shared_overrides {
    _Atomic uint32_t serial;
    uint32_t unused;
    struct overrides copies[2];
};

/* Returns false if writers kept changing them. The copy is terminated even if the page is not. */
bool overrides_read(const struct shared_overrides *shared, struct overrides *out, uint32_t *serial);

/* Only one writer may call this at a time. Returns the new serial. */
uint32_t overrides_publish(struct shared_overrides *shared, const struct overrides *overrides);
