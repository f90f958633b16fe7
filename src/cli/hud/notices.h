/* Turns changes of a game's state into lines of text that last for a while. The state is watched,
 * so it makes no difference whether a hotkey, `ctl` or the profile made the change. */
#pragma once

#include "cli/hud/panel.h"
#include "options/options.h"

#define NOTICE_NS (2 * NS_PER_S)

struct notice_state {
    double speed;
    double cap; /* as it was set, whatever the speed and the focus; 0 if there is none */
    enum hud_mode mode;
    bool is_logging;
    bool is_paused;
    uint32_t steps_taken; /* in the whole launch */
};

/* Each kind has its own line, so a new notice replaces the last of its kind. */
enum notice_kind {
    NOTICE_PAUSE,
    NOTICE_SPEED,
    NOTICE_CAP,
    NOTICE_LOG,
    NOTICE_MODE,
    NOTICE_KINDS,
};

/* All zero is a start, and the first state that it is given counts as no change. */
struct notices {
    bool has_state;
    struct notice_state state;
    uint32_t steps_before_pause;
    struct real_time until[NOTICE_KINDS];
};

void notices_update(struct notices *notices, const struct notice_state *state,
                    struct real_time now);

/* Writes the notices that are still to be shown into the panel, and returns whether there are any.
 */
bool notices_write(const struct notices *notices, struct panel *panel, struct real_time now);
