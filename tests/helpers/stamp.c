/* A preload that sees real programs' presents below every limiter: where Mesa's software renderer
 * hands a picture to the X server. It fills the file $STAMP_FILE with 64-bit integers: a count,
 * then for each present the real time, the process's CPU time, the game's clock, and when the
 * frame began: at its first glClear, in a program that links that. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "raw.h"

#define PRESENTS_MAX 1000000

static struct stamps {
    _Atomic int64_t count;
    struct {
        int64_t real_ns;
        int64_t cpu_ns;
        int64_t clock_lead_ns; /* of the game's clock over the real one, as last sampled */
        int64_t begun_ns;
    } presents[PRESENTS_MAX];
} * stamps;
static _Atomic int64_t clock_lead_ns;
static int64_t begun_ns;

/* On a thread of its own, because inside a swap the clock is real. */
static void *sample_clock(void *unused)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    for (;;) {
        clock_lead_ns = seen_ns(CLOCK_MONOTONIC) - raw_ns();
        raw_sleep_until(raw_ns() + 10000000);
    }
    return NULL;
}

/* Not at the first present: a thread that starts inside a swap keeps real time too. */
__attribute__((constructor)) static void start_sampler(void)
{
    pthread_t sampler;
    if (getenv("STAMP_CLOCK"))
        pthread_create(&sampler, NULL, sample_clock, NULL);
}

static void start(void)
{
    const char *path = getenv("STAMP_FILE");
    int fd = path ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (fd < 0 || ftruncate(fd, sizeof(*stamps)) != 0)
        abort();
    stamps = mmap(NULL, sizeof(*stamps), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
}

static void stamp(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int64_t now = raw_ns();
    pthread_once(&once, start);
    int64_t index = stamps->count;
    if (index == PRESENTS_MAX)
        return;
    stamps->presents[index].real_ns = now;
    stamps->presents[index].cpu_ns = raw_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    stamps->presents[index].clock_lead_ns = clock_lead_ns;
    stamps->presents[index].begun_ns = begun_ns;
    begun_ns = 0;
    stamps->count++;
}

/* The library may be outside the global scope. */
static void *real(const char *library, const char *name)
{
    return dlsym(dlopen(library, RTLD_NOW | RTLD_NOLOAD), name);
}

void glClear(unsigned mask)
{
    static __typeof__(glClear) *clear;
    if (!clear)
        clear = dlsym(RTLD_NEXT, "glClear");
    if (!clear)
        clear = real("libGL.so.1", "glClear");
    if (!begun_ns)
        begun_ns = raw_ns();
    clear(mask);
}

int XShmPutImage(void *display, unsigned long drawable, void *gc, void *image, int from_x,
                 int from_y, int x, int y, unsigned width, unsigned height, int send_event)
{
    static __typeof__(XShmPutImage) *put;
    if (!put)
        put = real("libXext.so.6", "XShmPutImage");
    stamp();
    return put(display, drawable, gc, image, from_x, from_y, x, y, width, height, send_event);
}

unsigned xcb_put_image(void *connection, uint8_t format, uint32_t drawable, uint32_t gc,
                       uint16_t width, uint16_t height, int16_t x, int16_t y, uint8_t pad,
                       uint8_t depth, uint32_t size, const uint8_t *data)
{
    static __typeof__(xcb_put_image) *put;
    if (!put)
        put = real("libxcb.so.1", "xcb_put_image");
    /* A large picture goes in strips. The launcher's pictures are its notices. */
    if (y == 0 && strcmp(program_invocation_short_name, "tickwarp") != 0)
        stamp();
    return put(connection, format, drawable, gc, width, height, x, y, pad, depth, size, data);
}

unsigned xcb_shm_put_image(void *connection, uint32_t drawable, uint32_t gc, uint16_t total_width,
                           uint16_t total_height, uint16_t from_x, uint16_t from_y, uint16_t width,
                           uint16_t height, int16_t x, int16_t y, uint8_t depth, uint8_t format,
                           uint8_t send_event, uint32_t segment, uint32_t offset)
{
    static __typeof__(xcb_shm_put_image) *put;
    if (!put)
        put = real("libxcb-shm.so.0", "xcb_shm_put_image");
    stamp();
    return put(connection, drawable, gc, total_width, total_height, from_x, from_y, width, height,
               x, y, depth, format, send_event, segment, offset);
}

/* Some games ask for the home directory here, and would write into the tester's own. */
struct passwd *getpwuid(uid_t user)
{
    __typeof__(getpwuid) *look_up = dlsym(RTLD_NEXT, "getpwuid");
    struct passwd *entry = look_up(user);
    if (entry && getenv("HOME"))
        entry->pw_dir = getenv("HOME");
    return entry;
}
