#include "shim/link/imports.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "base/text.h"
#include "shim/host/next.h"
#include "shim/link/route.h"
#include "shim/session/session.h"

#define IMPORTS_MAX 512

#ifdef __LP64__
typedef Elf64_Rela relocation;
#define SYMBOL_OF ELF64_R_SYM
enum {
    TABLE = DT_RELA,
    TABLE_SIZE = DT_RELASZ,
    TABLE_RELATIVE = DT_RELACOUNT
};
#else
typedef Elf32_Rel relocation;
#define SYMBOL_OF ELF32_R_SYM
enum {
    TABLE = DT_REL,
    TABLE_SIZE = DT_RELSZ,
    TABLE_RELATIVE = DT_RELCOUNT
};
#endif

struct import {
    const struct hook *hook; /* NULL for dlsym */
    void **slot;
    bool is_call; /* The slot is in the PLT, and may not be bound yet. */
};

struct survey {
    int first_index;
    bool has_overlay;
    int count;
    struct import imports[IMPORTS_MAX];
};

static bool is_preload_ahead(const struct object *object)
{
    return object->index > 0 && object->index < next.self.index && next_is_preloaded();
}

void *overlay_symbol(const char *name)
{
    struct object object;
    void *first = objects_find(name, 0).address;
    return object_at(first, &object) && is_preload_ahead(&object) ? first : NULL;
}

static bool defines_hooked_function(const struct object *object, bool exported)
{
    for (const struct hook *const *hook = route_hooks; hook != route_hooks_end; hook++) {
        if ((*hook)->exported == exported && object_symbol(object, (*hook)->name))
            return true;
    }
    return false;
}

static bool is_overlay(const struct object *object, void *data)
{
    return is_preload_ahead(object) && strcmp(object->name, next.self.name) != 0 &&
           (defines_hooked_function(object, true) || object_symbol(object, "dlsym"));
}

static void survey_table(struct survey *survey, const struct object *object,
                         const relocation *table, size_t from, size_t size, bool is_call)
{
    for (size_t i = from; table && i < size / sizeof(*table) && survey->count < IMPORTS_MAX; i++) {
        const ElfW(Sym) *symbol = &object->symbols[SYMBOL_OF(table[i].r_info)];
        const char *name = symbol->st_shndx == SHN_UNDEF ? object->strings + symbol->st_name : "";
        const struct hook *hook = route_hook_named(name);
        if ((hook && !hook->exported) ||
            (survey->has_overlay && (hook || strcmp(name, "dlsym") == 0) && overlay_symbol(name)))
            survey->imports[survey->count++] =
                (struct import){hook, (void **)(object->base + table[i].r_offset), is_call};
    }
}

static bool survey_object(const struct object *object, void *data)
{
    struct survey *survey = data;
    if (object->index < survey->first_index || !object->symbols || !object->strings ||
        is_preload_ahead(object) || object->index == next.self.index)
        return false;
    /* What ALSA's plugins pass on to a sound server has been through ALSA's hooks already. */
    if (text_starts_with(object->name, "libasound"))
        return false;
    survey_table(survey, object, object_table(object, DT_JMPREL), 0,
                 object_number(object, DT_PLTRELSZ), true);
    survey_table(survey, object, object_table(object, TABLE), object_number(object, TABLE_RELATIVE),
                 object_number(object, TABLE_SIZE), false);
    return false;
}

static void store(const struct object *object, void **slot, void *value)
{
    uintptr_t page_size = (uintptr_t)getpagesize();
    uintptr_t page = (uintptr_t)slot & -page_size;
    bool is_sealed =
        page >= (object->relro_start & -page_size) && page < (object->relro_end & -page_size);
    if ((uintptr_t)slot < object->data_start ||
        (is_sealed && mprotect((void *)page, page_size, PROT_READ | PROT_WRITE) != 0))
        return;
    *slot = value;
    if (is_sealed)
        mprotect((void *)page, page_size, PROT_READ);
}

static void hook_import(const struct import *import)
{
    /* Opening it waits for another thread to finish loading it, and keeps it loaded. */
    struct object object;
    if (!object_at(import->slot, &object))
        return;
    bool is_permanent = next_is_permanent(&object);
    void *handle = is_permanent ? NULL : next.dlopen(object.path, RTLD_LAZY | RTLD_NOLOAD);
    if (!is_permanent && !handle)
        return;
    const char *name = import->hook ? import->hook->name : "dlsym";
    void *target = next.glibc_dlsym(RTLD_DEFAULT, name);
    if (!target)
        target = route_in_local_scope(name, import->slot);
    if (target && (import->is_call || *import->slot == target))
        store(&object, import->slot,
              import->hook ? route_wrap(import->hook, target) : (void *)dlsym_before_overlay);
    if (handle)
        next.dlclose(handle);
    next.dlerror();
}

static bool provides_extension(const struct object *object, void *data)
{
    return defines_hooked_function(object, false);
}

static bool count_object(const struct object *object, void *count)
{
    *(int *)count = object->index + 1;
    return false;
}

static void replace_in_table(const struct object *library, int table_tag, int size_tag,
                             const char *function, void *hook)
{
    const relocation *table = object_table(library, table_tag);
    size_t count = table ? object_number(library, size_tag) / sizeof(*table) : 0;
    for (size_t i = 0; i < count; i++) {
        const ElfW(Sym) *symbol = &library->symbols[SYMBOL_OF(table[i].r_info)];
        if (symbol->st_shndx == SHN_UNDEF &&
            strcmp(library->strings + symbol->st_name, function) == 0)
            store(library, (void **)(library->base + table[i].r_offset), hook);
    }
}

void imports_replace(const struct object *library, const char *function, void *hook)
{
    replace_in_table(library, DT_JMPREL, DT_PLTRELSZ, function, hook);
    replace_in_table(library, TABLE, TABLE_SIZE, function, hook);
}

void imports_replace_pointer(const struct object *library, const void *function, void *hook)
{
    void **slot = (void **)((library->relro_start + sizeof(*slot) - 1) & -sizeof(*slot));
    for (; (uintptr_t)(slot + 1) <= library->relro_end; slot++) {
        if (*slot == function)
            store(library, slot, hook);
    }
}

static struct imports_watch *watches;

void imports_watch(struct imports_watch *list)
{
    watches = list;
}

struct sighting {
    struct imports_watch *watch;
    struct object library;
};

static bool is_watched(const struct object *object, void *data)
{
    for (struct imports_watch *watch = watches; watch && watch->name; watch++) {
        if (watch->found && strcmp(object->name, watch->name) == 0) {
            *(struct sighting *)data = (struct sighting){watch, *object};
            return true;
        }
    }
    return false;
}

static void report_watched(void)
{
    struct sighting sighting;
    while (objects_each(is_watched, &sighting)) {
        /* As in hook_import, this waits for the library to finish loading. */
        void *handle = next.dlopen(sighting.library.path, RTLD_LAZY | RTLD_NOLOAD);
        if (handle) {
            sighting.watch->found(&sighting.library);
            next.dlclose(handle);
        }
        sighting.watch->found = NULL;
        next.dlerror();
    }
}

void imports_hook_new(void)
{
    static _Atomic unsigned loads_seen;
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    unsigned loads = objects_loads();
    if (loads == loads_seen || session.options.disable || atomic_flag_test_and_set(&busy))
        return;
    int saved_errno = errno;
    unsigned new_loads = loads - atomic_exchange(&loads_seen, loads);
    bool has_overlay = next.self.index > 1 && objects_each(is_overlay, NULL);
    if (has_overlay || session_hooks_sound() || objects_each(provides_extension, NULL)) {
        static struct survey survey;
        survey = (struct survey){.has_overlay = has_overlay};
        objects_each(count_object, &survey.first_index);
        survey.first_index -= (int)(new_loads + objects_loads() - loads);
        objects_each(survey_object, &survey);
        for (int i = 0; i < survey.count; i++)
            hook_import(&survey.imports[i]);
    }
    report_watched();
    errno = saved_errno;
    atomic_flag_clear(&busy);
}
