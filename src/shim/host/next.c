#include "shim/host/next.h"

#include <string.h>
#include <sys/auxv.h>

#include "base/clock.h"

struct next next;

struct function {
    const char *name;
    void **slot;
};

#define X(name) {#name, (void **)&next.name},
static const struct function hooked[] = {NEXT_HOOKED(X)};
static const struct function called[] = {NEXT_CALLED(X)};
#undef X
#define X(name) {#name, (void **)&next.old.name},
static const struct function old[] = {NEXT_OLD_FUNCTIONS(X)};
#undef X

static _Atomic bool resolved;
static bool copy_follows;
static bool has_vdso_clock;

static void fill_in(const struct function *functions, size_t count, const struct object *object,
                    void *(*find)(const struct object *object, const char *name))
{
    for (size_t i = 0; i < count; i++) {
        if (!*functions[i].slot)
            *functions[i].slot = find(object, functions[i].name);
    }
}

static void note_glibc(const struct object *object)
{
    bool is_libc = strcmp(object->name, "libc.so.6") == 0;
    if (is_libc) {
        next.glibc_index = object->index;
        next.find_object = object_symbol(object, "_dl_find_object");
        if (!has_vdso_clock)
            clock_source = object_symbol(object, "clock_gettime");
    }
    if (!next.glibc_dlsym && (is_libc || strcmp(object->name, "libdl.so.2") == 0))
        next.glibc_dlsym = object_symbol(object, "dlsym");
}

/* The vDSO's functions do not set errno, so only our own clock reads may use them. */
static void note_vdso(const struct object *object)
{
    void *read_clock = sizeof(void *) == 8 ? object_symbol(object, "__vdso_clock_gettime") : NULL;
    has_vdso_clock = read_clock;
    if (read_clock)
        clock_source = read_clock;
}

static bool resolve_in(const struct object *object, void *data)
{
    bool *past_self = data;
    note_glibc(object);
    if (object_holds(object, &next)) {
        next.self = *object;
        *past_self = true;
    } else if (object->start == getauxval(AT_SYSINFO_EHDR)) {
        note_vdso(object);
    } else if (*past_self) {
        copy_follows |= next.self.name && strcmp(object->name, next.self.name) == 0;
        fill_in(hooked, COUNT_OF(hooked), object, object_symbol);
        fill_in(called, COUNT_OF(called), object, object_symbol);
        fill_in(old, COUNT_OF(old), object, object_old_symbol);
        /* A library that has one version only, as a sanitizer does, answers for the old one too. */
        fill_in(old, COUNT_OF(old), object, object_symbol);
    }
    return false;
}

void next_resolve(void)
{
    if (resolved)
        return;
    objects_each(resolve_in, &(bool){false});
    /* In a program that dlopens us, glibc comes before us. */
    if (!next.clock_gettime)
        objects_each(resolve_in, &(bool){true});
    resolved = true;
}

void *next_dlsym(void)
{
    return resolved ? (void *)next.dlsym : objects_find_early("dlsym");
}

void *next_dlvsym(void)
{
    return resolved ? (void *)next.dlvsym : objects_find_early("dlvsym");
}

static void **slot_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(hooked); i++) {
        if (strcmp(name, hooked[i].name) == 0)
            return hooked[i].slot;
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
