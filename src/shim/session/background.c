#include "shim/session/background.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#include "base/file.h"
#include "shim/host/callers.h"
#include "shim/host/next.h"
#include "shim/host/race_detector.h"
#include "shim/session/message.h"
#include "shim/session/session.h"

static _Atomic int running;

static void *run(void *data)
{
    const struct background *job = data;
    this_thread.keeps_real_time = true;
    prctl(PR_SET_NAME, job->name);
    running++;
    race_detector_suspend();
    job->run();
    race_detector_resume();
    running--;
    return NULL;
}

void background_start(const struct background *job)
{
    /* A sanitizer that is linked into the program comes before our hook, and must know of every
     * thread. */
    __typeof__(pthread_create) *create = objects_find("pthread_create", -1).address;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);

    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    errno = create(&thread, &attributes, run, (void *)job);
    if (errno)
        message(MESSAGE_ERROR, "cannot start the thread %s: %m", job->name);
    sigprocmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

void background_after_fork(void)
{
    running = 0;
}

bool background_is_alone(void)
{
    /* A first thread that has ended stays in the count, as a zombie. */
    char text[4096];
    const char *state = file_value("/proc/self/status", "State", text, sizeof(text));
    if (!state || *state != 'Z')
        return false;
    const char *threads = file_value("/proc/self/status", "Threads", text, sizeof(text));
    return threads && text_number(threads) <= running + 1;
}
