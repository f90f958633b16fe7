#include "shim/frame/holdup_watch.h"

#include "base/clock.h"
#include "ipc/page_steering.h"
#include "shim/frame/surface.h"
#include "shim/host/callers.h"
#include "shim/session/message.h"
#include "shim/session/session.h"
#include "shim/time/mode_uncapped.h"
#include "shim/time/simulation.h"
#include "time/holdup.h"

/* A cause is named when two spans of this length in a row have it. */
#define SPAN_NS (1500 * NS_PER_MS)
/* A game that takes this long over a frame is loading. */
#define LOADING_NS (500 * NS_PER_MS)

/* Running totals, of which a span takes the difference. */
struct totals {
    struct real_time time;
    int64_t lifted_frames;
    int64_t sound_frames;
    int64_t lost_ns;
    int64_t presenter_cpu_ns;
    int64_t simulation_cpu_ns;
    int64_t process_cpu_ns;
};

static _Atomic int64_t sound_frames;

static THREAD_LOCAL struct {
    struct totals start; /* Its time is 0 while no span is running. */
    struct real_time last_frame;
    int64_t frames;
    int64_t swap_ns;
    enum holdup last_cause;
    enum uncap told_for; /* the method for which a cause has been named */
} watch;

void holdup_watch_note_sound(void)
{
    if (this_thread.called_sound)
        sound_frames++;
    this_thread.called_sound = false;
}

/* This is how Linux makes the id of a thread's CPU clock, as pthread_getcpuclockid does. */
static clockid_t cpu_clock_of(int32_t thread)
{
    return (clockid_t)(~(uint32_t)thread << 3 | 6);
}

static struct totals read_totals(struct real_time now)
{
    return (struct totals){
        .time = now,
        .lifted_frames = mode_uncapped_totals.lifted_frames,
        .sound_frames = sound_frames,
        .lost_ns = mode_uncapped_totals.lost_ns,
        .presenter_cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID),
        .simulation_cpu_ns = clock_read_ns(cpu_clock_of(simulation_thread())),
        .process_cpu_ns = clock_read_ns(CLOCK_PROCESS_CPUTIME_ID),
    };
}

static struct holdup_evidence gather(const struct frame *frame, const struct totals *end)
{
    const struct totals *start = &watch.start;
    int vsync = options_vsync(&frame->surface->live.options);
    return (struct holdup_evidence){
        .span_ns = end->time.ns - start->time.ns,
        .frames = watch.frames,
        .lifted_frames = end->lifted_frames - start->lifted_frames,
        .sound_frames = end->sound_frames - start->sound_frames,
        .lost_ns = end->lost_ns - start->lost_ns,
        .swap_ns = watch.swap_ns,
        .thread_cpu_ns = max64(end->presenter_cpu_ns - start->presenter_cpu_ns,
                               end->simulation_cpu_ns - start->simulation_cpu_ns),
        .process_cpu_ns = end->process_cpu_ns - start->process_cpu_ns,
        .cap = ratio_value(frame->surface->pacer.fps),
        .refresh = page_circumstances(session_page(), end->time).refresh_uhz / 1e6,
        .wants_vsync = vsync != VSYNC_OFF && vsync != VSYNC_MAILBOX,
    };
}

static const char *describe_limiter(enum uncap method)
{
    if (method == UNCAP_SKIP)
        return "its limiter, which checks the clock after a skipped wait. Try --uncap=auto";
    if (method == UNCAP_NUDGE)
        return "its limiter, which cannot be nudged safely. --uncap=warp beats it, but makes the "
               "game run fast";
    return "a loop that moving the clock does not end. It may be waiting for its sound or for "
           "another thread; try turning its sound off, and look for a limit in its own settings";
}

static const char *describe(enum holdup cause, const struct holdup_evidence *evidence,
                            enum uncap method)
{
    switch (cause) {
    case HOLDUP_LIMITER:
        return describe_limiter(method);
    case HOLDUP_VSYNC:
        return evidence->wants_vsync
                   ? "vsync, which --vsync keeps on. Try --vsync off"
                   : "vsync, which the driver or the compositor forces. Try full screen, or the "
                     "driver's own settings (for Mesa, vblank_mode=0)";
    case HOLDUP_GPU:
        return "the GPU. Try a lower resolution or lighter settings";
    case HOLDUP_CPU:
        return "the CPU. Try lighter settings. If they change nothing, it spins on a clock that "
               "tickwarp cannot see; look for a limit in its own settings";
    case HOLDUP_SOUND:
        return "its sound, which it waits for in every frame. Try turning its sound, or its audio "
               "sync, off";
    default:
        return "a wait that tickwarp cannot shorten, as for a timer, its sound or another thread. "
               "Look for a limit in its own settings";
    }
}

static void end_span(const struct frame *frame, const struct totals *totals, enum uncap method)
{
    struct holdup_evidence evidence = gather(frame, totals);
    enum holdup cause = holdup_find(&evidence);
    if (cause != HOLDUP_NONE && cause == watch.last_cause) {
        message(MESSAGE_NOTICE, "the game stays at %d FPS although it is uncapped, held by %s",
                (int)(holdup_fps(&evidence) + 0.5), describe(cause, &evidence, method));
        watch.told_for = method;
    }
    watch.last_cause = cause;
}

void holdup_watch_frame(const struct frame *frame, struct real_time now, bool was_paused)
{
    const struct options *options = &frame->surface->live.options;
    if (options->uncap == UNCAP_OFF || options->uncap == watch.told_for || options->load_ns) {
        watch.start.time.ns = 0;
        return;
    }
    holdup_watch_note_sound();
    bool is_broken =
        was_paused || watch.start.time.ns == 0 || now.ns - watch.last_frame.ns > LOADING_NS;
    watch.last_frame = now;
    watch.frames++;
    watch.swap_ns += now.ns - frame->submitted.ns;
    if (!is_broken && now.ns - watch.start.time.ns < SPAN_NS)
        return;
    struct totals totals = read_totals(now);
    if (is_broken)
        watch.last_cause = HOLDUP_NONE;
    else
        end_span(frame, &totals, options->uncap);
    watch.start = totals;
    watch.frames = watch.swap_ns = 0;
}
