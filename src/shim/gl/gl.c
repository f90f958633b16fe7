#include "shim/gl/gl.h"

#include <GL/gl.h>
#include <string.h>

#include "shim/host/hook.h"
#include "shim/host/next.h"
#include "shim/session/message.h"
#include "shim/session/session.h"

/* Valid for one present function, until some library is unloaded. */
struct gl_tools {
    void *present;
    unsigned generation;
    bool permanent;
    void *library; /* an address inside the one that implements the API */
    void *(*get_proc_address)(const char *name);
    void *(*get_current_context)(void);
    __typeof__(glFlush) *flush;
    __typeof__(glFinish) *finish;
    __typeof__(glGetString) *get_string;
    PFNGLFENCESYNCPROC fence_sync;
    PFNGLCLIENTWAITSYNCPROC client_wait_sync;
    PFNGLDELETESYNCPROC delete_sync;
};

static THREAD_LOCAL struct gl_tools tools;

static void *symbol_beside(const void *address, const char *name)
{
    struct object library;
    return object_at(address, &library) ? object_symbol(&library, name) : NULL;
}

void *gl_function(const char *name)
{
    void *function = symbol_beside(tools.library, name);
    if (!function && tools.get_proc_address)
        function = tools.get_proc_address(name);
    return function ? function : objects_find(name, next.self.index).address;
}

static bool is_permanent(const void *function)
{
    struct object object;
    return object_at(function, &object) && next_is_permanent(&object);
}

static void find_tools(void *present, const struct gl_binding *binding)
{
    tools.present = present;
    tools.generation = objects_generation();
    /* The present function may be an overlay's, which has little else and does not expect us. */
    tools.get_current_context = symbol_beside(present, binding->get_current_context);
    if (!tools.get_current_context)
        tools.get_current_context = objects_find(binding->get_current_context, -1).address;
    tools.library = tools.get_current_context ? (void *)tools.get_current_context : present;
    tools.get_proc_address = symbol_beside(tools.library, binding->get_proc_address);
    tools.flush = gl_function("glFlush");
    tools.finish = gl_function("glFinish");
    tools.get_string = gl_function("glGetString");
    /* A library may answer every name that it does not know with one empty function. */
    if (!tools.get_current_context || (void *)tools.get_string == gl_function("glGetIntegerv"))
        tools.get_string = NULL;
    tools.fence_sync = gl_function("glFenceSync");
    tools.client_wait_sync = gl_function("glClientWaitSync");
    tools.delete_sync = gl_function("glDeleteSync");
    tools.permanent = is_permanent(present) && is_permanent(tools.library);
}

void gl_prepare(struct frame *frame, const struct gl_binding *binding)
{
    if (tools.present != frame->present ||
        (!tools.permanent && tools.generation != objects_generation()))
        find_tools(frame->present, binding);
    /* A library that cannot say is taken to have one. */
    frame->context = tools.get_current_context ? tools.get_current_context() : frame->present;
}

struct gl_version gl_version(void)
{
    const char *text = tools.get_string ? (const char *)tools.get_string(GL_VERSION) : NULL;
    struct ratio number;
    if (!text || !text_read_ratio(text + strcspn(text, "0123456789"), &number))
        return (struct gl_version){0};
    return (struct gl_version){(int)(number.num * 10 / number.den),
                               text_starts_with(text, "OpenGL ES")};
}

bool gl_has_old_extension(const char *name)
{
    const char *names = (const char *)tools.get_string(GL_EXTENSIONS);
    return names && strstr(names, name);
}

/* Fences are core in OpenGL 3.2 and ES 3.0. In an older context they would raise a GL error. */
static bool has_fences(void)
{
    struct gl_version version = gl_version();
    return tools.fence_sync && tools.client_wait_sync && tools.delete_sync &&
           version.tenths >= (version.embedded ? 30 : 32);
}

void gl_flush(struct frame *frame, bool fenced)
{
    if (!frame->context || !tools.flush)
        return;
    if (fenced && has_fences())
        frame->fence = tools.fence_sync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    tools.flush();
}

bool gl_is_drawn(struct frame *frame)
{
    return tools.client_wait_sync(frame->fence, 0, 0) != GL_TIMEOUT_EXPIRED;
}

void gl_drop_fence(struct frame *frame)
{
    tools.delete_sync(frame->fence);
}

void gl_finish(struct frame *frame)
{
    if (frame->context && tools.finish)
        tools.finish();
}

void gl_describe(struct frame *frame, struct log_system *system)
{
    if (!frame->context || !tools.get_string)
        return;
    logrow_set_field(system, LOG_GPU, (const char *)tools.get_string(GL_RENDERER));
    logrow_set_field(system, LOG_DRIVER, (const char *)tools.get_string(GL_VERSION));
}

int gl_swap_interval(int vsync, bool can_tear)
{
    if (vsync == VSYNC_MAILBOX) {
        message(MESSAGE_NOTICE, "OpenGL has no mailbox mode, so vsync is off; that does not tear "
                                "under a compositor");
        return 0;
    }
    if (vsync == VSYNC_ADAPTIVE && !can_tear) {
        message(MESSAGE_NOTICE, "this driver has no adaptive vsync, so vsync is on");
        return 1;
    }
    return vsync;
}
