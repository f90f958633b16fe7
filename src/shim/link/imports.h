/* Applies the hooks that the shim does not export to programs that link to those functions
 * directly.
 *
 * A GL extension cannot be exported like the other hooks. Engines keep its address in a global
 * variable of the same name, and an export would take that variable's place. So we change the
 * pointer to the function in each object that imports it.
 *
 * The same method puts us before an overlay that was preloaded ahead of us. Some overlays call the
 * driver directly, so that no frame would reach our exports. */
#pragma once

#include "base/objects.h"

/* Goes over the objects loaded since the last call. It keeps errno, and keeps dlerror unless it
 * finds such an import. */
void imports_hook_new(void);

struct imports_watch {
    const char *name;
    void (*found)(const struct object *library); /* It is set to NULL when it has been called. */
};

/* Has imports_hook_new call each function once, when the library of that name has been loaded. The
 * list ends with a NULL name. There can be one list, and only a constructor may give it. */
void imports_watch(struct imports_watch *list);

/* Sends one library's calls of a function that it imports to `hook`. */
void imports_replace(const struct object *library, const char *function, void *hook);

/* Changes every pointer to `function` in a library's constant data to `hook`. */
void imports_replace_pointer(const struct object *library, const void *function, void *hook);

/* Returns the definition in a preload ahead of us if that is the one in force, or else NULL. */
void *overlay_symbol(const char *name);

/* An import of an overlay's dlsym is changed to this function, which is in dlsym_entry.S. */
void *dlsym_before_overlay(void *handle, const char *name);
