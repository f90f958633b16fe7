/* Looks symbols up in the loaded ELF objects. It does not use the dl functions, because they may
 * allocate, always reset dlerror, and are hooked themselves. */
#pragma once

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

/* Its pointers hold for as long as the object stays loaded. */
struct object {
    int index; /* in load order; the program is 0 */
    const char *path;
    const char *name; /* its soname, or else its file name */
    uintptr_t base;
    uintptr_t start;
    uintptr_t end;
    uintptr_t data_start;
    uintptr_t relro_start; /* the part of its data that is read-only once it is loaded */
    uintptr_t relro_end;
    const ElfW(Dyn) * dynamic;
    const ElfW(Sym) * symbols;
    const ElfW(Versym) * versions;
    const char *strings;
    const uint32_t *gnu_hash;
    const uint32_t *sysv_hash;
};

/* Visits in load order until `visit` returns true, and returns whether it did. */
bool objects_each(bool (*visit)(const struct object *object, void *data), void *data);

/* Changes whenever an object is unloaded, after which addresses found earlier may be stale. */
unsigned objects_generation(void);

/* How many objects have ever been loaded. New ones come last in load order. */
unsigned objects_loads(void);

/* An entry of its dynamic section, as an address or a number; NULL or 0 if there is none. */
const void *object_table(const struct object *object, int tag);
size_t object_number(const struct object *object, int tag);

bool object_at(const void *address, struct object *out);

/* The object that was preloaded, dlopened or run, and brought this one in. May be itself. */
struct object object_root(struct object object);

static inline bool object_holds(const struct object *object, const void *address)
{
    return (uintptr_t)address >= object->start && (uintptr_t)address < object->end;
}

/* The default version of a function that the object defines, or NULL. */
void *object_symbol(const struct object *object, const char *name);

/* The version that it keeps for old programs, or NULL. */
void *object_old_symbol(const struct object *object, const char *name);

bool object_has_variable(const struct object *object, const char *name);

struct definition {
    void *address; /* of the first, or NULL */
    int count;
};

/* The definitions in the objects loaded after number `after`, whatever their scope. */
struct definition objects_find(const char *name, int after);

/* A sanitizer calls dlsym to bind its own strcmp, dl_iterate_phdr and so on, and they crash until
 * it has. So the next two functions call nothing outside this file, and use no
 * instrumented memory. */

/* Returns the first definition after the calling library. It takes no lock, so it is only for the
 * start of a process. */
void *objects_find_early(const char *name);

bool symbol_names_equal(const char *a, const char *b);
