/* What has been read from one log file. */
#ifndef TICKWARP_CLI_LOGS_LOG_H
#define TICKWARP_CLI_LOGS_LOG_H

#include "analysis/frames/frames.h"
#include "cli/logs/layout.h"

#define LOG_RUNS_MAX 1000
#define CHANGES_MAX 1000
#define RUN_NAME_MAX 96

/* tickwarp's cap and speed, from this frame on. */
struct change {
    size_t frame;
    double at_s;
    double cap;
    double speed;
};

enum {
    IDENTITY_PROGRAM,
    IDENTITY_PID,
    IDENTITY_SWAP_CHAIN,
    IDENTITY_COUNT,
};

struct log_run {
    enum tool tool;
    struct frames frames;
    enum coverage coverage;
    char identity[IDENTITY_COUNT][RUN_NAME_MAX]; /* PresentMon's; or empty */
    double pid;                                  /* as a number, or NAN */
    struct change *changes;                      /* the first is the start */
    size_t change_count;                         /* of the first CHANGES_MAX */
    bool has_more_changes;
    bool is_from_rates; /* the log has no frame times, only their inverses */
    bool is_untimed;    /* its clock is missing, or of no use */
    bool disagrees;     /* its fps are not the inverses of its frame times */

    /* While it is read. */
    size_t room;
    uint32_t key;
    long first_line;
    double unit_ms;
    double clock; /* the last row's, in its column's unit */
    size_t clock_faults;
    struct change last;
    int votes[3]; /* fps times frame time was near a thousand, near a million, or neither */
};

/* All zero is empty. */
struct log {
    struct log_run *runs;
    size_t run_count;
    size_t unreadable;
    long unreadable_line; /* the first, and what was wrong with it */
    char *unreadable_why;
    size_t idle; /* rows that are sound, but from a moment with no frame */
    long idle_line;
    size_t title_lines; /* above a column with no header, where they could be bad rows */
    long cut_line;      /* 0, or a last row that was left out */
};

/* `unit_ms` is that of frame times whose column does not say, or 0 to find out. Returns NULL, with
 * at least one run of at least one frame; or a complaint, as a new string that starts with `name`.
 * log_free follows in both cases. */
char *log_read(struct log *log, FILE *file, const char *name, double unit_ms);
void log_free(struct log *log);

#endif
