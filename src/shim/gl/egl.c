/* EGL, as an adapter onto the frame path. Every EGL call resets eglGetError, so ours all come
 * before the game's swap. */
#define EGL_NO_X11
#include <EGL/egl.h>

#include "shim/frame/frame.h"
#include "shim/frame/vsync.h"
#include "shim/gl/gl.h"
#include "shim/gl/readback.h"
#include "shim/gl/toolkit.h"
#include "shim/host/callers.h"
#include "shim/link/route.h"
#include "shim/session/message.h"

static void prepare(struct frame *frame)
{
    static const struct gl_binding binding = {"eglGetProcAddress", "eglGetCurrentContext"};
    gl_prepare(frame, &binding);
}

static int64_t set_toolkit_vsync(const struct frame *frame, int vsync)
{
    if (!vsync_is_forced(frame)) {
        toolkit_release();
        return NS_FOREVER;
    }
    if (vsync > VSYNC_ON)
        message(MESSAGE_NOTICE, "Wayland has no mode for every Nth refresh, so vsync is on; add "
                                "--fps with that share of the refresh rate");
    toolkit_hold(frame, gl_swap_interval(vsync, false) != 0);
    return 0;
}

static int64_t set_vsync(struct frame *frame, int vsync)
{
    if (toolkit_owns(frame))
        return set_toolkit_vsync(frame, vsync);
    __typeof__(eglSwapInterval) *set = gl_function("eglSwapInterval");
    if (set)
        set(frame->display, gl_swap_interval(vsync, false));
    /* A new surface starts with vsync on, and may have the address of one that was destroyed. */
    return NS_PER_S;
}

static bool read_back(struct frame *frame, struct picture *picture)
{
    __typeof__(eglGetCurrentSurface) *current = gl_function("eglGetCurrentSurface");
    __typeof__(eglQuerySurface) *query = gl_function("eglQuerySurface");
    EGLSurface surface = (EGLSurface)frame->window;
    return frame->context && current && query && current(EGL_READ) == surface &&
           query(frame->display, surface, EGL_WIDTH, &picture->width) &&
           query(frame->display, surface, EGL_HEIGHT, &picture->height) && readback_take(picture);
}

static const struct frame_api egl = {.name = "EGL",
                                     .prepare = prepare,
                                     .set_vsync = set_vsync,
                                     .read_back = read_back,
                                     GL_FRAME_API};

static struct frame frame_of(void *present, EGLDisplay display, EGLSurface surface)
{
    return (struct frame){
        .api = &egl, .present = present, .display = display, .window = (uintptr_t)surface};
}

ROUTED_HOOK(EGLBoolean, eglSwapBuffers, (EGLDisplay display, EGLSurface surface),
            (display, surface))
{
    if (!real)
        return EGL_FALSE;
    struct frame frame = frame_of(real, display, surface);
    frame_begin(&frame);
    EGLBoolean result = real(display, surface);
    frame_end(&frame);
    return result;
}

#define DAMAGE_PARAMETERS                                                                          \
    (EGLDisplay display, EGLSurface surface, const EGLint *rects, EGLint count)

static EGLBoolean swap_with_damage(EGLBoolean(*real) DAMAGE_PARAMETERS, EGLDisplay display,
                                   EGLSurface surface, const EGLint *rects, EGLint count)
{
    struct frame frame = frame_of(real, display, surface);
    frame_begin(&frame);
    EGLBoolean result = real(display, surface, rects, count);
    frame_end(&frame);
    return result;
}

UNEXPORTED_HOOK(EGLBoolean, eglSwapBuffersWithDamageKHR, DAMAGE_PARAMETERS,
                (display, surface, rects, count))
{
    return swap_with_damage(real, display, surface, rects, count);
}

UNEXPORTED_HOOK(EGLBoolean, eglSwapBuffersWithDamageEXT, DAMAGE_PARAMETERS,
                (display, surface, rects, count))
{
    return swap_with_damage(real, display, surface, rects, count);
}

ROUTED_HOOK(EGLBoolean, eglSwapInterval, (EGLDisplay display, EGLint interval), (display, interval))
{
    if (!real)
        return EGL_FALSE;
    if (!this_thread.in_driver)
        toolkit_note_egl_interval();
    return vsync_overrides(interval) ? EGL_TRUE : real(display, interval);
}

ROUTED_HOOK(__eglMustCastToProperFunctionPointerType, eglGetProcAddress, (const char *name), (name))
{
    void *found = real ? real(name) : NULL;
    const struct hook *hook = name && text_starts_with(name, "egl") ? route_hook_named(name) : NULL;
    return hook ? route_wrap(hook, found) : found;
}
