#include "shim/session/background.h"

#include <errno.h>
#include <sys/prctl.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "shim/host/callers.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/host/race_detector.h"
#include "shim/session/message.h"

#define RETRY_NS (100 * NS_PER_MS)
#define STOP_TIMEOUT_NS (2 * NS_PER_S)

static _Atomic int running;
static _Atomic bool should_stop;

static void *run(void *data)
{
    const struct background *job = data;
    this_thread.keeps_real_time = true;
    prctl(PR_SET_NAME, job->name);
    race_detector_suspend();
    job->run();
    race_detector_resume();
    running--;
    return NULL;
}

/* Returns 0 or an error number. */
static int create_thread(struct background *job)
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
    int error = create(&thread, &attributes, run, job);
    sigprocmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return error;
}

void background_ensure(struct background *job)
{
    if (job->is_running || (job->failed_ns && clock_now().ns - job->failed_ns < RETRY_NS) ||
        atomic_exchange(&job->is_running, true))
        return;
    int saved_errno = errno;
    running++;
    errno = create_thread(job);
    if (errno) {
        message(MESSAGE_ERROR, "cannot start the thread %s: %m. It will be tried again", job->name);
        running--;
        job->failed_ns = clock_now().ns;
        job->is_running = false;
    }
    errno = saved_errno;
}

/* Returns 0 if there is no telling. A first thread that has ended still counts, as a zombie. */
static int64_t count_threads(void)
{
    char text[4096];
    const char *threads = file_value("/proc/self/status", "Threads", text, sizeof(text));
    return threads ? text_number(threads) : 0;
}

bool background_is_alone(void)
{
    char text[4096];
    const char *state = file_value("/proc/self/status", "State", text, sizeof(text));
    return state && *state == 'Z' && count_threads() <= running + 1;
}

bool background_stop_all(void)
{
    if (running == 0 || count_threads() != running + 1)
        return false;
    should_stop = true;
    int64_t give_up_ns = clock_now().ns + STOP_TIMEOUT_NS;
    /* The kernel counts a thread for a moment after its function has returned. */
    while (delay_for(NS_PER_MS).ns < give_up_ns && (running > 0 || count_threads() > 1))
        continue;
    should_stop = false;
    return true;
}

bool background_should_stop(void)
{
    return should_stop;
}

void background_after_fork(void)
{
    running = 0;
}
