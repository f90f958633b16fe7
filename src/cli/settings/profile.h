/* The text of tickwarp.ini, read into entries. */
#ifndef TICKWARP_CLI_SETTINGS_PROFILE_H
#define TICKWARP_CLI_SETTINGS_PROFILE_H

#include <sys/stat.h>

#include "options/variables.h"

#define PROFILE_SIZE_MAX (1 << 20)

enum entry_kind {
    ENTRY_SECTION,
    ENTRY_SETTING,
    ENTRY_UNKNOWN, /* a key that is no option */
    ENTRY_BAD,     /* an option with a bad value */
    ENTRY_BROKEN,  /* neither a key nor a section, so what follows is in doubt too */
};

struct entry {
    enum entry_kind kind;
    int line;
    const char *section; /* "" before the first */
    const struct option_spec *spec;
    char *text; /* a section's name, a setting's value (empty for the default), or a complaint */
    /* Offsets in the file: of a value with its quotes, and of the line's end. */
    size_t value_from;
    size_t value_to;
    size_t line_end;
    bool is_bare; /* a switch with no '=' */
};

/* All zero is an empty one. */
struct profile {
    char *text;
    size_t size;
    struct entry *entries;
    size_t count;
};

/* Where the user's is, as a new string; NULL if there is no home. */
char *profile_path(void);

/* Returns the status of the file, or all zero if there is none. */
struct stat profile_stat(const char *path);

/* A missing file is an empty one. Returns NULL, or a complaint as a new string. */
char *profile_load(struct profile *profile, const char *path);

/* Takes over `text`, which is terminated and holds no other zero byte. */
void profile_parse(struct profile *profile, char *text);

void profile_free(struct profile *profile);

#endif
