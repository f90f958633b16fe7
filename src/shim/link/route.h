/* Connects each GL hook to the function that it wraps.
 *
 * There is no single "real" function. libGL, libGLX, a bundled ANGLE and an overlay each have
 * their own, and an overlay may call back into us. So a pointer that the game fetches becomes a
 * thunk, bound to exactly what it would have been given; only a call to our export has to find
 * its target. */
#ifndef TICKWARP_SHIM_LINK_ROUTE_H
#define TICKWARP_SHIM_LINK_ROUTE_H

#include <stdint.h>

#include "shim/session/session.h"

#define HOOK_THUNKS 8

struct hook_state {
    void *_Atomic linked; /* the export's target, once it is known to be there for good */
    void *_Atomic targets[HOOK_THUNKS];
    _Atomic uintptr_t homes[HOOK_THUNKS]; /* where each target's object was loaded, or 0 */
};

struct hook {
    const char *name;
    void *thunks[HOOK_THUNKS];
    struct hook_state *state;
    bool exported;
};

/* Each ends with NULL. */
extern const struct hook *const glx_hooks[];
extern const struct hook *const egl_hooks[];

const struct hook *route_hook_among(const struct hook *const *hooks, const char *name);
const struct hook *route_hook_named(const char *name);

/* What to hand out in place of `target`. Keeps dlerror. */
void *route_wrap(const struct hook *hook, void *target);

/* What `caller` would have been linked to without us, or NULL. Keeps errno. */
void *route_linked(const struct hook *hook, const void *caller);

/* The definition among the libraries that were dlopened together with `caller`, or NULL. */
void *route_in_local_scope(const char *name, const void *caller);

#define HOOK_THUNK(n, type, name, parameters, arguments)                                           \
    static type name##_thunk##n parameters                                                         \
    {                                                                                              \
        return name##_via(name##_state.targets[n], UNPACK arguments);                              \
    }

#define HOOK_PARTS(type, name, parameters, arguments, exported)                                    \
    __attribute__((noinline)) static type name##_via(type(*real) parameters, UNPACK parameters);   \
    static struct hook_state name##_state;                                                         \
    HOOK_THUNK(0, type, name, parameters, arguments)                                               \
    HOOK_THUNK(1, type, name, parameters, arguments)                                               \
    HOOK_THUNK(2, type, name, parameters, arguments)                                               \
    HOOK_THUNK(3, type, name, parameters, arguments)                                               \
    HOOK_THUNK(4, type, name, parameters, arguments)                                               \
    HOOK_THUNK(5, type, name, parameters, arguments)                                               \
    HOOK_THUNK(6, type, name, parameters, arguments)                                               \
    HOOK_THUNK(7, type, name, parameters, arguments)                                               \
    static const struct hook name##_hook = {#name,                                                 \
                                            {name##_thunk0, name##_thunk1, name##_thunk2,          \
                                             name##_thunk3, name##_thunk4, name##_thunk5,          \
                                             name##_thunk6, name##_thunk7},                        \
                                            &name##_state,                                         \
                                            exported};

/* Defines the thunks of `name` and `name_hook`, followed by the body that they all call. The body
 * has the same parameters, and `real`: the function to forward to. See also imports.h. */
#define GL_EXTENSION_HOOK(type, name, parameters, arguments)                                       \
    HOOK_PARTS(type, name, parameters, arguments, false)                                           \
    static type name##_via(type(*real) parameters, UNPACK parameters)

/* The same with an export, through which `real` may be NULL. */
#define GL_HOOK(type, name, parameters, arguments)                                                 \
    HOOK_PARTS(type, name, parameters, arguments, true)                                            \
    EXPORT type name parameters                                                                    \
    {                                                                                              \
        return name##_via(route_linked(&name##_hook, CALLER), UNPACK arguments);                   \
    }                                                                                              \
    static type name##_via(type(*real) parameters, UNPACK parameters)

#endif
