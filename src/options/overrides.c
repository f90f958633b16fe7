#include "options/overrides.h"

#include <stdio.h>
#include <string.h>

#define READ_TRIES 16

static const char *next_entry(const char *entry)
{
    return entry + strlen(entry) + 1;
}

/* Returns NULL if the entry is another author's, or makes no sense. */
static const struct option_spec *spec_of(const char *entry, enum author author)
{
    const char *equals = strchr(entry, '=');
    if (entry[0] != (char)author || !equals)
        return NULL;
    return option_find(entry + 1, (size_t)(equals - entry - 1));
}

/* Returns the option's entry, or else the empty string that ends the list. */
static const char *find(const struct overrides *overrides, enum author author,
                        const struct option_spec *spec)
{
    const char *entry = overrides->text;
    while (*entry && (!spec || spec_of(entry, author) != spec))
        entry = next_entry(entry);
    return entry;
}

const char *overrides_get(const struct overrides *overrides, enum author author,
                          const struct option_spec *spec)
{
    const char *entry = find(overrides, author, spec);
    return *entry ? strchr(entry, '=') + 1 : NULL;
}

bool overrides_set(struct overrides *overrides, enum author author, const struct option_spec *spec,
                   const char *value)
{
    char *text = overrides->text;
    size_t at = (size_t)(find(overrides, author, spec) - text);
    size_t old_size = text[at] ? strlen(text + at) + 1 : 0;
    size_t new_size = value ? strlen(spec->name) + strlen(value) + sizeof("c=") : 0;
    size_t used = (size_t)(find(overrides, author, NULL) - text) - old_size;
    if (used + new_size >= OVERRIDES_SIZE)
        return false;
    memmove(text + at, text + at + old_size, used - at);
    memset(text + used, 0, OVERRIDES_SIZE - used);
    if (value)
        snprintf(text + used, new_size, "%c%s=%s", author, spec->name, value);
    return true;
}

void overrides_apply(const struct overrides *overrides, struct options *options)
{
    static const enum author weakest_first[] = {AUTHOR_PROFILE, AUTHOR_COMMAND};
    for (size_t i = 0; i < COUNT_OF(weakest_first); i++) {
        options->given = (struct option_set){0};
        for (const char *entry = overrides->text; *entry; entry = next_entry(entry)) {
            const struct option_spec *spec = spec_of(entry, weakest_first[i]);
            const char *value = spec ? strchr(entry, '=') + 1 : NULL;
            if (value && *value)
                option_parse(spec, options, value);
            else if (value)
                option_reset(spec, options);
        }
    }
}

bool overrides_read(const struct shared_overrides *shared, struct overrides *out, uint32_t *serial)
{
    for (int try = 0; try < READ_TRIES; try++) {
        *serial = shared->serial;
        *out = shared->copies[*serial & 1];
        out->text[OVERRIDES_SIZE - 2] = out->text[OVERRIDES_SIZE - 1] = '\0';
        atomic_thread_fence(memory_order_acquire);
        if (shared->serial == *serial)
            return true;
    }
    return false;
}

uint32_t overrides_publish(struct shared_overrides *shared, const struct overrides *overrides)
{
    shared->copies[~shared->serial & 1] = *overrides;
    return ++shared->serial;
}
