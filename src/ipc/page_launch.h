/* What the shared page records about a launch. The launcher makes its closing line from this. */
#pragma once

#include "ipc/page.h"

/* Whether a launcher runs beside the game. */
bool page_has_launcher(const struct page *page);
void page_set_has_launcher(struct page *page, bool has_launcher);

/* Records the names by which the launcher looked the game up in the profile. */
void page_note_names(struct page *page, const char *program, const char *app_id);

/* Records that a second launcher, inside this launch, has taken the game over. */
void page_note_relaunch(struct page *page);

/* Records that the shim has loaded into this process, and whether `only` and `except` chose it. */
void page_note_process(struct page *page, bool is_chosen);

/* Records that this process is about to run another program. page_note_process clears the record
 * if the shim loads there, so a record that remains names a program that escaped the shim. Both of
 * these are safe after vfork. */
void page_note_exec(struct page *page, const char *path, bool keeps_preload);
void page_forget_exec(struct page *page);

void page_note_log(struct page *page, const char *path);
void page_note_dropped_rows(struct page *page, uint64_t rows);

/* Returns true the first time that any process of the launch passes this text. */
bool page_first_mention(struct page *page, const char *text);

struct escaped_program {
    bool keeps_preload; /* LD_PRELOAD still named the shim. */
    char path[PAGE_EXEC_PATH_MAX];
};

/* A copy of all those records. Its strings are terminated, and hold no control characters. */
struct launch_record {
    bool was_relaunched;
    unsigned processes;
    unsigned chosen_processes;
    unsigned logs;
    uint64_t rows_dropped;
    char first_log[PAGE_PATH_MAX];
    char program[PAGE_NAME_MAX];
    char app_id[PAGE_APP_ID_MAX];
    int escaped_count;
    struct escaped_program escaped[PAGE_EXECS]; /* The latest comes first. */
};

struct launch_record page_launch_record(const struct page *page);
