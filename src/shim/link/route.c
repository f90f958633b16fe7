#include "shim/link/route.h"

#include <errno.h>
#include <string.h>

#include "shim/host/next.h"
#include "shim/session/message.h"
#include "shim/session/setup.h"

/* A recent answer of route_linked. It holds for the same caller, until some library is unloaded. */
struct link {
    const struct hook *hook;
    const void *caller;
    void *target;
    unsigned generation;
};

static THREAD_LOCAL struct link recent_links[2];

static const struct hook *find_hook(const struct hook *const *hook, const struct hook *const *end,
                                    const char *name)
{
    for (; hook != end; hook++) {
        if (symbol_names_equal((*hook)->name, name))
            return *hook;
    }
    return NULL;
}

const struct hook *route_hook_named(const char *name)
{
    const struct hook *hook = find_hook(route_hooks, route_hooks_end, name);
    if (!hook && session_hooks_sound())
        hook = find_hook(route_sound_hooks, route_sound_hooks_end, name);
    return hook;
}

static uintptr_t home_of(const void *address)
{
    struct object object;
    return object_at(address, &object) ? object.start : 0;
}

static int claim_thunk(struct hook_state *state, void *target)
{
    for (int i = 0; i < HOOK_THUNKS; i++) {
        void *bound = NULL;
        if (atomic_compare_exchange_strong(&state->targets[i], &bound, target) || bound == target)
            return i;
    }
    for (int i = 0; i < HOOK_THUNKS; i++) {
        void *bound = state->targets[i];
        bool unloaded = state->homes[i] && state->homes[i] != home_of(bound);
        if (unloaded && atomic_compare_exchange_strong(&state->targets[i], &bound, target))
            return i;
    }
    return -1;
}

void *route_wrap(const struct hook *hook, void *target)
{
    if (!target || session.options.disable || object_holds(&next.self, target))
        return target;
    struct object owner;
    if (object_at(target, &owner) && object_has_variable(&owner, hook->name))
        return target;
    int thunk = claim_thunk(hook->state, target);
    if (thunk < 0) {
        message(MESSAGE_ERROR, "too many libraries provide %s; the last is not hooked", hook->name);
        return target;
    }
    if (atomic_exchange(&hook->state->homes[thunk], home_of(target)) == 0)
        message(MESSAGE_DETAIL, "%s is fetched at run time", hook->name);
    return hook->thunks[thunk];
}

void *route_in_local_scope(const char *name, const void *caller)
{
    struct object object;
    if (!object_at(caller, &object))
        return NULL;
    object = object_root(object);
    void *handle =
        object.index > next.glibc_index ? next.dlopen(object.path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!handle)
        return NULL;
    void *found = next.glibc_dlsym(handle, name);
    next.dlclose(handle);
    return found;
}

/* Only the loader knows which of several libraries are in the caller's scope. Asking it costs the
 * game a pending dlerror, so this is the last resort. */
static void *choose_by_scope(const char *name, const void *caller, void *fallback)
{
    int saved_errno = errno;
    void *found = next.glibc_dlsym(RTLD_NEXT, name);
    if (!found)
        found = route_in_local_scope(name, caller);
    next.dlerror();
    errno = saved_errno;
    return found ? found : fallback;
}

void *route_linked(const struct hook *hook, const void *caller)
{
    void *target = hook->state->linked;
    if (target)
        return target;
    session_ensure();
    unsigned generation = objects_generation();
    for (size_t i = 0; i < COUNT_OF(recent_links); i++) {
        const struct link *link = &recent_links[i];
        if (link->hook == hook && link->caller == caller && link->generation == generation)
            return link->target;
    }

    struct definition first = objects_find(hook->name, next.self.index);
    if (!first.address)
        return NULL;
    struct object provider;
    if (object_at(first.address, &provider) && next_is_permanent(&provider)) {
        hook->state->linked = first.address;
        return first.address;
    }
    target = first.count == 1 ? first.address : choose_by_scope(hook->name, caller, first.address);
    recent_links[1] = recent_links[0];
    recent_links[0] = (struct link){hook, caller, target, generation};
    return target;
}
