/* One jump, which is worked out in two ways. Its units are metres and seconds. */
#pragma once

#include <stdbool.h>

#define JUMP_HEIGHT 2.0

enum jump_rule {
    JUMP_EXACT, /* A step moves by the mean of its first and last speed. */
    JUMP_EULER, /* A step moves by its last speed, so a longer dt gives a lower jump. */
    JUMP_RULE_COUNT,
};

struct jumper {
    enum jump_rule rule;
    bool in_air;
    double height;
    double speed; /* upwards */
    double peak;  /* of the last jump that has reached its top, or 0 */
};

/* Does nothing to a jumper who is in the air. */
void jumper_take_off(struct jumper *jumper);

void jumper_advance(struct jumper *jumper, double dt);
