#include "shim/gl/toolkit.h"

#define EGL_NO_X11
#include <EGL/egl.h>

#include "ipc/page_probe.h"
#include "shim/gl/gl.h"
#include "shim/host/callers.h"
#include "shim/host/next.h"
#include "shim/link/route.h"
#include "shim/session/session.h"

/* These are from the toolkits' headers, which the build does not need. */
#define SDL_INIT_VIDEO 0x20
#define GLFW_PLATFORM_WAYLAND 0x60003

/* A game that has set its interval in this many frames in a row does so in every frame. */
#define HABIT_FRAMES 2

/* Valid for one context, until some library is unloaded. */
struct toolkit {
    void *context;
    unsigned generation;
    void (*set_interval)(int interval); /* NULL if no such toolkit made the context */
    int (*sdl2_interval)(void);
    bool (*sdl3_interval)(int *interval);
    __typeof__(eglSwapInterval) *set_egl_interval;
    __typeof__(eglGetCurrentContext) *current_context;
    __typeof__(eglGetCurrentSurface) *current_surface;

    /* What was current at SDL's last call to eglSwapInterval, or at the last present. */
    EGLContext last_context;
    EGLSurface last_surface;
    bool was_set; /* by the game, since the last present */
    int frames_set;
};

static THREAD_LOCAL struct toolkit toolkit;

static _Atomic bool is_held;
static _Atomic int held_interval;
static _Atomic int own_interval = 1; /* as in GLFW until the game sets it; SDL can be asked */

static bool take_sdl(const struct object *object)
{
    uint32_t (*was_init)(uint32_t) = object_symbol(object, "SDL_WasInit");
    const char *(*driver)(void) = object_symbol(object, "SDL_GetCurrentVideoDriver");
    void *(*context)(void) = object_symbol(object, "SDL_GL_GetCurrentContext");
    void *get_interval = object_symbol(object, "SDL_GL_GetSwapInterval");
    if (!was_init || !driver || !context || !get_interval || !was_init(SDL_INIT_VIDEO) ||
        context() != toolkit.context || !text_is(driver(), "wayland"))
        return false;
    if (object_symbol(object, "SDL_GetTicksNS"))
        toolkit.sdl3_interval = get_interval;
    else
        toolkit.sdl2_interval = get_interval;
    toolkit.set_interval = object_symbol(object, "SDL_GL_SetSwapInterval");
    return true;
}

static bool take_glfw(const struct object *object)
{
    void (*version)(int *, int *, int *) = object_symbol(object, "glfwGetVersion");
    void *(*window)(void) = object_symbol(object, "glfwGetCurrentContext");
    int (*platform)(void) = object_symbol(object, "glfwGetPlatform");
    int major = 0;
    int minor = 0;
    if (version && window && platform)
        version(&major, &minor, NULL);
    if (major != 3 || minor < 5 || !window() || platform() != GLFW_PLATFORM_WAYLAND)
        return false;
    toolkit.set_interval = object_symbol(object, "glfwSwapInterval");
    return true;
}

/* Several copies of a toolkit may be loaded, and the one to find is the one in use. Its functions
 * are called outside objects_find, which holds the loader's lock. */
static bool find(const char *name, bool (*take)(const struct object *object))
{
    struct object object = {.index = -1};
    for (void *found; (found = objects_find(name, object.index).address);) {
        if (!object_at(found, &object))
            return false;
        if (take(&object))
            return true;
    }
    return false;
}

bool toolkit_owns(const struct frame *frame)
{
    unsigned generation = objects_generation();
    if (toolkit.context != frame->context || toolkit.generation != generation) {
        toolkit = (struct toolkit){.context = frame->context,
                                   .generation = generation,
                                   .set_egl_interval = gl_function("eglSwapInterval"),
                                   .current_context = gl_function("eglGetCurrentContext"),
                                   .current_surface = gl_function("eglGetCurrentSurface")};
        if (frame->context && toolkit.set_egl_interval && toolkit.current_context &&
            toolkit.current_surface && !find("SDL_GL_SetSwapInterval", take_sdl))
            find("glfwSwapInterval", take_glfw);
    }
    return toolkit.set_interval;
}

static bool is_sdl(void)
{
    return toolkit.sdl2_interval || toolkit.sdl3_interval;
}

static int sdl_interval(void)
{
    int interval = 0;
    if (toolkit.sdl2_interval)
        return toolkit.sdl2_interval();
    toolkit.sdl3_interval(&interval);
    return interval;
}

/* Returns whether the current context or surface has changed since the last call. */
static bool track_current(void)
{
    EGLContext context = toolkit.current_context();
    EGLSurface surface = toolkit.current_surface(EGL_DRAW);
    bool has_changed = context != toolkit.last_context || surface != toolkit.last_surface;
    toolkit.last_context = context;
    toolkit.last_surface = surface;
    return has_changed;
}

static void read_own_interval(void)
{
    if (is_sdl() && (!is_held || sdl_interval() != held_interval))
        own_interval = sdl_interval();
}

void toolkit_hold(const struct frame *frame, int interval)
{
    read_own_interval();
    page_set_swap_interval(session_page(), own_interval);
    track_current();
    toolkit.frames_set = toolkit.was_set ? (int)min64(toolkit.frames_set + 1, HABIT_FRAMES) : 0;
    toolkit.was_set = false;
    held_interval = interval;
    is_held = true;
    /* The toolkit's own call for this was dropped, like any that a game makes. */
    toolkit.set_egl_interval(frame->display, 0);
    toolkit.set_interval(interval);
}

void toolkit_release(void)
{
    read_own_interval();
    is_held = false;
    toolkit.set_interval(own_interval);
}

void toolkit_note_egl_interval(void)
{
    /* SDL also makes this call whenever it has made something else current. */
    if (!is_held || !is_sdl() || toolkit.generation != objects_generation() || track_current())
        return;
    own_interval = sdl_interval();
    toolkit.was_set = true;
    /* The game's value usually stays until the next present. SDL's renderer reads it back, and
     * would start a limiter of its own if it had not taken. */
    if (toolkit.frames_set == HABIT_FRAMES) {
        this_thread.in_driver++;
        toolkit.set_interval(held_interval);
        this_thread.in_driver--;
    }
}

/* GLFW neither passes this call on to EGL under Wayland, nor has a way to ask for its value. */
UNEXPORTED_HOOK(void, glfwSwapInterval, (int interval), (interval))
{
    own_interval = interval;
    real(is_held ? held_interval : interval);
}
