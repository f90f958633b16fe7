/* Reads the flags of a subcommand, by a table. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct arg {
    const char *name;    /* NULL ends the table. */
    const char *accepts; /* NULL if the flag takes no value */
    bool (*take)(void *field, const char *value);
    size_t offset; /* of that field in the command's settings */
};

struct command {
    const char *name;
    const char *help; /* --help and -h print this, and end the process. */
    const struct arg *args;
};

/* Takes flags up to the first word that is not one, or up to and including "--", and returns the
 * words that are left. Returns NULL, having said why, if a flag is unknown or bad. */
char **args_take(const struct command *command, char **words, void *settings);

/* Takes flags from anywhere among the words, and returns the others as args_take does. */
char **args_gather(const struct command *command, char **words, void *settings);

/* Does the same, but leaves flags that are not in the table among the other words. */
char **args_gather_known(const struct command *command, char **words, void *settings);

/* Takes words that must all be flags. Returns false, having said why, if they are not. */
bool args_take_all(const struct command *command, char **words, void *settings);

/* Returns the name that is fewer edits away from the word, and `name` in a tie. */
const char *args_nearer(const char *word, size_t length, const char *name, const char *other);

bool args_is_help(const char *word);
bool args_read_number(double *out, const char *text, double low, double high);

/* These fill in a bool, a pid_t, and the path of a file that can be written. */
bool arg_switch(void *field, const char *unused);
bool arg_pid(void *field, const char *text);
bool arg_output(void *field, const char *path);

#define ARG_PID "the id of a process", arg_pid
#define ARG_OUTPUT "a file that can be written, in a directory that exists", arg_output
