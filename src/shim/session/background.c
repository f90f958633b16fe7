#include "shim/session/background.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#include "base/file.h"
#include "shim/host/next.h"
#include "shim/session/message.h"
#include "shim/session/session.h"

static _Atomic pid_t counted_in;
static _Atomic int running;

static void *run(void *data)
{
    const struct background *job = data;
    this_thread.keeps_real_time = true;
    prctl(PR_SET_NAME, job->name);
    running++;
    job->run();
    running--;
    return NULL;
}

void background_start(const struct background *job)
{
    if (atomic_exchange(&counted_in, getpid()) != getpid())
        running = 0;
    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    sigdelset(&all, SIGBUS); /* for os/page_guard */
    sigprocmask(SIG_SETMASK, &all, &before);
    errno = next.pthread_create(&thread, NULL, run, (void *)job);
    if (errno == 0)
        pthread_detach(thread);
    else
        message(MESSAGE_ERROR, "cannot start the thread %s: %m", job->name);
    sigprocmask(SIG_SETMASK, &before, NULL);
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
