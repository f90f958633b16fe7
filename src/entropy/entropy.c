/* libtickwarp-entropy.so, which only a probe, a recording and a replay preload: every run of a game
 * draws the same random bytes, so that it plays the same scene. The real call is made first, and
 * its bytes replaced. */
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <threads.h>
#include <unistd.h>

#include "base/file.h"
#include "base/objects.h"
#include "base/text.h"
#include "ipc/entropy.h"

#define EXPORT __attribute__((visibility("default")))
#define CALLER __builtin_return_address(0)
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
#define NEXT(name)                                                                                 \
    __extension__({                                                                                \
        static void *_Atomic found;                                                                \
        (__typeof__(name) *)find_next(&found, #name);                                              \
    })

ssize_t __read_chk(int fd, void *out, size_t size, size_t room);
size_t __fread_chk(void *out, size_t room, size_t size, size_t count, FILE *stream);
uint32_t arc4random(void);
void arc4random_buf(void *out, size_t size);
uint32_t arc4random_uniform(uint32_t bound);

static uint64_t process_seed;

/* Each thread has its own sequence. Its seed follows from its parent's seed and from how many
 * threads that parent has started, so the order in which threads run does not matter. */
static THREAD_LOCAL uint64_t thread_seed;
static THREAD_LOCAL uint64_t threads_started;
static THREAD_LOCAL uint64_t state;
static FILE *_Atomic device_streams[4];

/* This does not use dlsym, since an allocator that is starting up calls some of these. */
static void *find_next(void *_Atomic *found, const char *name)
{
    struct object self;
    if (!*found && object_at(&process_seed, &self))
        *found = objects_find(name, self.index).address;
    return *found;
}

/* SplitMix64. */
static uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

static uint64_t draw(void)
{
    if (!process_seed) {
        const char *seed = getenv(ENTROPY_VARIABLE);
        uint64_t mixed = seed ? (uint64_t)text_number(seed) : 0;
        for (const char *name = program_invocation_short_name; *name; name++)
            mixed = scramble(mixed + (uint8_t)*name);
        process_seed = mixed | 1;
    }
    /* A thread that got no seed at its start must still differ from the others. */
    static _Atomic uint64_t unseeded;
    if (!state && !thread_seed && NEXT(syscall)(SYS_gettid) != getpid())
        thread_seed = ++unseeded;
    if (!state)
        state = scramble(process_seed + thread_seed);
    return scramble(state += UINT64_C(0x9e3779b97f4a7c15));
}

/* Each child of a fork gets a sequence of its own, and the same one in every run. */
static void fork_sequences(void)
{
    draw();
}

static void leave_parent_sequence(void)
{
    process_seed = state = draw() | 1;
}

__attribute__((constructor)) static void watch_fork(void)
{
    pthread_atfork(fork_sequences, NULL, leave_parent_sequence);
}

/* Keys must stay secret and unique, and drivers draw at times that do not repeat. */
static bool needs_real_entropy(const void *caller)
{
    static const char *const parts[] = {"crypt",  "libssl",  "gnutls", "nettle",  "libnss",
                                        "freebl", "sodium",  "mbed",   "libuuid", "_dri.",
                                        "_mesa",  "gallium", "nvidia", "libpulse"};
    struct object object;
    const char *name = object_at(caller, &object) ? strrchr(object.path, '/') : NULL;
    for (size_t i = 0; name && i < sizeof(parts) / sizeof(*parts); i++) {
        if (strstr(name, parts[i]))
            return true;
    }
    return false;
}

static void replace(void *out, ssize_t size, const void *caller)
{
    int saved_errno = errno;
    if (size > 0 && !needs_real_entropy(caller)) {
        for (ssize_t i = 0; i < size; i++)
            ((uint8_t *)out)[i] = (uint8_t)draw();
    }
    errno = saved_errno;
}

static bool is_random_device(int fd)
{
    struct stat status;
    int saved_errno = errno;
    bool is_device = file_status(fd, "", &status) == 0 && S_ISCHR(status.st_mode);
    errno = saved_errno;
    return is_device && (status.st_rdev == makedev(1, 8) || status.st_rdev == makedev(1, 9));
}

struct start {
    void *(*routine)(void *);
    int (*c11_routine)(void *);
    void *argument;
    uint64_t seed;
};

/* Returns NULL for a thread that is to get no seed of its own. Drivers and the shim start threads
 * at times that do not repeat, and these must not change the seeds of the game's later threads. */
static struct start *plan_thread(struct start start, const void *routine)
{
    struct object object;
    if (needs_real_entropy(routine) ||
        (object_at(routine, &object) && text_starts_with(object.name, "libtickwarp")))
        return NULL;
    struct start *copy = malloc(sizeof(*copy));
    start.seed = scramble(thread_seed + ++threads_started);
    if (copy)
        *copy = start;
    return copy;
}

static struct start begin_thread(void *data)
{
    struct start start = *(struct start *)data;
    free(data);
    thread_seed = start.seed;
    state = 0;
    return start;
}

static void *run_thread(void *data)
{
    struct start start = begin_thread(data);
    return start.routine(start.argument);
}

static int run_c11_thread(void *data)
{
    struct start start = begin_thread(data);
    return start.c11_routine(start.argument);
}

EXPORT int pthread_create(pthread_t *restrict thread, const pthread_attr_t *restrict attributes,
                          void *(*routine)(void *), void *restrict argument)
{
    struct start *start =
        plan_thread((struct start){.routine = routine, .argument = argument}, routine);
    int error = NEXT(pthread_create)(thread, attributes, start ? run_thread : routine,
                                     start ? start : argument);
    if (error)
        free(start);
    return error;
}

EXPORT int thrd_create(thrd_t *thread, thrd_start_t routine, void *argument)
{
    struct start *start =
        plan_thread((struct start){.c11_routine = routine, .argument = argument}, routine);
    int result =
        NEXT(thrd_create)(thread, start ? run_c11_thread : routine, start ? start : argument);
    if (result != thrd_success)
        free(start);
    return result;
}

EXPORT ssize_t getrandom(void *out, size_t size, unsigned flags)
{
    ssize_t got = NEXT(getrandom)(out, size, flags);
    replace(out, got, CALLER);
    return got;
}

EXPORT int getentropy(void *out, size_t size)
{
    int result = NEXT(getentropy)(out, size);
    replace(out, result == 0 ? (ssize_t)size : 0, CALLER);
    return result;
}

EXPORT long syscall(long number, ...)
{
    long a[6];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < 6; i++)
        a[i] = va_arg(list, long);
    va_end(list);
    long result = NEXT(syscall)(number, a[0], a[1], a[2], a[3], a[4], a[5]);
    if (number == SYS_getrandom)
        replace((void *)a[0], result, CALLER);
    return result;
}

/* An older glibc lacks arc4random, so real bytes come from getentropy. */
static uint32_t draw_for(const void *caller)
{
    uint32_t value = 0;
    if (!needs_real_entropy(caller) || NEXT(getentropy)(&value, sizeof(value)) != 0)
        value = (uint32_t)draw();
    return value;
}

EXPORT uint32_t arc4random(void)
{
    return draw_for(CALLER);
}

EXPORT uint32_t arc4random_uniform(uint32_t bound)
{
    if (NEXT(arc4random_uniform) && needs_real_entropy(CALLER))
        return NEXT(arc4random_uniform)(bound);
    return bound ? draw_for(CALLER) % bound : 0;
}

EXPORT void arc4random_buf(void *out, size_t size)
{
    if (NEXT(arc4random_buf))
        NEXT(arc4random_buf)(out, size);
    else
        NEXT(getrandom)(out, size, 0);
    replace(out, (ssize_t)size, CALLER);
}

/* std::random_device, which asks the processor if it can. */
EXPORT unsigned random_device_draw(void *self) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned random_device_draw(void *self)
{
    return draw_for(CALLER);
}

EXPORT ssize_t read(int fd, void *out, size_t size)
{
    ssize_t got = NEXT(read)(fd, out, size);
    replace(out, got > 0 && is_random_device(fd) ? got : 0, CALLER);
    return got;
}

EXPORT ssize_t __read_chk(int fd, void *out, size_t size, size_t room)
{
    ssize_t got = NEXT(__read_chk)(fd, out, size, room);
    replace(out, got > 0 && is_random_device(fd) ? got : 0, CALLER);
    return got;
}

/* Streams are noted as they open, since fread may be called for every byte of a file. */
static bool swap_stream(FILE *from, FILE *to)
{
    for (size_t i = 0; i < sizeof(device_streams) / sizeof(*device_streams); i++) {
        FILE *expected = from;
        if (device_streams[i] == from &&
            atomic_compare_exchange_strong(&device_streams[i], &expected, to))
            return true;
    }
    return false;
}

static FILE *note_stream(FILE *stream)
{
    if (stream && is_random_device(fileno(stream)))
        swap_stream(NULL, stream);
    return stream;
}

/* The headers would give both the second name. */
#define OPEN_HOOK(name)                                                                            \
    EXPORT FILE *name##_hook(const char *path, const char *mode) __asm__(#name);                   \
    FILE *name##_hook(const char *path, const char *mode)                                          \
    {                                                                                              \
        return note_stream(NEXT(name)(path, mode));                                                \
    }

OPEN_HOOK(fopen)
OPEN_HOOK(fopen64)

EXPORT int fclose(FILE *stream)
{
    swap_stream(stream, NULL);
    return NEXT(fclose)(stream);
}

EXPORT size_t fread(void *restrict out, size_t size, size_t count, FILE *restrict stream)
{
    size_t got = NEXT(fread)(out, size, count, stream);
    replace(out, swap_stream(stream, stream) ? (ssize_t)(got * size) : 0, CALLER);
    return got;
}

EXPORT size_t __fread_chk(void *out, size_t room, size_t size, size_t count, FILE *stream)
{
    size_t got = NEXT(__fread_chk)(out, room, size, count, stream);
    replace(out, swap_stream(stream, stream) ? (ssize_t)(got * size) : 0, CALLER);
    return got;
}
