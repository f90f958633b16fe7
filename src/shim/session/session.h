/* What the shim knows about this process and this thread. */
#ifndef TICKWARP_SHIM_SESSION_SESSION_H
#define TICKWARP_SHIM_SESSION_SESSION_H

#include <stdatomic.h>
#include <stdbool.h>

#include "ipc/page_layout.h"
#include "options/variables.h"
#include "shim/host/callers.h"
#include "time/bend.h"
#include "time/stepper.h"

#define EXPORT __attribute__((visibility("default")))
/* The general model may allocate on a thread's first access. */
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
#define CALLER __builtin_return_address(0)
#define UNPACK(...) __VA_ARGS__

struct session {
    _Atomic bool started;
    struct options options; /* as at the start; each window has those in force */
    /* Of those in force, the ones that matter outside a frame. */
    _Atomic bool quiet;
    _Atomic bool verbose;
    _Atomic int vsync;
    _Atomic int vulkan_vsync;
    /* Never NULL: private stand-ins until there is a shared page, or if there cannot be one. */
    struct page *_Atomic page;
    struct timeline *_Atomic timeline;
    char page_name[SHM_NAME_MAX];
};

struct thread {
    int in_driver; /* inside a call that we forward to a driver: real time, and no second frame */
    bool keeps_real_time; /* a driver's or an audio back end's thread, or ours */
    bool uncapping;       /* this thread presents, and its waits and clock reads go to `limiter` */
    struct stepper stepper;
    struct limiter limiter;
};

extern struct session session;
extern THREAD_LOCAL struct thread this_thread;

void session_start(void);

/* Every hook calls this first, since it may run before our constructor. Allocates nothing, waits
 * for nobody and keeps errno; a thread that loses the race to start sees the default options. */
static inline void session_ensure(void)
{
    if (__builtin_expect(!atomic_load_explicit(&session.started, memory_order_acquire), 0))
        session_start();
}

/* For the first frame: gives the process a shared page, if it has none yet. Allocates. */
void session_share(void);

void session_adopt(const struct options *options);

/* These two change the options for a process that is left out, and for one that only the Vulkan
 * layer is in. */
void session_leave_alone(struct options *options);
void session_limit_to_layer(struct options *options);

/* The process is about to end. Safe in a signal handler and after vfork. */
void session_end(void);

/* Whether it is a driver or an audio back end that calls. */
static inline bool caller_is_exempt(const void *caller)
{
    if (this_thread.keeps_real_time)
        return true;
    /* The program's own code runs inside a driver's call as a callback or a signal handler. */
    enum caller_class class = caller_class(caller);
    return class == CALLER_REAL || (class == CALLER_LIBRARY && this_thread.in_driver);
}

/* Whether a time hook has nothing to do but call the function that it stands in for. */
static inline bool time_is_real_for(const void *caller)
{
    session_ensure();
    return (!timeline_is_bent(session.timeline) && !this_thread.uncapping) ||
           caller_is_exempt(caller);
}

/* The same, in the body of the hook itself. */
#define time_is_real() time_is_real_for(CALLER)

#endif
