/* Hooks for the functions of libraries other than glibc, such as glXSwapBuffers.
 *
 * Such a function has no single real definition. libGL, libGLX, a bundled ANGLE and an overlay each
 * have their own, and an overlay may call back into us. So when the game fetches a pointer to one,
 * it gets a thunk that is bound to exactly the function that it would have been given. Only a call
 * to our export has to search for its target.
 *
 * Define a hook with ROUTED_HOOK or UNEXPORTED_HOOK. dlsym and link/imports.h then know of it. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "shim/host/hook.h"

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

/* The linker gathers a pointer to every hook in one section, and marks its ends with
 * these symbols. */
#define HOOK_LIST(name) __attribute__((section("tickwarp_" #name), used))
extern const struct hook *const route_hooks[] __asm__("__start_tickwarp_hooks");
extern const struct hook *const route_hooks_end[] __asm__("__stop_tickwarp_hooks");
extern const struct hook *const route_sound_hooks[] __asm__("__start_tickwarp_sound_hooks");
extern const struct hook *const route_sound_hooks_end[] __asm__("__stop_tickwarp_sound_hooks");

/* Returns NULL if there is no such hook. It calls no library function: see objects_find_early. */
const struct hook *route_hook_named(const char *name);

/* Returns the pointer to hand out in place of `target`. It keeps dlerror. */
void *route_wrap(const struct hook *hook, void *target);

/* Returns what `caller` would have been linked to without us, or NULL. It keeps errno. */
void *route_linked(const struct hook *hook, const void *caller);

/* Returns the definition among the libraries that were dlopened together with `caller`, or NULL. */
void *route_in_local_scope(const char *name, const void *caller);

#define HOOK_THUNK(n, type, name, parameters, arguments)                                           \
    static type name##_thunk##n parameters                                                         \
    {                                                                                              \
        return name##_via(name##_state.targets[n], UNPACK arguments);                              \
    }

#define HOOK_PARTS(type, name, parameters, arguments, exported, list)                              \
    static type name##_via(type(*real) parameters, UNPACK parameters);                             \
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
                                            exported};                                             \
    HOOK_LIST(list) static const struct hook *const name##_listed = &name##_hook;

/* Defines a hook that the shim does not export. The body follows the macro. It has the function's
 * own parameters, and `real`, which is the function to pass the call on to. */
#define UNEXPORTED_HOOK(type, name, parameters, arguments)                                         \
    HOOK_PARTS(type, name, parameters, arguments, false, hooks)                                    \
    static type name##_via(type(*real) parameters, UNPACK parameters)

/* Defines an unexported hook that exists only if the process started with `audio` not `real`. */
#define SOUND_HOOK(type, name, parameters, arguments)                                              \
    HOOK_PARTS(type, name, parameters, arguments, false, sound_hooks)                              \
    static type name##_via(type(*real) parameters, UNPACK parameters)

/* Defines a hook that the shim also exports. `real` is NULL if no library has the function. */
#define ROUTED_HOOK(type, name, parameters, arguments)                                             \
    HOOK_PARTS(type, name, parameters, arguments, true, hooks)                                     \
    EXPORT type name parameters                                                                    \
    {                                                                                              \
        return name##_via(route_linked(&name##_hook, CALLER), UNPACK arguments);                   \
    }                                                                                              \
    static type name##_via(type(*real) parameters, UNPACK parameters)
