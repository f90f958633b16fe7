/* Finds tickwarp's other files, and puts its libraries into LD_PRELOAD. */
#pragma once

#include <stdbool.h>

#define SHIM_FILE "libtickwarp.so"

/* Returns the full path, as a new string, of a file that lies beside this program or in `directory`
 * relative to it. Returns NULL, having said why, if there is none. */
char *preload_locate(const char *file, const char *directory);

/* Puts one of tickwarp's libraries first in LD_PRELOAD, and removes any other copy of it. It also
 * tells AddressSanitizer to accept that. Returns false, having said why, on failure. */
bool preload_add(const char *file);

/* Returns the shim's directory as a new string, or NULL, having said why, if the shim is
 * missing. */
char *preload_shim_directory(void);

/* Whether the 32-bit shim is installed too. */
bool preload_has_i386(void);

/* Removes the links that preload_add had to create. */
void preload_clean_up(void);
