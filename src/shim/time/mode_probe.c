#include "shim/time/mode_probe.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>

#include "base/file.h"
#include "ipc/page_probe.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/time/game_clock.h"
#include "shim/time/mode_uncapped.h"
#include "time/bend.h"

#define NAP_NS (20 * NS_PER_US)
/* A limiter that sleeps once a frame never owes this much. */
#define DEBT_NS (250 * NS_PER_MS)

static THREAD_LOCAL struct probe_clock_thread thread;
static THREAD_LOCAL struct probe_clock_user user;

static void nap(void)
{
    int saved_errno = errno;
    delay_for(NAP_NS);
    errno = saved_errno;
}

static bool is_running(int32_t id)
{
    char path[64];
    char text[128];
    int saved_errno = errno;
    snprintf(path, sizeof(path), "/proc/%d/task/%d/stat", id, id);
    const char *name_end = file_read(path, text, sizeof(text)) ? strrchr(text, ')') : NULL;
    errno = saved_errno;
    return name_end && name_end[1] && (name_end[2] == 'R' || name_end[2] == 'D');
}

static const struct probe_clock_user *this_user(void)
{
    if (user.id == 0) {
        int32_t id = (int32_t)next.syscall(SYS_gettid);
        user = (struct probe_clock_user){
            .clock = page_probe_clock(session_page()),
            .timeline = session_timeline(),
            .thread = &thread,
            .id = id,
            .is_main = id == getpid(),
            .now = clock_now,
            .nap = nap,
            .is_running = is_running,
        };
    }
    return &user;
}

static int64_t read_clock(const struct clock_read *read)
{
    probe_clock_read(this_user(), read->now, read->site);
    return 0;
}

static void wait_begin(struct timed_wait *wait)
{
    wait->due = probe_clock_wait_begin(this_user(), wait->kind, wait->now, wait->deadline);
}

static int64_t wait_try_ns(const struct timed_wait *wait)
{
    return probe_clock_wait_span(this_user(), wait->now, wait->deadline, wait->due);
}

static bool wait_is_over(struct timed_wait *wait)
{
    bool is_over = probe_clock_wait_expire(this_user(), wait->kind, wait->deadline, wait->due);
    wait->now = game_clock_now();
    return is_over;
}

static void frame_end(const struct frame_timing *timing)
{
    probe_clock_step(this_user(), timing->dt_ns);
}

const struct clock_mode mode_probe = {
    .is_virtual = true,
    .read = read_clock,
    .wait_begin = wait_begin,
    .wait_try_ns = wait_try_ns,
    .wait_is_over = wait_is_over,
    .frame_end = frame_end,
};

bool mode_probe_is_on(void)
{
    return page_probe_clock(session_page())->on && session_shares_time();
}

bool mode_probe_start(bool *in_debt)
{
    struct timeline *timeline = session_timeline();
    struct probe_clock *clock = page_probe_clock(session_page());
    bend_timeline(timeline);
    int64_t ticket = timeline_lock(timeline, clock_now);
    if (!ticket)
        return false;
    *in_debt = mode_uncapped_debt()->ns - game_clock_now().game.ns > DEBT_NS;
    probe_clock_start(clock, timeline, clock_now);
    if (*in_debt)
        clock->owed_ns = mode_uncapped_debt()->ns;
    timeline_unlock(timeline, ticket);
    return true;
}

bool mode_probe_stop(bool in_debt)
{
    struct timeline *timeline = session_timeline();
    struct probe_clock *clock = page_probe_clock(session_page());
    int64_t ticket = timeline_lock(timeline, clock_now);
    if (!ticket)
        return false;
    if (in_debt)
        mode_uncapped_debt()->ns = atomic_exchange(&clock->owed_ns, 0);
    probe_clock_stop(clock, timeline, clock_now);
    timeline_unlock(timeline, ticket);
    return true;
}

struct probe_clock_frame mode_probe_present(void)
{
    return probe_clock_present(this_user());
}

void mode_probe_after_fork(void)
{
    user.id = 0;
}
