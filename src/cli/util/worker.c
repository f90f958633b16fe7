#include "cli/util/worker.h"

#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"

#define STOP_TIMEOUT_NS (300 * NS_PER_MS)

bool worker_start(struct worker *worker, void *(*run)(void *unused))
{
    worker->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (worker->wake < 0)
        return false;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    worker->is_running = true;
    if (pthread_create(&worker->thread, NULL, run, NULL) != 0) {
        worker->is_running = false;
        close(worker->wake);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return worker->is_running;
}

bool worker_wait(struct worker *worker, int fd, int timeout_ms)
{
    struct pollfd waits[] = {{worker->wake, POLLIN, 0}, {fd, POLLIN, 0}};
    if (poll(waits, COUNT_OF(waits), timeout_ms) > 0 && waits[0].revents)
        eventfd_read(worker->wake, &(eventfd_t){0});
    return worker->is_running;
}

void worker_wake(struct worker *worker)
{
    if (worker->is_running)
        eventfd_write(worker->wake, 1);
}

void worker_stop(struct worker *worker)
{
    if (!atomic_exchange(&worker->is_running, false))
        return;
    eventfd_write(worker->wake, 1);
    struct timespec limit = timespec_from_ns(clock_read_ns(CLOCK_REALTIME) + STOP_TIMEOUT_NS);
    /* The thread is cancelled if it is slow, since it may be waiting for a display server that
     * hangs. */
    if (pthread_timedjoin_np(worker->thread, NULL, &limit) != 0 &&
        pthread_cancel(worker->thread) == 0)
        pthread_join(worker->thread, NULL);
    close(worker->wake);
}
