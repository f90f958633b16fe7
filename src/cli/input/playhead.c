#include "cli/input/playhead.h"

/* Each notch of the wheel is a press and a release. */
#define WHEEL_FIRST 4
#define WHEEL_LAST 7

static bool ends_tap(const struct playhead *playhead, const struct script_event *event)
{
    bool is_wheel =
        event->kind == INPUT_BUTTON && event->a >= WHEEL_FIRST && event->a <= WHEEL_LAST;
    if (event->kind > INPUT_BUTTON || event->b || is_wheel)
        return false;
    /* After an earlier release, that press was only the key repeating. */
    for (size_t i = playhead->first_at_time; i < playhead->next; i++) {
        const struct script_event *earlier = input_script_event(playhead->script, i);
        if (earlier->kind == event->kind && earlier->a == event->a)
            return earlier->b;
    }
    return false;
}

const struct script_event *playhead_due(struct playhead *playhead, int64_t time_ns)
{
    if (time_ns != playhead->time_ns)
        playhead->first_at_time = playhead->next;
    playhead->time_ns = time_ns;
    const struct script_event *event = input_script_event(playhead->script, playhead->next);
    if (!event || event->time_ns >= time_ns + PLAYHEAD_SLACK_NS)
        return NULL;
    return playhead->splits_taps && ends_tap(playhead, event) ? NULL : event;
}

int64_t playhead_next_ns(const struct playhead *playhead)
{
    const struct script_event *event = input_script_event(playhead->script, playhead->next);
    return event ? event->time_ns : NS_FOREVER;
}

void playhead_play(struct playhead *playhead, struct seat *seat, int64_t time_ns,
                   playhead_test *waits)
{
    if (!playhead_due(playhead, time_ns) && !seat_holds_any(seat))
        return;
    seat_look(seat);
    for (const struct script_event *event;
         (event = playhead_due(playhead, time_ns)) && !(waits && waits(event));
         playhead_advance(playhead))
        seat_give(seat, *event);
    seat_deliver(seat);
}
