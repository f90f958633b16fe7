/* Finding tickwarp's other files, and putting the shim into LD_PRELOAD. */
#ifndef TICKWARP_CLI_LAUNCH_PRELOAD_H
#define TICKWARP_CLI_LAUNCH_PRELOAD_H

#include <stdbool.h>

#define SHIM_FILE "libtickwarp.so"

/* The full path, as a new string, of a file that lies beside this program or in `directory`
 * relative to it. Returns NULL, having said why, if there is none. */
char *preload_locate(const char *file, const char *directory);

/* Makes one of our libraries the first entry, and its only copy. Returns false, having said why, on
 * failure. */
bool preload_add(const char *file);

/* Where the shim is, as a new string; NULL, having said why, if it is missing. */
char *preload_shim_directory(void);

/* Whether the 32-bit shim is installed beside it. */
bool preload_has_i386(void);

/* Removes what preload_add had to create. */
void preload_clean_up(void);

#endif
