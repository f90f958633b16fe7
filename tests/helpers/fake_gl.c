/* A GL library that draws nothing, and appends "call real_ns value" to $FAKE_GL_TRACE.
 *
 * FAKE_GL_EXTENSIONS  the GLX extension list
 * FAKE_GL_VERSION     the version string; without one there are no fences
 * FAKE_GL_GPU_NS      a fence is passed this long after it is set
 * FAKE_GL_REFRESH_NS  swaps block until the next multiple of this, unless vsync was turned off */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "raw.h"

#ifndef FAKE_GL_NAME
#define FAKE_GL_NAME ""
#endif

static int trace = -1;
static int interval = 1;
static int64_t refresh_ns;

__attribute__((constructor)) static void start(void)
{
    const char *path = getenv("FAKE_GL_TRACE");
    const char *refresh = getenv("FAKE_GL_REFRESH_NS");
    int fd = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600) : -1;
    trace = fcntl(fd, F_DUPFD_CLOEXEC, 500); /* out of the way of a game that closes the low ones */
    close(fd);
    refresh_ns = refresh ? strtoll(refresh, NULL, 10) : 0;
}

static void note(const char *call, long value)
{
    int saved_errno = errno;
    if (trace >= 0)
        dprintf(trace, FAKE_GL_NAME "%s %lld %ld\n", call, (long long)raw_ns(), value);
    errno = saved_errno;
}

static unsigned swap(unsigned long window)
{
    if (refresh_ns && interval)
        raw_sleep_until((raw_ns() / refresh_ns + 1) * refresh_ns);
    note("swap", (long)window);
    return 1;
}

static int set_interval(const char *call, int value)
{
    interval = value;
    note(call, value);
    return 0;
}

void glXSwapBuffers(void *display, unsigned long window)
{
    swap(window);
}

int64_t glXSwapBuffersMscOML(void *display, unsigned long window, int64_t target, int64_t divisor,
                             int64_t remainder)
{
    swap(window);
    return target + divisor + remainder;
}

unsigned eglSwapBuffers(void *display, unsigned long window)
{
    return swap(window);
}

/* As ANGLE does, this presents through GLX, by way of any preload. */
unsigned eglSwapBuffersWithDamageKHR(void *display, unsigned long window, const int *rects, int n)
{
    extern void *dlsym(void *handle, const char *name);
    void (*inner)(void *, unsigned long) = dlsym(NULL, "glXSwapBuffers");
    (inner ? inner : glXSwapBuffers)(display, window);
    return n == 1 && rects[2] == 64;
}

unsigned eglSwapBuffersWithDamageEXT(void *display, unsigned long window, const int *rects, int n)
{
    return swap(window) && n == 1 && rects[2] == 64;
}

void glXSwapIntervalEXT(void *display, unsigned long window, int value)
{
    set_interval("EXT", value);
}

int glXSwapIntervalMESA(unsigned value)
{
    return set_interval("MESA", (int)value);
}

int glXSwapIntervalSGI(int value)
{
    return set_interval("SGI", value);
}

unsigned eglSwapInterval(void *display, int value)
{
    return !set_interval("EGL", value);
}

const char *glXQueryExtensionsString(void *display, int screen)
{
    const char *list = getenv("FAKE_GL_EXTENSIONS");
    return list ? list : "GLX_EXT_swap_control_tear GLX_EXT_swap_control GLX_MESA_swap_control";
}

void *glXGetCurrentContext(void)
{
    return &trace;
}

void *eglGetCurrentContext(void)
{
    return &trace;
}

/* This is Xlib's, so that a game can look for input without an X server. */
int XPending(void *display)
{
    return 0;
}

void glFlush(void)
{
    note("flush", 0);
}

void glFinish(void)
{
    note("finish", 0);
}

const char *glGetString(unsigned name)
{
    const char *version = name == 0x1f02 ? getenv("FAKE_GL_VERSION") : NULL;
    return version ? version : "Fake, \"GPU\"";
}

void *glFenceSync(unsigned condition, unsigned flags)
{
    static int64_t passed_ns;
    const char *gpu = getenv("FAKE_GL_GPU_NS");
    passed_ns = raw_ns() + (gpu ? strtoll(gpu, NULL, 10) : 0);
    note("fence", 0);
    return &passed_ns;
}

unsigned glClientWaitSync(const int64_t *passed_ns, unsigned flags, uint64_t timeout_ns)
{
    return raw_ns() >= *passed_ns ? 0x911a : 0x911b; /* already signalled, or timed out */
}

void glDeleteSync(void *fence)
{
    note("unfence", 0);
}

static void invented(void)
{
    abort();
}

#define ENTRY(function)                                                                            \
    {                                                                                              \
#function, function                                                                        \
    }

/* Like glvnd, it has an answer for every name, and the wrong one for the other API's. */
static void *look_up(const char *name, const char *api)
{
    static const struct {
        const char *name;
        void *function;
    } entries[] = {
        ENTRY(glXSwapBuffers),
        ENTRY(glXSwapBuffersMscOML),
        ENTRY(glXSwapIntervalEXT),
        ENTRY(glXSwapIntervalMESA),
        ENTRY(glXSwapIntervalSGI),
        ENTRY(eglSwapBuffers),
        ENTRY(eglSwapBuffersWithDamageKHR),
        ENTRY(eglSwapBuffersWithDamageEXT),
        ENTRY(eglSwapInterval),
    };
    for (size_t i = 0; i < sizeof(entries) / sizeof(entries[0]); i++) {
        if (strcmp(entries[i].name, name) == 0 && strncmp(name, api, 3) == 0)
            return entries[i].function;
    }
    return strcmp(name, "glXQueryContext") == 0 ? NULL : invented;
}

void *glXGetProcAddress(const char *name)
{
    return look_up(name, "glX");
}

void *glXGetProcAddressARB(const char *name)
{
    return look_up(name, "glX");
}

void *eglGetProcAddress(const char *name)
{
    return look_up(name, "egl");
}
