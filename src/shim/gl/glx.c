/* GLX, as an adapter onto the frame path. */
#include <GL/glx.h>
#include <string.h>

#include "shim/frame/frame.h"
#include "shim/frame/vsync.h"
#include "shim/gl/gl.h"
#include "shim/gl/readback.h"
#include "shim/host/callers.h"
#include "shim/host/next.h"
#include "shim/link/route.h"
#include "shim/session/message.h"
#include "shim/session/session.h"

static void prepare(struct frame *frame)
{
    static const struct gl_binding binding = {"glXGetProcAddressARB", "glXGetCurrentContext"};
    gl_prepare(frame, &binding);
}

/* Returns NULL if the library cannot say. */
static const char *extensions_of(const struct frame *frame)
{
    __typeof__(glXQueryContext) *query_context = gl_function("glXQueryContext");
    __typeof__(glXQueryExtensionsString) *query = gl_function("glXQueryExtensionsString");
    int screen = 0;
    if (query_context && frame->context)
        query_context(frame->display, frame->context, GLX_SCREEN, &screen);
    return query ? query(frame->display, screen) : NULL;
}

/* glvnd has a function for any name, so only the list tells what the driver can do. */
static bool is_listed(const char *extensions, const char *name)
{
    if (!extensions)
        return true;
    size_t length = strlen(name);
    for (const char *at = extensions; (at = strstr(at, name)); at += length) {
        if (at[length] == ' ' || at[length] == '\0')
            return true;
    }
    return false;
}

static XErrorHandler game_error_handler;

static int drop_own_error(Display *display, XErrorEvent *error)
{
    return this_thread.in_driver || !game_error_handler ? 0 : game_error_handler(display, error);
}

/* The drawable may be a pbuffer, and Xlib ends the process on the BadWindow error that follows. */
static void set_interval_guarded(const struct frame *frame, PFNGLXSWAPINTERVALEXTPROC set,
                                 int interval)
{
    __typeof__(XSync) *sync = objects_find("XSync", -1).address;
    __typeof__(XSetErrorHandler) *set_handler = objects_find("XSetErrorHandler", -1).address;
    static atomic_flag guarding = ATOMIC_FLAG_INIT;
    bool guard = sync && set_handler && frame->display && !atomic_flag_test_and_set(&guarding);
    if (guard) {
        sync(frame->display, False);
        game_error_handler = set_handler(drop_own_error);
    }
    set(frame->display, frame->window, interval);
    if (guard) {
        sync(frame->display, False);
        set_handler(game_error_handler);
        atomic_flag_clear(&guarding);
    }
}

static int64_t set_vsync(struct frame *frame, int vsync)
{
    const char *extensions = extensions_of(frame);
    PFNGLXSWAPINTERVALEXTPROC ext = gl_function("glXSwapIntervalEXT");
    PFNGLXSWAPINTERVALMESAPROC mesa = gl_function("glXSwapIntervalMESA");
    PFNGLXSWAPINTERVALSGIPROC sgi = gl_function("glXSwapIntervalSGI");
    int interval =
        gl_swap_interval(vsync, ext && is_listed(extensions, "GLX_EXT_swap_control_tear"));
    if (ext && is_listed(extensions, "GLX_EXT_swap_control"))
        set_interval_guarded(frame, ext, interval);
    else if (mesa && interval >= 0 && is_listed(extensions, "GLX_MESA_swap_control"))
        mesa((unsigned)interval);
    else if (sgi && interval > 0 && is_listed(extensions, "GLX_SGI_swap_control"))
        sgi(interval);
    else if (interval != 0 || (sgi && is_listed(extensions, "GLX_SGI_swap_control")))
        message(MESSAGE_NOTICE, "this GLX driver cannot set vsync as asked");
    return NS_FOREVER;
}

static bool read_back(struct frame *frame, struct picture *picture)
{
    __typeof__(glXGetCurrentReadDrawable) *current = gl_function("glXGetCurrentReadDrawable");
    __typeof__(glXQueryDrawable) *query = gl_function("glXQueryDrawable");
    if (!frame->context || !current || !query || current() != frame->window)
        return false;
    query(frame->display, frame->window, GLX_WIDTH, (unsigned *)&picture->width);
    query(frame->display, frame->window, GLX_HEIGHT, (unsigned *)&picture->height);
    return readback_take(picture);
}

static const struct frame_api glx = {.name = "GLX",
                                     .prepare = prepare,
                                     .set_vsync = set_vsync,
                                     .read_back = read_back,
                                     GL_FRAME_API};

ROUTED_HOOK(void, glXSwapBuffers, (Display * display, GLXDrawable drawable), (display, drawable))
{
    if (!real)
        return;
    struct frame frame = {.api = &glx, .present = real, .display = display, .window = drawable};
    frame_begin(&frame);
    real(display, drawable);
    frame_end(&frame);
}

UNEXPORTED_HOOK(int64_t, glXSwapBuffersMscOML,
                (Display * display, GLXDrawable drawable, int64_t target, int64_t divisor,
                 int64_t remainder),
                (display, drawable, target, divisor, remainder))
{
    struct frame frame = {.api = &glx, .present = real, .display = display, .window = drawable};
    /* This call names its own refresh, whatever the swap interval. Zeros mean the next chance. */
    if (!this_thread.in_driver && session.vsync != VSYNC_UNSET)
        target = divisor = remainder = 0;
    frame_begin(&frame);
    int64_t count = real(display, drawable, target, divisor, remainder);
    frame_end(&frame);
    return count;
}

UNEXPORTED_HOOK(void, glXSwapIntervalEXT, (Display * display, GLXDrawable drawable, int interval),
                (display, drawable, interval))
{
    if (!vsync_overrides((int)interval))
        real(display, drawable, interval);
}

UNEXPORTED_HOOK(int, glXSwapIntervalMESA, (unsigned interval), (interval))
{
    return vsync_overrides((int)interval) ? 0 : real(interval);
}

UNEXPORTED_HOOK(int, glXSwapIntervalSGI, (int interval), (interval))
{
    return vsync_overrides((int)interval) ? 0 : real(interval);
}

/* Only GLX names count here: glvnd answers EGL names too, with something else. */
static __GLXextFuncPtr look_up(PFNGLXGETPROCADDRESSPROC real, const GLubyte *name)
{
    void *found = real ? real(name) : NULL;
    bool is_glx = name && text_starts_with((const char *)name, "glX");
    const struct hook *hook = is_glx ? route_hook_named((const char *)name) : NULL;
    return hook ? route_wrap(hook, found) : found;
}

ROUTED_HOOK(__GLXextFuncPtr, glXGetProcAddress, (const GLubyte *name), (name))
{
    return look_up(real, name);
}

ROUTED_HOOK(__GLXextFuncPtr, glXGetProcAddressARB, (const GLubyte *name), (name))
{
    return look_up(real, name);
}
