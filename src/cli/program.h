/* Finding a program, and what about it would keep a preload out. */
#ifndef TICKWARP_CLI_PROGRAM_H
#define TICKWARP_CLI_PROGRAM_H

/* The file that execvp would run, as a new string; NULL if there is none. */
char *program_find(const char *name);

/* Why the loader would not preload into it, worded to follow the program's name; or NULL. */
const char *program_obstacle(const char *name);

#endif
