/* Hooks the GL extensions that a program links to directly.
 *
 * These cannot be exported like the other hooks: engines keep the function's address in a global
 * variable of the same name, and an export would take that variable's place. So the importing
 * object's own pointer to the function is changed instead.
 *
 * The same puts us before an overlay that was preloaded ahead of us. Some call the driver directly,
 * so that no frame would reach our exports. */
#ifndef TICKWARP_SHIM_LINK_IMPORTS_H
#define TICKWARP_SHIM_LINK_IMPORTS_H

/* Goes over the objects loaded since the last call. Keeps errno, and keeps dlerror unless it finds
 * such an import. */
void imports_hook_new(void);

/* The definition in a preload ahead of us, if that is the one in force; or NULL. */
void *overlay_symbol(const char *name);

/* What an import of such a dlsym is changed to. In dlsym_entry.S. */
void *dlsym_before_overlay(void *handle, const char *name);

#endif
