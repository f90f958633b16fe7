/* Looks into a program's file for anything that would keep a preload out. */
#pragma once

#include <stdbool.h>

struct executable_format {
    int bits;     /* 0 if it is not ELF */
    bool is_ours; /* It is for the same processor as this command. */
    bool is_i386;
    bool is_static;
    bool is_cut; /* The file ends inside its headers. */
    bool lacks_loader;
    bool is_script;
    bool is_windows;
};

struct executable_format executable_format(const char *path);

/* Returns why the loader would not preload into a program, or NULL. The words are meant to follow
 * the program's name. */
const char *executable_obstacle(const char *name);
