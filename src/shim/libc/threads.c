/* Threads that belong to a driver or an audio back end keep real time throughout, also in what they
 * call: libstdc++, SDL and GLib read the clock for both sides. */
#include <stdlib.h>

#include "shim/host/callers.h"
#include "shim/host/next.h"
#include "shim/session/session.h"
#include "shim/session/setup.h"
#include "shim/time/mode_probe.h"
#include "shim/time/thread_record.h"
#include "shim/time/timer_table.h"

struct start {
    void *(*routine)(void *);
    void *argument;
};

static void *run_on_real_time(void *data)
{
    struct start start = *(struct start *)data;
    free(data);
    this_thread.keeps_real_time = true;
    return start.routine(start.argument);
}

/* Every std::thread starts in libstdc++, with an object whose vtable is in its maker's library. */
static const void *owner_of(void *(*routine)(void *), void *argument)
{
    const char *path = caller_path(routine);
    bool is_cxx = path && argument && text_starts_with(text_basename(path), "libstdc++.");
    return is_cxx ? *(void **)argument : (void *)routine;
}

EXPORT int pthread_create(pthread_t *restrict thread, const pthread_attr_t *restrict attributes,
                          void *(*routine)(void *), void *restrict argument)
{
    session_ensure();
    timer_table_start_thread_if_needed();
    if (!session.options.disable)
        thread_record()->voter.has_spawned = true;
    enum caller_class owner = caller_class(owner_of(routine, argument));
    if (owner == CALLER_SOUND)
        sound_calls.by_any = true;
    bool inherits = this_thread.keeps_real_time || this_thread.in_driver;
    bool is_real = owner >= CALLER_DRIVER || (owner == CALLER_LIBRARY && inherits);
    struct start *start = is_real && !session.options.disable ? malloc(sizeof(*start)) : NULL;
    if (!start) {
        int error = next.pthread_create(thread, attributes, routine, argument);
        mode_probe_note_spawn();
        return error;
    }
    *start = (struct start){routine, argument};
    int error = next.pthread_create(thread, attributes, run_on_real_time, start);
    if (error)
        free(start);
    return error;
}

/* SDL's audio threads can be told from its others only by the names that they give themselves. */
EXPORT int pthread_setname_np(pthread_t thread, const char *name)
{
    session_ensure();
    if (pthread_equal(thread, pthread_self()) &&
        (text_starts_with(name, "SDLAudio") || text_starts_with(name, "alsoft-")))
        this_thread.keeps_real_time = true;
    return next.pthread_setname_np(thread, name);
}
