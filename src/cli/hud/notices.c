#include "cli/hud/notices.h"

#include <stdio.h>

_Static_assert(NOTICE_KINDS == PANEL_NOTICES, "each kind of notice has a line in the panel");

void notices_update(struct notices *notices, const struct notice_state *state, struct real_time now)
{
    const struct notice_state *before = notices->has_state ? &notices->state : state;
    bool has_changed[NOTICE_KINDS] = {
        [NOTICE_PAUSE] = state->is_paused || before->is_paused,
        [NOTICE_SPEED] = state->speed != before->speed,
        [NOTICE_CAP] = state->cap != before->cap,
        [NOTICE_LOG] = state->is_logging != before->is_logging,
        [NOTICE_MODE] = state->mode != before->mode,
    };
    for (int kind = 0; kind < NOTICE_KINDS; kind++) {
        if (has_changed[kind])
            notices->until[kind].ns = now.ns + NOTICE_NS;
    }
    if (!before->is_paused)
        notices->steps_before_pause = before->steps_taken;
    notices->state = *state;
    notices->has_state = true;
}

static void write_one(const struct notices *notices, enum notice_kind kind, char *out)
{
    static const char *const modes[] = {
        [HUD_NOTICES] = "notices", [HUD_FPS] = "figures", [HUD_GRAPH] = "graph"};
    const struct notice_state *state = &notices->state;
    uint32_t steps = state->steps_taken - notices->steps_before_pause;
    if (kind == NOTICE_PAUSE && state->is_paused && steps)
        snprintf(out, PANEL_TEXT_MAX, "Paused, step %u", steps);
    else if (kind == NOTICE_PAUSE)
        snprintf(out, PANEL_TEXT_MAX, state->is_paused ? "Paused" : "Resumed");
    else if (kind == NOTICE_SPEED)
        snprintf(out, PANEL_TEXT_MAX, "Speed ×%.3g", state->speed);
    else if (kind == NOTICE_CAP)
        snprintf(out, PANEL_TEXT_MAX, state->cap > 0 ? "Cap %.6g FPS" : "Cap off", state->cap);
    else if (kind == NOTICE_LOG)
        snprintf(out, PANEL_TEXT_MAX, state->is_logging ? "Log started" : "Log ended");
    else if (state->mode >= HUD_NOTICES)
        snprintf(out, PANEL_TEXT_MAX, "Showing %s", modes[state->mode]);
}

bool notices_write(const struct notices *notices, struct panel *panel, struct real_time now)
{
    bool any = false;
    for (int kind = 0; kind < NOTICE_KINDS; kind++) {
        if (now.ns < notices->until[kind].ns)
            write_one(notices, (enum notice_kind)kind, panel->notices[kind]);
        any |= *panel->notices[kind] != '\0';
    }
    return any;
}
