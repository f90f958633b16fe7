/* Finding a program, and what about it would keep a preload out. */
#ifndef TICKWARP_CLI_LAUNCH_EXECUTABLE_H
#define TICKWARP_CLI_LAUNCH_EXECUTABLE_H

#include <stdbool.h>

struct executable_format {
    int bits;     /* 0 if it is not ELF */
    bool is_ours; /* for the same processor as this command */
    bool is_i386;
    bool is_static;
    bool is_cut; /* it ends inside its headers */
    bool lacks_loader;
    bool is_script;
    bool is_windows;
};

struct executable_format executable_format(const char *path);

/* Why the loader would not preload into it, worded to follow the program's name; or NULL. */
const char *executable_obstacle(const char *name);

#endif
