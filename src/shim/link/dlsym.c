/* Decides what dlsym and dlvsym answer. Names that we do not hook go on to the next dlsym as if
 * the caller had called it. See dlsym_entry.S. */
#include <errno.h>

#include "shim/host/next.h"
#include "shim/link/imports.h"
#include "shim/link/route.h"
#include "shim/session/session.h"
#include "shim/session/setup.h"

struct lookup {
    void *handle;
    const char *name;
    const char *version; /* dlvsym only */
};

void *dlsym_route(struct lookup *lookup, const void *caller);
void *dlvsym_route(struct lookup *lookup, const void *caller);
void *dlsym_before_overlay_route(struct lookup *lookup, const void *caller);

/* A route returns the function to jump to. To give an answer of its own, it puts that answer in the
 * first argument and returns this function. */
static void *identity(void *value)
{
    return value;
}

static void *answer(struct lookup *lookup, void *result)
{
    lookup->handle = result;
    return identity;
}

static void *answer_found(struct lookup *lookup, void *result)
{
    next.dlerror(); /* An error from our own lookups is not the caller's. */
    return answer(lookup, result);
}

/* Makes a lookup that fails, so that the caller finds a real error in dlerror. */
static void *answer_missing(struct lookup *lookup)
{
    return answer(lookup, next.glibc_dlsym(RTLD_NEXT, lookup->name));
}

static bool is_ahead_of_us(const void *caller, struct object *object)
{
    return object_at(caller, object) && object->index < next.self.index;
}

static bool is_ours_first(const char *name, int after)
{
    return object_holds(&next.self, objects_find(name, after).address);
}

static bool is_in_global_scope(const char *name)
{
    return next.glibc_dlsym(RTLD_NEXT, name);
}

/* We export names such as glXSwapBuffers whether or not their library is loaded. A search that
 * would end at our export is told what it would have found without us. */
static void *route_hooked(struct lookup *lookup, const struct hook *hook, const void *caller)
{
    struct object object;
    if (lookup->handle == RTLD_NEXT) {
        bool only_we_define_it = is_ahead_of_us(caller, &object) &&
                                 is_ours_first(hook->name, object.index) &&
                                 !is_in_global_scope(hook->name);
        return only_we_define_it ? answer_missing(lookup) : (void *)next.dlsym;
    }
    if (lookup->handle == RTLD_DEFAULT && !hook->exported) {
        void *found = next.dlsym(RTLD_DEFAULT, hook->name);
        if (!found)
            found = route_in_local_scope(hook->name, caller);
        return found ? answer_found(lookup, route_wrap(hook, found)) : answer_missing(lookup);
    }
    if (lookup->handle == RTLD_DEFAULT) {
        if (!is_ours_first(hook->name, -1) || is_in_global_scope(hook->name))
            return next.dlsym;
        void *local = route_in_local_scope(hook->name, caller);
        return local ? answer_found(lookup, route_wrap(hook, local)) : answer_missing(lookup);
    }
    void *found = next.dlsym(lookup->handle, lookup->name);
    if (!found)
        return answer(lookup, NULL);
    /* The program's handle leads to our export; so may an overlay, or a GL library's own table. */
    if (found == object_symbol(&next.self, hook->name) && !is_in_global_scope(hook->name) &&
        next.glibc_dlsym(lookup->handle, lookup->name) == found)
        return answer_missing(lookup);
    return answer_found(lookup, route_wrap(hook, found));
}

/* A clock or a wait fetched from glibc's handle would otherwise get around the preload. */
static void *route_glibc(struct lookup *lookup)
{
    if (session.options.disable || !next_is_hooked(lookup->name))
        return next.dlsym;
    void *found = next.dlsym(lookup->handle, lookup->name);
    void *hook = next_hook_for(lookup->name, found);
    return answer(lookup, hook ? hook : found);
}

void *dlsym_route(struct lookup *lookup, const void *caller)
{
    bool has_handle = lookup->handle != RTLD_NEXT && lookup->handle != RTLD_DEFAULT;
    const struct hook *hook = lookup->name ? route_hook_named(lookup->name) : NULL;
    /* A sanitizer's first lookups must leave here, before any library function has been called. */
    if (!lookup->name || (!hook && !has_handle))
        return next_dlsym();

    session_ensure();
    int saved_errno = errno;
    /* The program may be about to call a library that it has just opened. */
    if (has_handle)
        imports_hook_new();
    void *target = hook ? route_hooked(lookup, hook, caller) : route_glibc(lookup);
    errno = saved_errno;
    return target;
}

void *dlsym_before_overlay_route(struct lookup *lookup, const void *caller)
{
    static void *_Atomic found;
    if (!found)
        found = overlay_symbol("dlsym");
    __typeof__(dlsym) *overlays = found;
    if (!overlays)
        overlays = next.dlsym;
    if (!lookup->name || lookup->handle == RTLD_NEXT)
        return overlays;
    imports_hook_new();
    const struct hook *hook = route_hook_named(lookup->name);
    return hook ? answer(lookup, route_wrap(hook, overlays(lookup->handle, lookup->name)))
                : (void *)overlays;
}

/* Overlays look for the real dlsym with dlvsym, which passes over ours because it has no version.
 * An overlay that is ahead of us gets ours anyway, or the frames of its game would never
 * reach us. */
void *dlvsym_route(struct lookup *lookup, const void *caller)
{
    struct object object;
    if (!lookup->name || !symbol_names_equal(lookup->name, "dlsym"))
        return next_dlvsym();
    session_ensure();
    if (session.options.disable || !is_ahead_of_us(caller, &object))
        return next.dlvsym;
    void *found = next.dlvsym(lookup->handle, lookup->name, lookup->version);
    return answer(lookup, found ? object_symbol(&next.self, "dlsym") : NULL);
}
