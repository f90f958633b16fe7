#include "shim/wine/waits.h"

#include "shim/frame/beat.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/libc/wait.h"
#include "shim/time/game_clock.h"
#include "shim/wine/history.h"
#include "shim/wine/timers.h"

#define LOOK_INTERVAL_NS NS_PER_MS
#define NS_PER_TICK 100
#define TICKS_1601_TO_1970 INT64_C(116444736000000000)

enum call_kind {
    CALL_SLEEP, /* It has no handles. */
    CALL_ONE,
    CALL_MANY,
    CALL_MESSAGES, /* Its last handle is the thread's message queue. */
};

/* One of the program's waits. */
struct call {
    enum call_kind kind;
    uint32_t count;
    void *const *handles;
    nt_flag any;
    nt_flag alertable;
    const int64_t *timeout;
};

/* What ends a wait if nothing else does. */
struct end {
    struct game_time now;
    struct game_time deadline;
    struct wine_timer timer; /* Its handle is 0 if the timeout comes first. */
    nt_status status;
};

static struct wine_timers timers;
static THREAD_LOCAL struct wine_history history;
static THREAD_LOCAL bool is_looking;

/* Whether this thread's waits for time are carried out here. The server can time them only on a
 * clock that runs by itself, and cannot cut them short. */
static bool is_timed_here(void)
{
    return !time_is_real() &&
           (mode_uncapped_is_on || (mode_stepped_is_on() && simulation_is_here()));
}

static uint32_t number_of(const void *handle)
{
    return (uint32_t)(uintptr_t)handle;
}

/* Returns the game time of one of Windows' times, and stores the present in `now`. */
static struct game_time game_time_of(int64_t ticks, struct game_time *now)
{
    const int64_t ticks_max = NS_FOREVER / NS_PER_TICK;
    if (ticks <= 0) {
        *now = game_clock_now().game;
        return (struct game_time){now->ns - max64(ticks, -ticks_max) * NS_PER_TICK};
    }
    struct moment moment;
    struct timespec date =
        timespec_from_ns(clamp64(ticks - TICKS_1601_TO_1970, 0, ticks_max) * NS_PER_TICK);
    int64_t span_ns = game_clock_span_until(CLOCK_REALTIME, &date, &moment);
    *now = moment.game;
    return (struct game_time){now->ns + max64(span_ns, 0)};
}

static nt_status pass_on(const struct call *call, const int64_t *timeout)
{
    if (call->kind == CALL_SLEEP)
        return nt.NtDelayExecution(call->alertable, timeout);
    if (call->kind == CALL_ONE)
        return nt.NtWaitForSingleObject(call->handles[0], call->alertable, timeout);
    return nt.NtWaitForMultipleObjects(call->count, call->handles, call->any, call->alertable,
                                       timeout);
}

/* What a sleep returns when it has run out differs between versions of Wine. */
static bool timed_out(const struct call *call, nt_status status)
{
    return call->kind == CALL_SLEEP ? status != NT_USER_APC : status == NT_TIMEOUT;
}

/* Takes what is ready, without waiting. The clock reads that Wine may make for it are not
 * the game's. */
static nt_status look(const struct call *call)
{
    static const int64_t zero = 0;
    this_thread.in_driver++;
    is_looking = true;
    nt_status status = pass_on(call, &zero);
    is_looking = false;
    this_thread.in_driver--;
    return status;
}

/* Wine yields the processor after each wait that times out. On a busy machine a look would then
 * take milliseconds, and a limiter's loop would turn too seldom to be known for one. */
EXPORT int sched_yield(void)
{
    next_resolve();
    return is_looking ? 0 : next.sched_yield();
}

/* Returns false for a wait that has neither a timeout nor a timer. */
static bool find_end(const struct call *call, struct end *end)
{
    *end = (struct end){.deadline = {NS_FOREVER}, .status = NT_TIMEOUT};
    bool is_timed = call->timeout && *call->timeout != INT64_MAX;
    if (is_timed)
        end->deadline = game_time_of(*call->timeout, &end->now);
    for (uint32_t i = 0; i < call->count && (call->count == 1 || nt_is_set(call->any)); i++) {
        struct wine_timer timer;
        if (!wine_timers_find(&timers, number_of(call->handles[i]), &timer))
            continue;
        if (!is_timed)
            end->now = game_clock_now().game;
        is_timed = true;
        struct game_time due = wine_timer_next(timer, end->now);
        if (due.ns < end->deadline.ns)
            *end = (struct end){end->now, due, timer, NT_SUCCESS + i};
    }
    return is_timed;
}

/* Signals a timer now, unless another thread has changed it meanwhile. */
static void fire(struct wine_timer timer)
{
    static const int64_t at_once = 0;
    if (!wine_timers_is_unchanged(&timers, timer))
        return;
    if (nt.NtSetTimer((void *)(uintptr_t)timer.handle, &at_once, NULL, NULL, false, timer.period_ms,
                      NULL) != NT_SUCCESS)
        wine_timers_forget(&timers, timer.handle);
    /* The server fires it after its reply, but before it reads our next request. This request does
     * nothing. It is needed where waits do not go through the server. */
    nt.NtCancelTimer(NULL, NULL);
}

/* Returns true if the wait has reached its end, and false if something else has ended it. Either
 * way, `status` is what the last look gave. */
static bool wait_and_look(const struct call *call, const struct end *end, nt_status *status)
{
    struct wait wait;
    struct timespec span = timespec_from_ns(end->deadline.ns - game_clock_now().game.ns);
    if (ns_from_timespec(&span) == 0)
        return true;
    wait_begin_unnoted(&wait, WAIT_SYNC, ns_from_timespec(&span));
    do {
        int64_t try_ns = ns_from_timespec(wait_span(&wait));
        for (int64_t until_ns = clock_now().ns + try_ns; try_ns > 0;) {
            try_ns = until_ns - delay_for(min64(try_ns, LOOK_INTERVAL_NS)).ns;
            *status = look(call);
            if (timed_out(call, *status))
                continue;
            /* The server's timer has beaten ours, and the mode is to hear that time ran out. */
            if (*status == end->status && game_clock_now().game.ns >= end->deadline.ns)
                wait_expire(&wait);
            return false;
        }
    } while (!wait_expire(&wait));
    return true;
}

static nt_status carry_out(const struct call *call, const struct end *end)
{
    nt_status status = look(call);
    if (!timed_out(call, status) || !wait_and_look(call, end, &status))
        return status;
    wine_history_ended(&history, end->deadline);
    if (!end->timer.handle)
        return call->kind == CALL_SLEEP ? NT_SUCCESS : status;
    fire(end->timer);
    status = look(call);
    return timed_out(call, status) ? pass_on(call, call->timeout) : status;
}

static void note_signal(const struct call *call, nt_status status)
{
    struct wine_timer timer;
    if (status < call->count && wine_timers_find(&timers, number_of(call->handles[status]), &timer))
        wine_timers_take(&timers, timer, game_clock_now().game);
}

static nt_status run(const struct call *call)
{
    struct end end;
    if ((call->timeout && *call->timeout == 0) || !find_end(call, &end)) {
        nt_status status = pass_on(call, call->timeout);
        note_signal(call, status);
        return status;
    }

    int64_t span_ns = clamp64(end.deadline.ns - end.now.ns, 0, NS_PER_S);
    bool is_watched = beat_watches(CALLER);
    if (is_watched)
        beat_note_wait(SITE_OF(NULL), WAIT_SYNC, span_ns);

    struct wine_objects objects = wine_objects_of(call->handles, call->count);
    /* Where no wait is cut, new objects get the benefit of the doubt. Each timeout that the server
     * had to time would stall the game. */
    bool is_for_time = end.timer.handle || wine_history_expect_timeout(&history, objects) ||
                       (!mode_uncapped_is_on && !wine_history_were_signalled(&history, objects));
    bool is_ours =
        is_for_time && wine_history_is_short(&history, end.now, end.deadline) && is_timed_here();

    nt_status status = is_ours ? carry_out(call, &end) : pass_on(call, call->timeout);

    note_signal(call, status);
    if (is_watched && (status == end.status || timed_out(call, status)))
        beat_note_timeout(WAIT_SYNC, span_ns);
    /* A limiter that takes messages gets any number of them while the mouse moves. */
    if (!end.timer.handle && !(call->kind == CALL_MESSAGES && status == call->count - 1))
        wine_history_note(&history, objects, timed_out(call, status));
    return status;
}

static nt_status wait_for_objects(struct call call)
{
    bool is_valid = call.count > 0 && call.count <= NT_OBJECTS_MAX && call.handles;
    return is_valid ? run(&call) : pass_on(&call, call.timeout);
}

static nt_status wait_for_one(void *handle, nt_flag alertable, const int64_t *timeout)
{
    return run(&(struct call){CALL_ONE, 1, &handle, true, alertable, timeout});
}

static nt_status wait_for_many(uint32_t count, void *const *handles, nt_flag any, nt_flag alertable,
                               const int64_t *timeout)
{
    return wait_for_objects((struct call){CALL_MANY, count, handles, any, alertable, timeout});
}

nt_status wine_wait_for_messages(uint32_t count, void *const *handles, nt_flag any,
                                 nt_flag alertable, const int64_t *timeout)
{
    return wait_for_objects((struct call){CALL_MESSAGES, count, handles, any, alertable, timeout});
}

/* A sleep that is not alertable reaches glibc, and is seen there. */
static nt_status sleep_for(nt_flag alertable, const int64_t *timeout)
{
    if (!nt_is_set(alertable))
        return nt.NtDelayExecution(alertable, timeout);
    return run(&(struct call){CALL_SLEEP, 0, NULL, false, alertable, timeout});
}

/* A timer that queues a routine is left to the server, because setting it again would take the
 * routine from the thread that it was meant for. */
static nt_status set_timer(void *handle, const int64_t *due, void *routine, void *argument,
                           nt_flag resume, uint32_t period_ms, uint8_t *state)
{
    struct game_time now;
    struct wine_timer timer = {number_of(handle), period_ms, game_time_of(*due, &now)};
    wine_timers_forget(&timers, timer.handle);
    nt_status status = nt.NtSetTimer(handle, due, routine, argument, resume, period_ms, state);
    if ((int32_t)status >= 0 && !routine)
        wine_timers_set(&timers, timer);
    return status;
}

static nt_status cancel_timer(void *handle, uint8_t *state)
{
    wine_timers_forget(&timers, number_of(handle));
    return nt.NtCancelTimer(handle, state);
}

static nt_status close_handle(void *handle)
{
    wine_timers_forget(&timers, number_of(handle));
    wine_history_forget(&history, number_of(handle));
    return nt.NtClose(handle);
}

const struct nt_functions wine_wait_hooks = {
    .NtWaitForSingleObject = wait_for_one,
    .NtWaitForMultipleObjects = wait_for_many,
    .NtDelayExecution = sleep_for,
    .NtSetTimer = set_timer,
    .NtCancelTimer = cancel_timer,
    .NtClose = close_handle,
};
