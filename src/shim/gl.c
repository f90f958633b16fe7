#include "shim/gl.h"

#include <GL/gl.h>
#include <string.h>

#include "shim/message.h"
#include "shim/next.h"
#include "shim/session.h"

/* Valid for one present function, until some library is unloaded. */
struct gl_tools {
    void *present;
    unsigned generation;
    bool permanent;
    void *(*get_proc_address)(const char *name);
    void *(*get_current_context)(void);
    __typeof__(glFlush) *flush;
    __typeof__(glFinish) *finish;
};

static THREAD_LOCAL struct gl_tools tools;

static void *beside_present(const struct frame *frame, const char *name)
{
    struct object library;
    return object_at(frame->present, &library) ? object_symbol(&library, name) : NULL;
}

/* The present function may be an overlay's, which has little else. */
static void *exported(const struct frame *frame, const char *name)
{
    void *function = beside_present(frame, name);
    return function ? function : objects_find(name, next.self.index).address;
}

void *gl_function(const struct frame *frame, const char *name)
{
    void *function = beside_present(frame, name);
    if (!function && tools.get_proc_address)
        function = tools.get_proc_address(name);
    return function ? function : exported(frame, name);
}

static bool is_permanent(const void *function)
{
    struct object object;
    return object_at(function, &object) && object.index < next.glibc_index;
}

void gl_prepare(struct frame *frame, const struct gl_binding *binding)
{
    if (tools.present != frame->present ||
        (!tools.permanent && tools.generation != objects_generation())) {
        tools.present = frame->present;
        tools.generation = objects_generation();
        tools.get_proc_address = exported(frame, binding->get_proc_address);
        tools.get_current_context = exported(frame, binding->get_current_context);
        tools.flush = gl_function(frame, "glFlush");
        tools.finish = gl_function(frame, "glFinish");
        tools.permanent = is_permanent(tools.present) && is_permanent(tools.get_current_context);
    }
    /* A library that cannot say is taken to have one. */
    frame->context = tools.get_current_context ? tools.get_current_context() : frame->present;
}

void gl_flush(struct frame *frame)
{
    if (frame->context && tools.flush)
        tools.flush();
}

void gl_finish(struct frame *frame)
{
    if (frame->context && tools.finish)
        tools.finish();
}

void gl_describe(struct frame *frame, struct log_system *system)
{
    __typeof__(glGetString) *get_string = gl_function(frame, "glGetString");
    if (!frame->context || !tools.get_current_context || !get_string)
        return;
    logrow_set_field(system, LOG_GPU, (const char *)get_string(GL_RENDERER));
    logrow_set_field(system, LOG_DRIVER, (const char *)get_string(GL_VERSION));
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
