#include "shim/host/next.h"

#include <stddef.h>
#include <string.h>
#include <sys/auxv.h>

#include "base/clock.h"

struct next next;

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
#define X(name) {#name, offsetof(struct next, name)},
    NEXT_FUNCTIONS(X)
#undef X
};

static _Atomic bool resolved;
static bool copy_follows;
static bool has_vdso_clock;
static __typeof__(clock_gettime) *glibc_clock;

static void **slot_of(size_t function)
{
    return (void **)((char *)&next + functions[function].offset);
}

static bool resolve_in(const struct object *object, void *data)
{
    bool *past_self = data;
    if (strcmp(object->name, "libc.so.6") == 0) {
        next.glibc_index = object->index;
        next.find_object = object_symbol(object, "_dl_find_object");
        glibc_clock = object_symbol(object, "clock_gettime");
        if (!has_vdso_clock)
            clock_source = glibc_clock;
    }
    /* The vDSO's functions do not set errno, so only our own reads may use them. */
    if (object->start == getauxval(AT_SYSINFO_EHDR)) {
        void *fast = sizeof(void *) == 8 ? object_symbol(object, "__vdso_clock_gettime") : NULL;
        has_vdso_clock = fast;
        if (fast)
            clock_source = fast;
        return false;
    }
    if (strcmp(object->name, "libc.so.6") == 0 || strcmp(object->name, "libdl.so.2") == 0) {
        if (!next.glibc_dlsym)
            next.glibc_dlsym = object_symbol(object, "dlsym");
    }
    if (object_holds(object, &next)) {
        next.self = *object;
        *past_self = true;
        return false;
    }
    if (!*past_self)
        return false;

    copy_follows |= strcmp(object->name, next.self.name) == 0;
#define X(name)                                                                                    \
    next.old.name =                                                                                \
        next.old.name ? next.old.name : (__typeof__(name) *)object_old_symbol(object, #name);
    NEXT_OLD_FUNCTIONS(X)
#undef X
    bool complete = next.glibc_index && next.glibc_dlsym;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!*slot_of(i))
            *slot_of(i) = object_symbol(object, functions[i].name);
        complete = complete && *slot_of(i);
    }
    return complete;
}

void next_resolve(void)
{
    if (resolved)
        return;
    objects_each(resolve_in, &(bool){false});
    /* A program that dlopens us has glibc ahead of us. */
    if (!next.clock_gettime)
        objects_each(resolve_in, &(bool){true});
    next.bare_clock = next.clock_gettime == glibc_clock ? clock_source : next.clock_gettime;
    resolved = true;
}

void next_resolve_again(void)
{
    resolved = false;
    next_resolve();
}

static void **slot_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (name[0] == functions[i].name[0] && strcmp(name, functions[i].name) == 0)
            return slot_of(i);
    }
    return NULL;
}

bool next_is_hooked(const char *name)
{
    return slot_named(name);
}

void *next_hook_for(const char *name, const void *function)
{
    void **slot = slot_named(name);
    return slot && *slot == function ? object_symbol(&next.self, name) : NULL;
}

bool next_is_permanent(const struct object *object)
{
    /* The program and the preloads come before glibc; anything that is dlopened comes after. */
    return object_root(*object).index < next.glibc_index;
}

bool next_is_another_copy(void)
{
    /* The Vulkan loader may open a second one, which hands over to the preloaded one. */
    return next_is_preloaded()
               ? copy_follows
               : !object_holds(&next.self, objects_find("tickwarp_negotiate_layer", -1).address);
}
