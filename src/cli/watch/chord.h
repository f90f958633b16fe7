/* A key with its modifiers, as in "Shift+F9". */
#ifndef TICKWARP_CLI_WATCH_CHORD_H
#define TICKWARP_CLI_WATCH_CHORD_H

#include <stdbool.h>
#include <stdint.h>

enum {
    CHORD_SHIFT = 1,
    CHORD_CTRL = 2,
    CHORD_ALT = 4,
    CHORD_SUPER = 8,
};

struct chord {
    uint32_t keysym; /* in lower case; 0 for no key */
    unsigned modifiers;
};

bool chord_parse(struct chord *chord, const char *text);

/* The modifier that a key is, or 0. */
unsigned chord_modifier_of(uint32_t keysym);

#endif
