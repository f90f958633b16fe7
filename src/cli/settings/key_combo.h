/* Parses a key with its modifiers, as in "Shift+F9". */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MODIFIER_SHIFT = 1,
    MODIFIER_CTRL = 2,
    MODIFIER_ALT = 4,
    MODIFIER_SUPER = 8,
};

struct key_combo {
    uint32_t keysym; /* in lower case; 0 for no key */
    unsigned modifiers;
};

bool key_combo_parse(struct key_combo *key_combo, const char *text);

/* Whether all its modifiers are among those that are down. */
static inline bool key_combo_is_held(const struct key_combo *key_combo, unsigned held)
{
    return (key_combo->modifiers & ~held) == 0;
}

/* Returns the modifier that a key is, or 0. */
unsigned key_modifier_of(uint32_t keysym);

/* Returns the keysym in lower case for one of X's names, in any case, or 0 if there is none. */
uint32_t key_named(const char *name);

/* These return new strings: a keysym's name, and the usual key's that is most like a bad one. */
char *key_name(uint32_t keysym);
char *key_nearest_name(const char *name);
