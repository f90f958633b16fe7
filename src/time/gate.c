#include "time/gate.h"

#include "time/election.h"

/* Under a lower cap than this, the wait would keep a new cap or a pause from being noticed. */
#define PERIOD_MAX_NS (125 * NS_PER_MS)
/* A frame from the queue is ready within one and a half times the usual time, and this much. */
#define DRAW_MARGIN_NS (500 * NS_PER_US)
/* Each turn sat out gives the game a double dt, so they are this many frames apart. */
#define SIT_OUT_SPACING 2
/* Holding is tried after this many frames in a row that took less than half a period to draw. */
#define QUICK_FRAMES 3
/* A late frame counts this much, and a good one takes 1 off. Two close together open the gate,
 * and so does one just after it has closed. */
#define TROUBLE_STEP 8
#define TROUBLE_MAX 12
/* It then stays open for twice as long after each failure, until it has worked for a while. */
#define RETRY_NS (2 * NS_PER_S)
#define FAILURES_MAX 8
#define SUCCESS_NS (10 * NS_PER_S)
/* A lifted thread may be this many frames ahead, and waits this long for the presenter. */
#define AHEAD_MAX 3
#define CATCH_UP_NS (50 * NS_PER_MS)

void gate_frame_ready(struct gate *gate, struct real_time now)
{
    if (gate->opens_ns == 0)
        return;
    gate->queue_is_empty = now.ns >= gate->opens_ns;
    if (gate->queue_is_empty) {
        gate->turns_sat_out = 0;
    } else if (gate->turn - gate->last_sat_out >= SIT_OUT_SPACING) {
        gate->last_sat_out = gate->turn;
        gate->turns_sat_out++;
        gate->sits_out = true;
    }
}

/* Returns whether the gate should go on holding. If no number of turns sat out empties the queue,
 * the frames do not come from the thread that is held. */
static bool weigh(struct gate *gate, const struct pacer *pacer, struct real_time now)
{
    uint32_t timeouts = gate->timeouts;
    bool is_trouble = pacer->slow_streak > 0 || timeouts != gate->timeouts_seen;
    gate->timeouts_seen = timeouts;
    gate->trouble = is_trouble ? gate->trouble + TROUBLE_STEP
                               : (int)max64(gate->trouble - gate->queue_is_empty, 0);
    if (gate->turns_sat_out > ELECTION_LAG_MAX)
        gate->failures = FAILURES_MAX;
    else if (gate->trouble <= TROUBLE_MAX)
        return true;
    else if (now.ns - gate->closed_ns > SUCCESS_NS)
        gate->failures = 0;
    gate->retry_ns = now.ns + (RETRY_NS << gate->failures);
    gate->failures += gate->failures < FAILURES_MAX;
    return false;
}

static bool try_to_hold(struct gate *gate, const struct pacer *pacer, struct real_time now)
{
    int64_t draw_ns = pacer->ready_ns - gate->let_go_ns;
    gate->draw_ns = gate->quick_frames ? max64(gate->draw_ns, draw_ns) : draw_ns;
    gate->quick_frames = 2 * draw_ns < pacer->period_ns ? gate->quick_frames + 1 : 0;
    if (gate->quick_frames < QUICK_FRAMES)
        return false;
    gate->quick_frames = 0;
    if (now.ns < gate->retry_ns)
        return false;
    gate->closed_ns = now.ns;
    gate->queue_is_empty = false;
    gate->turns_sat_out = 0;
    gate->trouble = TROUBLE_STEP;
    gate->timeouts_seen = gate->timeouts;
    return true;
}

struct real_time gate_presented(struct gate *gate, struct pacer *pacer, bool may_hold,
                                struct real_time release, struct real_time now)
{
    bool held = gate->opens_ns != 0;
    bool holds = may_hold && pacer->period_ns > 0 && pacer->period_ns <= PERIOD_MAX_NS &&
                 (held ? weigh(gate, pacer, now) : try_to_hold(gate, pacer, now));
    if (holds != held) {
        pacer_forget_work(pacer);
        release = now;
    }
    if (holds && !gate->queue_is_empty)
        release.ns = now.ns + gate->draw_ns * 3 / 2 + DRAW_MARGIN_NS;
    if (holds || held) {
        pacer_release_at(pacer, release);
        gate->period_ns = pacer->period_ns;
        gate->sits_out = false;
        gate->opens_ns = holds ? release.ns : 0;
    }
    gate->let_go_ns = release.ns;
    gate->turn++;
    return holds ? now : release;
}

struct gate_wait gate_try(struct gate *gate, struct real_time since, struct real_time now)
{
    uint32_t turn = gate->turn;
    int64_t opens_ns = gate->opens_ns;
    struct gate_wait pass = {{0}, turn};
    if (opens_ns == 0)
        return pass;
    if (turn != gate->used_turn) {
        gate->has_timed_out = false;
        if (now.ns < opens_ns)
            return (struct gate_wait){{opens_ns}, turn};
        gate->used_turn = turn;
        if (!gate->sits_out)
            return pass;
    }
    int64_t give_up_ns = max64(since.ns, opens_ns) + 2 * gate->period_ns;
    if (now.ns < give_up_ns && !gate->has_timed_out)
        return (struct gate_wait){{give_up_ns}, turn};
    gate->timeouts += !gate->has_timed_out;
    gate->has_timed_out = true;
    return pass;
}

static uint32_t count_presents(struct gate *gate)
{
    uint32_t turn = gate->turn;
    gate->frames_ahead = (int)max64((int64_t)gate->frames_ahead - (turn - gate->counted_turn), 0);
    gate->counted_turn = turn;
    return turn;
}

void gate_count_frame(struct gate *gate)
{
    gate->frames_ahead++;
}

/* Each dropped frame stays in the count, so the thread is held ever sooner until none is dropped.
 */
struct gate_wait gate_try_keeping_step(struct gate *gate, struct real_time since,
                                       struct real_time now)
{
    uint32_t turn = count_presents(gate);
    if (gate->frames_ahead > AHEAD_MAX && now.ns < since.ns + CATCH_UP_NS)
        return (struct gate_wait){{since.ns + CATCH_UP_NS}, turn};
    gate->frames_ahead = (int)min64(gate->frames_ahead, AHEAD_MAX);
    return (struct gate_wait){{0}, turn};
}
