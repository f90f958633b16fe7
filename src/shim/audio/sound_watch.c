#include "shim/audio/sound_watch.h"

#include <sys/resource.h>

#include "base/clock.h"
#include "base/text.h"
#include "ipc/page_steering.h"
#include "shim/host/callers.h"
#include "shim/host/next.h"
#include "shim/link/imports.h"
#include "shim/session/message.h"
#include "shim/session/session.h"
#include "time/sound_pace.h"

#define WAIT_MIN_NS (2 * NS_PER_MS)

static int wait_for_pulse(pthread_cond_t *condition, pthread_mutex_t *mutex)
{
    if (!this_thread.keeps_real_time)
        caller_note_sound();
    return pthread_cond_wait(condition, mutex);
}

/* PulseAudio's wait for room has no timeout, so none of our hooks would see it. Its libraries are
 * never unloaded. */
static bool hook_pulse(const struct object *object, void *data)
{
    if (text_starts_with(object->name, "libpulsecommon"))
        imports_replace(object, "pthread_cond_wait", wait_for_pulse);
    return false;
}

static void watch_pulse(void)
{
    static atomic_flag is_hooked = ATOMIC_FLAG_INIT;
    if (sound_calls.by_any && !atomic_flag_test_and_set(&is_hooked))
        objects_each(hook_pulse, NULL);
}

static bool is_sound_library(const struct object *object, void *data)
{
    return caller_is_sound_library(object->name);
}

static void say(enum sound_pace pace, const struct options *options)
{
    const char *cure = session_hooks_sound() ? "Try audio=follow" : "Start it with --audio follow";
    if (options->audio != AUDIO_REAL)
        message(MESSAGE_NOTICE, "the sound cannot follow, as the game started without --audio. %s",
                cure);
    else if (pace == SOUND_PACES)
        message(MESSAGE_NOTICE,
                "the game seems to be paced by its sound, which keeps real time, so the speed may "
                "have no effect. %s",
                cure);
    else if (!session.options.given.has[OPTION_AUDIO])
        message(MESSAGE_NOTICE,
                "sound keeps its real speed, and so does a game that is paced by it. %s", cure);
}

static void judge(const struct options *options, struct real_time now)
{
    static struct sound_pace_judge judge;
    static enum sound_pace last;
    watch_pulse();
    enum sound_pace pace = sound_pace_frame(
        &judge, now, (struct sound_evidence){sound_calls.by_any, sound_calls.by_loop});
    /* A library that was set up at speed 1 may play on without a call that we would see. */
    if (pace == SOUND_ABSENT && objects_each(is_sound_library, NULL)) {
        sound_calls.by_any = true;
        pace = SOUND_PLAYS;
    }
    if (pace == SOUND_UNKNOWN)
        return;
    page_set_sound_paced(session_page(), pace == SOUND_PACES);
    if (pace != last && pace != SOUND_ABSENT)
        say(pace, options);
    last = pace;
}

void sound_watch_frame(const struct options *options, struct real_time now)
{
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    this_thread.runs_loop = true;
    if (options->speed == 1)
        return;
    if (session_hooks_sound() && options->audio != AUDIO_REAL) {
        page_set_sound_paced(session_page(), false);
    } else if (!atomic_flag_test_and_set(&busy)) {
        judge(options, now);
        atomic_flag_clear(&busy);
    }
}

struct sound_mark sound_watch_mark(void)
{
    struct rusage usage;
    watch_pulse();
    getrusage(RUSAGE_THREAD, &usage);
    return (struct sound_mark){sound_calls.by_loop, usage.ru_nvcsw,
                               clock_now().ns - clock_read_ns(CLOCK_PROCESS_CPUTIME_ID)};
}

/* A game that only feeds its sound is never idle, and one that other programs crowd out has not
 * blocked. */
bool sound_watch_has_waited(struct sound_mark since)
{
    struct sound_mark now = sound_watch_mark();
    return since.blocks && now.calls != since.calls && now.blocks != since.blocks &&
           now.idle_ns - since.idle_ns >= WAIT_MIN_NS;
}
