/* Hooks the GL extensions that a program links to directly.
 *
 * These cannot be exported like the other hooks: engines keep the function's address in a global
 * variable of the same name, and an export would take that variable's place. So the importing
 * object's own pointer to the function is changed instead. */
#ifndef TICKWARP_SHIM_IMPORTS_H
#define TICKWARP_SHIM_IMPORTS_H

/* Goes over the objects loaded since the last call. Keeps errno, and keeps dlerror unless it finds
 * such an import. */
void imports_hook_new(void);

#endif
