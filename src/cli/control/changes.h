/* Parses the words of `tickwarp ctl`. Hotkeys and `top` make their changes through the same
 * words. */
#pragma once

#include "options/variables.h"

#define CHANGES_MAX 64

enum verb {
    VERB_SET,
    VERB_ADJUST, /* The value starts with +, -, x or /. */
    VERB_UNSET,  /* The option goes back to its value at the launch. */
    VERB_PAUSE,
    VERB_RESUME,
    VERB_TOGGLE,
    VERB_STEP,
    VERB_RESET,
    VERB_FASTER,
    VERB_SLOWER,
    VERB_TOGGLE_SPEED,
    VERB_HIGHER,
    VERB_LOWER,
    VERB_CYCLE,
    VERB_TOGGLE_LOG,
};

struct change {
    enum verb verb;
    const struct option_spec *spec;
    char *value;
    double amount; /* the size of an adjustment, or the number of steps */
};

struct changes {
    struct change list[CHANGES_MAX];
    int count;
};

/* Returns NULL, or what is wrong with a word as a new string. Call changes_free in both cases. */
char *changes_parse(struct changes *changes, char *const *words);
void changes_free(struct changes *changes);
