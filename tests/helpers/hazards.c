/* Time hooks in awkward places. Prints "name value" lines.
 *
 * hazards race MS   threads, a forked child and a signal handler read the clock for MS real ms
 * hazards cancel    cancels threads in long waits
 * hazards signal    hands items to a thread in long condition waits
 * hazards edges     zero, infinite and invalid timeouts, and timers read back */
#include <errno.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "raw.h"

#define MS INT64_C(1000000)
#define SHOW(name, value) printf(name " %lld\n", (long long)(value))

static struct {
    _Atomic int64_t latest_ns;
    _Atomic int steps_back;
    _Atomic int jumps;
    _Atomic int in_handler;
} * race;
static int64_t race_end_ns;

/* A read must not be earlier than any that another thread or process had finished before it. */
static void read_once(void)
{
    int64_t known_ns = race->latest_ns;
    int64_t real_ns = raw_ns();
    int64_t first_ns = seen_ns(CLOCK_MONOTONIC);
    int64_t second_ns = seen_ns(CLOCK_MONOTONIC);
    race->steps_back += first_ns < known_ns || second_ns < first_ns;
    race->jumps += second_ns - first_ns > 10 * (raw_ns() - real_ns) + 1000;
    atomic_compare_exchange_strong(&race->latest_ns, &known_ns, second_ns);
}

static void on_signal(int number)
{
    read_once();
    race->in_handler++;
}

static void *keep_reading(void *unused)
{
    while (raw_ns() < race_end_ns)
        read_once();
    return NULL;
}

static void run_race(int64_t span_ns)
{
    pthread_t threads[3];
    race = mmap(NULL, sizeof(*race), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    race_end_ns = raw_ns() + span_ns;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, keep_reading, NULL);
    pid_t child = fork();
    keep_reading(NULL);
    if (child == 0)
        _exit(0);
    waitpid(child, NULL, 0);
    SHOW("steps_back", race->steps_back);
    SHOW("jumps", race->jumps);
    SHOW("in_handler", race->in_handler);
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t cond = PTHREAD_COND_INITIALIZER;

static void *wait_long(void *way)
{
    struct timespec far = timespec_of(seen_ns(CLOCK_REALTIME) + 1000000 * MS);
    sem_t semaphore;
    sem_init(&semaphore, 0, 0);
    if ((long)way == 0)
        sleep(1000);
    else if ((long)way == 1)
        poll(NULL, 0, 1000000);
    else if ((long)way == 2)
        sem_timedwait(&semaphore, &far);
    else if (pthread_mutex_lock(&mutex) == 0)
        pthread_cond_timedwait(&cond, &mutex, &far);
    return NULL;
}

static void run_cancel(void)
{
    int cancelled = 0;
    for (long way = 0; way < 4; way++) {
        pthread_t thread;
        void *result;
        pthread_create(&thread, NULL, wait_long, (void *)way);
        raw_sleep_until(raw_ns() + 110 * MS);
        pthread_cancel(thread);
        pthread_join(thread, &result);
        cancelled += result == PTHREAD_CANCELED;
    }
    SHOW("cancelled", cancelled);
}

static int items;

/* Each item is put in while the mutex is held across the end of a try of the consumer's wait. */
static void *produce(void *unused)
{
    for (int i = 0; i < 10; i++) {
        raw_sleep_until(raw_ns() + 10 * MS);
        pthread_mutex_lock(&mutex);
        raw_sleep_until(raw_ns() + 60 * MS);
        items++;
        pthread_cond_signal(&cond);
        pthread_mutex_unlock(&mutex);
    }
    return NULL;
}

static void run_signal(void)
{
    pthread_t producer;
    int timeouts = 0;
    struct timespec deadline = timespec_of(seen_ns(CLOCK_REALTIME) + 20000 * MS);
    pthread_mutex_lock(&mutex);
    pthread_create(&producer, NULL, produce, NULL);
    while (items < 10)
        timeouts += pthread_cond_timedwait(&cond, &mutex, &deadline) != 0;
    SHOW("timeouts", timeouts);
}

static void run_edges(void)
{
    struct timespec bad = {0, 2000000000};
    struct itimerspec left;
    int word = 0;
    SHOW("invalid", nanosleep(&bad, NULL) == -1 && errno == EINVAL);
    errno = 0;
    SHOW("no_such_clock", clock_gettime(1000, &(struct timespec){0}));
    SHOW("no_such_clock_errno", errno);
    SHOW("cpu_sleep", clock_nanosleep(CLOCK_THREAD_CPUTIME_ID, 0, &(struct timespec){0, 1}, NULL));
    SHOW("requeue", syscall(SYS_futex, &word, FUTEX_CMP_REQUEUE_PRIVATE, 1, 7, &items, 0));
    SHOW("zero", poll(NULL, 0, 0));

    alarm(1000);
    SHOW("alarm_starts_no_thread", unshare(CLONE_VM) == 0);

    int fd = timerfd_create(CLOCK_MONOTONIC, 0);
    timerfd_settime(fd, 0, &(struct itimerspec){{7, 0}, {1000, 0}}, NULL);
    timerfd_gettime(fd, &left);
    SHOW("timer_left_100s", (left.it_value.tv_sec + 50) / 100);
    SHOW("timer_interval_ns", ns_of(left.it_interval));
    SHOW("alarm_left_100s", (alarm(0) + 50) / 100);

    uint64_t count;
    struct pollfd again = {fd, POLLIN, 0};
    timerfd_settime(fd, TFD_TIMER_ABSTIME, &(struct itimerspec){{1000000000, 0}, {0, 1}}, NULL);
    SHOW("past_fires", read(fd, &count, sizeof(count)) > 0);
    raw_sleep_until(raw_ns() + 150 * MS);
    SHOW("past_fires_again", poll(&again, 1, 0));

    struct pollfd ready = {fd, POLLIN, 0};
    timerfd_settime(fd, 0, &(struct itimerspec){{0, 0}, {0, 1}}, NULL);
    SHOW("infinite", poll(&ready, 1, -1));
    SHOW("huge", ppoll(&ready, 1, &(struct timespec){INT32_MAX, 0}, NULL));
    /* As old code does, with a set far smaller than its count. */
    fd_set set;
    FD_ZERO(&set);
    FD_SET(fd, &set);
    SHOW("oversized", select(1 << 20, &set, NULL, NULL, &(struct timeval){1, 0}));
    fflush(stdout);
    pthread_exit(NULL); /* the thread that keeps timers must not keep the process */
}

int main(int argc, char **argv)
{
    if (argc == 3)
        run_race(strtol(argv[2], NULL, 10) * MS);
    else if (strcmp(argv[1], "cancel") == 0)
        run_cancel();
    else if (strcmp(argv[1], "signal") == 0)
        run_signal();
    else
        run_edges();
    return 0;
}
