/* The words of `tickwarp ctl`, which hotkeys and `top` use too. Complaints are new strings. */
#ifndef TICKWARP_CLI_CONTROL_CHANGES_H
#define TICKWARP_CLI_CONTROL_CHANGES_H

#include "options/variables.h"

#define CHANGES_MAX 64

enum verb {
    VERB_SET,
    VERB_ADJUST, /* the value starts with +, -, x or / */
    VERB_UNSET,  /* back to the launch's value */
    VERB_PAUSE,
    VERB_RESUME,
    VERB_TOGGLE,
    VERB_STEP,
    VERB_RESET,
    VERB_FASTER,
    VERB_SLOWER,
    VERB_HIGHER,
    VERB_LOWER,
    VERB_CYCLE,
    VERB_TOGGLE_LOG,
};

struct change {
    enum verb verb;
    const struct option_spec *spec;
    char *value;
    double amount; /* of an adjustment, or of steps */
};

struct changes {
    struct change list[CHANGES_MAX];
    int count;
};

/* Returns NULL, or what is wrong with a word. changes_free follows in both cases. */
char *changes_parse(struct changes *changes, char *const *words);
void changes_free(struct changes *changes);

#endif
