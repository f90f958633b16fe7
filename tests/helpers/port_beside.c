/* The threads beside the port's simulation: a job pool, a 60 Hz audio thread, and an input thread
 * that polls. Each kind counts its timed waits that ran out, as NAME_wakes, and those of them that
 * did so early by the real clock, as NAME_early. */
#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

#include "port.h"
#include "raw.h"

#define WORKERS 2
#define JOB_NS 200000
#define IDLE_NS 5000000
#define AUDIO_NS 16666667
#define INPUT_NS 1000000
#define TOLERANCE_NS 100000

struct tally {
    atomic_long wakes;
    atomic_long early;
};

static struct tally audio, input, workers;
static atomic_bool stopping;
static pthread_t threads[WORKERS + 2];

static struct {
    pthread_mutex_t mutex;
    pthread_cond_t posted;
    pthread_cond_t finished;
    int waiting;
    int unfinished;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, 0};

static void count_wake(struct tally *tally, int64_t began_ns, int64_t asked_ns)
{
    tally->wakes++;
    tally->early += raw_ns() - began_ns < asked_ns - TOLERANCE_NS;
}

static void *play_audio(void *unused)
{
    for (int64_t deadline_ns = 0; !stopping;) {
        int64_t began_ns = raw_ns();
        int64_t now_ns = seen_ns(CLOCK_MONOTONIC);
        bool underrun = now_ns > deadline_ns + AUDIO_NS;
        deadline_ns = (underrun ? now_ns : deadline_ns) + AUDIO_NS;
        struct timespec deadline = timespec_of(deadline_ns);
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
        count_wake(&audio, began_ns, deadline_ns - now_ns);
    }
    return NULL;
}

static void *poll_input(void *unused)
{
    while (!stopping) {
        int64_t began_ns = raw_ns();
        usleep(INPUT_NS / 1000);
        count_wake(&input, began_ns, INPUT_NS);
    }
    return NULL;
}

static void idle(void)
{
    int64_t began_ns = raw_ns();
    struct timespec deadline = timespec_of(seen_ns(CLOCK_REALTIME) + IDLE_NS);
    if (pthread_cond_timedwait(&pool.posted, &pool.mutex, &deadline) == ETIMEDOUT)
        count_wake(&workers, began_ns, IDLE_NS);
}

/* A job reads the clock at both ends, as a profiler would. */
static void run_job(void)
{
    seen_ns(CLOCK_MONOTONIC);
    raw_work(JOB_NS);
    seen_ns(CLOCK_MONOTONIC);
}

static void *work(void *unused)
{
    pthread_mutex_lock(&pool.mutex);
    while (!stopping) {
        if (pool.waiting == 0) {
            idle();
            continue;
        }
        pool.waiting--;
        pthread_mutex_unlock(&pool.mutex);
        run_job();
        pthread_mutex_lock(&pool.mutex);
        if (--pool.unfinished == 0)
            pthread_cond_signal(&pool.finished);
    }
    pthread_mutex_unlock(&pool.mutex);
    return NULL;
}

void beside_run_jobs(void)
{
    pthread_mutex_lock(&pool.mutex);
    pool.waiting = pool.unfinished = WORKERS;
    pthread_cond_broadcast(&pool.posted);
    while (pool.unfinished > 0)
        pthread_cond_wait(&pool.finished, &pool.mutex);
    pthread_mutex_unlock(&pool.mutex);
}

void beside_start(void)
{
    for (int i = 0; i < WORKERS; i++)
        threads[i] = thread_start(work, NULL);
    threads[WORKERS] = thread_start(play_audio, NULL);
    threads[WORKERS + 1] = thread_start(poll_input, NULL);
}

void beside_stop(void)
{
    stopping = true;
    for (int i = 0; i < WORKERS + 2; i++)
        pthread_join(threads[i], NULL);
    report("audio_wakes", audio.wakes);
    report("audio_early", audio.early);
    report("input_wakes", input.wakes);
    report("input_early", input.early);
    report("worker_wakes", workers.wakes);
    report("worker_early", workers.early);
}
