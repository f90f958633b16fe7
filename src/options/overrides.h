/* Options that were changed after the launch, as text, so that whoever reads them checks them with
 * the one table. Allocates nothing. */
#ifndef TICKWARP_OPTIONS_OVERRIDES_H
#define TICKWARP_OPTIONS_OVERRIDES_H

#include <stdatomic.h>

#include "options/options.h"

#define OVERRIDES_SIZE 5120

/* Who made a change. A command's beats the profile's. */
enum author {
    AUTHOR_PROFILE = 'p',
    AUTHOR_COMMAND = 'c',
};

/* Strings of an author, a name, '=' and a value, up to an empty one. An empty value stands for the
 * option's default. All zero is no change. */
struct overrides {
    char text[OVERRIDES_SIZE];
};

/* NULL if that author has not changed the option. */
const char *overrides_get(const struct overrides *overrides, enum author author,
                          const struct option_spec *spec);

/* A NULL value takes the change back. Returns false if there is no room for the new one. */
bool overrides_set(struct overrides *overrides, enum author author, const struct option_spec *spec,
                   const char *value);

/* Passes over what does not parse. The options' strings then point into `overrides`. */
void overrides_apply(const struct overrides *overrides, struct options *options);

/* Overrides in shared memory. A writer fills the spare copy and then counts the serial up, so
 * readers never wait, and one that dies half way leaves things as they were. */
struct shared_overrides {
    _Atomic uint32_t serial;
    uint32_t unused;
    struct overrides copies[2];
};

/* Returns false if writers kept changing them. The copy is well formed, whatever the source. */
bool overrides_read(const struct shared_overrides *shared, struct overrides *out, uint32_t *serial);

/* For one writer at a time. Returns the new serial. */
uint32_t overrides_publish(struct shared_overrides *shared, const struct overrides *overrides);

#endif
