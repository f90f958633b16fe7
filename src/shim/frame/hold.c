#include "shim/frame/hold.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "ipc/page_steering.h"
#include "shim/host/next.h"
#include "shim/session/session.h"
#include "shim/time/simulation.h"
#include "time/gate.h"
#include "time/hold_place.h"

static struct gate gate;
/* With several presenters, one at a time works the gate. */
static atomic_flag gate_is_worked = ATOMIC_FLAG_INIT;
static _Atomic bool is_waited_at;

static THREAD_LOCAL struct hold_place place;
static THREAD_LOCAL struct real_time last_beat;

void hold_frame_ready(struct real_time now)
{
    if (gate.opens_ns == 0 || atomic_flag_test_and_set(&gate_is_worked))
        return;
    gate_frame_ready(&gate, now);
    atomic_flag_clear(&gate_is_worked);
}

struct real_time hold_presented(struct pacer *pacer, enum pace pace, struct real_time release,
                                struct real_time now)
{
    bool is_apart = simulation_is_apart();
    if ((!is_apart && gate.opens_ns == 0) || atomic_flag_test_and_set(&gate_is_worked))
        return release;
    bool may_hold = is_apart && pace == PACE_AUTO && !pause_is_on(page_pause(session_page()));
    release = gate_presented(&gate, pacer, may_hold, release, now);
    atomic_flag_clear(&gate_is_worked);
    if (is_waited_at)
        next.syscall(SYS_futex, &gate.turn, FUTEX_WAKE_PRIVATE, INT32_MAX);
    return release;
}

/* Returns whether the thread had to wait. */
static bool wait_at(struct gate_wait (*try)(struct gate *, struct real_time, struct real_time))
{
    struct real_time since = clock_now();
    struct real_time now = since;
    for (struct gate_wait wait; (wait = try(&gate, since, now)).until.ns; now = clock_now()) {
        struct timespec span = timespec_from_ns(wait.until.ns - now.ns);
        is_waited_at = true;
        next.syscall(SYS_futex, &gate.turn, FUTEX_WAIT_PRIVATE, wait.turn, &span);
        is_waited_at = false;
        dt_read_note_wait(&thread_record()->dt_read);
    }

    return now.ns > since.ns;
}

void hold_at_beat(void)
{
    struct thread_record *record = thread_record();
    if (record->limiter.tally.cut_ns > 0 || record->limiter.tally.was_nudged) {
        gate_count_frame(&gate);
        record->voter.held_back += wait_at(gate_try_keeping_step);
    }
    if (hold_place_beat(&place))
        wait_at(gate_try);
    last_beat = clock_now();
}

void hold_at_input(void)
{
    if (!simulation_is_apart() || place.has_looked || !simulation_is_here())
        return;
    int saved_errno = errno;
    bool waits = hold_place_look(&place, clock_now().ns - last_beat.ns);
    /* A queue that is polled shows no handover, but input mostly comes after it. */
    if (waits && thread_record()->voter.habits.wakes == 0)
        simulation_hand_over();
    if (waits)
        wait_at(gate_try);
    errno = saved_errno;
}
