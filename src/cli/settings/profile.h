/* Reads tickwarp.ini into entries, one for each line that is neither blank nor a comment. */
#pragma once

#include <sys/stat.h>

#include "options/variables.h"

#define PROFILE_SIZE_MAX (1 << 20)

enum entry_kind {
    ENTRY_SECTION,
    ENTRY_SETTING,
    ENTRY_WARNING, /* something that does not stop a game, such as an unknown key */
    ENTRY_BAD,     /* an option with a bad value */
    ENTRY_BROKEN,  /* neither a key nor a section, which puts the lines after it in doubt */
};

struct entry {
    enum entry_kind kind;
    int line;
    const char *section; /* "" before the first */
    const struct option_spec *spec;
    char *text; /* a section's name, a setting's value (empty for the default), or a complaint */
    /* These are offsets in the file: of the value with its quotes, and of the line's end. */
    size_t value_from;
    size_t value_to;
    size_t line_end;
    bool is_bare; /* a switch with no '=' */
};

/* A profile that is all zero is empty. */
struct profile {
    char *text;
    size_t size;
    struct entry *entries;
    size_t count;
};

/* Returns the path of the user's profile as a new string, or NULL if there is no home directory. */
char *profile_path(void);

/* Returns the status of the file, or all zero if there is none. */
struct stat profile_stat(const char *path);

/* Returns NULL, or why the file cannot be read, as a new string. A missing file counts as an empty
 * one. */
char *profile_load(struct profile *profile, const char *path);

/* Parses `text`, which must come from malloc. profile_free frees it. */
void profile_parse(struct profile *profile, char *text);

void profile_free(struct profile *profile);
