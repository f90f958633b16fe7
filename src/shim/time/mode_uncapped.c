#include "shim/time/mode_uncapped.h"

#include <errno.h>

#include "ipc/page_steering.h"
#include "shim/host/delay.h"
#include "shim/session/message.h"
#include "shim/time/game_clock.h"
#include "shim/time/mode_scaled.h"
#include "shim/time/mode_stepped.h"
#include "shim/time/simulation.h"
#include "time/stepper.h"

THREAD_LOCAL bool mode_uncapped_is_on;
struct uncap_totals mode_uncapped_totals;

static const struct clock_mode *below(void)
{
    return mode_stepped_is_on() ? &mode_stepped : &mode_scaled;
}

static void nap(int64_t real_ns)
{
    int saved_errno = errno;
    delay_for(real_ns);
    errno = saved_errno;
}

/* Returns once this much game time has passed. */
static void catch_up(int64_t span_ns)
{
    if (span_ns == 0)
        return;
    struct moment now = game_clock_now();
    if (session_timeline()->ceiling_ns == NO_CEILING)
        nap(timeline_real_span(span_ns, now.speed));
    else
        stepper_pass(session_timeline(), (struct game_time){now.game.ns + span_ns}, clock_now);
}

/* A thread that has stopped simulating gets no more frames, in which its limiter could learn so. */
static struct limiter *own_limiter(void)
{
    struct thread_record *record = thread_record();
    if (record->voter.is_hurried && !simulation_is_here()) {
        record->voter.is_hurried = false;
        catch_up(limiter_suspend(&record->limiter, game_clock_now()));
    }
    return &record->limiter;
}

static int64_t read_clock(const struct clock_read *read)
{
    struct limiter_answer answer = limiter_clock_read(&thread_record()->limiter, read);
    own_limiter();
    game_clock_warp(answer.warp_ns);
    if (answer.nudge.nap_ns)
        nap(timeline_real_span(answer.nudge.nap_ns, read->now.speed));
    return answer.nudge.lead_ns + (mode_stepped_is_on() ? mode_stepped.read(read) : 0);
}

static void wait_begin(struct timed_wait *wait)
{
    wait->plan = limiter_plan(own_limiter(), wait->kind, wait->now.game, &wait->deadline);
    if (mode_stepped_is_on())
        mode_stepped.wait_begin(wait);
}

static int64_t wait_try_ns(const struct timed_wait *wait)
{
    return wait->plan == PLAN_WAIT ? below()->wait_try_ns(wait) : 0;
}

static bool wait_is_over(struct timed_wait *wait)
{
    return wait->plan != PLAN_WAIT || below()->wait_is_over(wait);
}

static void wait_end(const struct timed_wait *wait)
{
    if (wait->plan == PLAN_WARP)
        game_clock_warp(wait->deadline.ns - wait->now.game.ns);
    if (wait->plan != PLAN_SKIP && mode_stepped_is_on())
        mode_stepped.wait_end(wait);
    limiter_expired(&thread_record()->limiter, wait->kind, wait->plan, wait->start, wait->deadline,
                    wait->now.real);
}

static void frame_end(const struct frame_timing *timing)
{
    mode_stepped.frame_end(timing);
}

static void announce(const struct limiter *limiter, enum uncap method)
{
    if (method == UNCAP_WARP && limiter->mode == UNCAP_AUTO)
        message(MESSAGE_NOTICE,
                "this game's limiter checks the clock, and %s. Warping the clock over its waits: "
                "the game will run fast",
                limiter->verdict == LOOP_GIVES_DT ? "the game takes its time step from that check"
                                                  : "a nudge does not get past it");
    else if (method == UNCAP_NUDGE && limiter->verdict == LOOP_MAY_GIVE_DT)
        message(MESSAGE_NOTICE,
                "this game's limiter remembers the time that it is nudged to. If the game takes "
                "its time step from there too, it will run fast; 'tickwarp probe' can tell");
}

static void describe_study(const struct limiter *limiter)
{
    static const char *const anchors[] = {[ANCHOR_FRESH] = "a fresh read",
                                          [ANCHOR_EXIT] = "the read that ends its wait",
                                          [ANCHOR_DEADLINE] = "its last deadline"};
    const struct wait_loop *loop = &limiter->study.loop;
    if (limiter->verdict == LOOP_UNKNOWN)
        message(MESSAGE_DETAIL, "the game waits in a loop that has no steady deadline");
    else
        message(MESSAGE_DETAIL, "the game's limiter waits until %d us after %s",
                (int)(loop->period_ns / NS_PER_US), anchors[loop->anchor]);
}

static void frame_begin(const struct frame_timing *timing)
{
    static THREAD_LOCAL enum uncap last_method;
    struct thread_record *record = thread_record();
    bool studies = record->limiter.stage == STAGE_STUDY;
    record->limiter.study.is_fed = election_is_fed(&simulation_election, &record->voter);
    struct limiter_report report =
        limiter_frame(&record->limiter, timing->uncap, game_clock_now(), timing->work_ns);
    record->voter.is_hurried = timing->uncap != UNCAP_OFF;
    record->voter.habits.cut_loops += report.method == UNCAP_NUDGE || report.method == UNCAP_WARP;
    catch_up(report.catch_up_ns);
    if (studies && record->limiter.verdict != LOOP_UNDECIDED)
        describe_study(&record->limiter);
    mode_uncapped_totals.lifted_frames += report.method != UNCAP_OFF;
    mode_uncapped_totals.lost_ns += report.lost_ns;

    /* A frame that is too slow for the limiter to wait says nothing about the method. */
    bool has_news = report.method != UNCAP_OFF || report.lost_ns > 0 || !record->voter.is_hurried;
    if (!report.is_settled || !has_news)
        return;
    page_set_uncap_method(session_page(), report.method);
    if (report.method != last_method)
        announce(&record->limiter, report.method);
    last_method = report.method;
}

const struct clock_mode mode_uncapped = {
    .read = read_clock,
    .wait_begin = wait_begin,
    .wait_try_ns = wait_try_ns,
    .wait_is_over = wait_is_over,
    .wait_end = wait_end,
    .frame_end = frame_end,
    .frame_begin = frame_begin,
};

void mode_uncapped_handover(void)
{
    if (mode_uncapped_is_on)
        limiter_handover(&thread_record()->limiter);
}

struct game_time *mode_uncapped_debt(void)
{
    return &thread_record()->limiter.debt.owed.until;
}
