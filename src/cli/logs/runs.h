/* A run is the frames of one window, program or session in a log. It is built row by row. */
#pragma once

#include "analysis/frames/frames.h"
#include "cli/logs/layout.h"

#define SETTINGS_MAX 1000
#define SOURCE_TEXT_MAX 96

/* The cap and speed that tickwarp had in force from one frame on. */
struct run_setting {
    size_t first_frame;
    double from_s;
    double cap;
    double speed;
};

/* What drew a run's frames, as far as the log says. Each part is text, and may be empty. */
enum source_part {
    SOURCE_PROGRAM,
    SOURCE_PID,
    SOURCE_SWAP_CHAIN,
    SOURCE_PARTS,
};

/* Rows that were left out for one kind of reason. */
struct skipped_rows {
    size_t count;
    long first_line;
};

/* Returns whether the row is the first. */
bool skipped_rows_add(struct skipped_rows *skipped, long line);

struct log_run {
    enum tool tool;
    char source[SOURCE_PARTS][SOURCE_TEXT_MAX];
    double window;
    long first_line;
    struct frames frames;
    struct run_setting *settings;
    size_t setting_count;
    bool has_more_settings;       /* than SETTINGS_MAX */
    bool has_partial_first_frame; /* it began when the game first called the swap */
    bool has_only_rates;          /* the frame times were worked out from an fps column */

    /* Set by timing_settle. */
    enum coverage coverage;
    struct skipped_rows contradicted; /* their frames are longer than the log's clock allows */
    bool has_useless_clock;
    bool has_conflicting_fps; /* the fps column is not the inverse of the frame times */

    /* Gathered while reading. Until timing_settle, the frames are in their columns' own units. */
    size_t capacity;
    double unit_ms;       /* of the frame times; 0 if the header does not say */
    bool has_time_of_day; /* as its clock, and not the time since the log began */
    double last_clock;
    double first_outside_swap_ms; /* NAN once the first frame has been judged */
    struct run_setting last_setting;
    /* How many of the first rows' rates fit a frame time in ms, in microseconds, or in neither. */
    int rates_fitting_ms;
    int rates_fitting_us;
    int rates_fitting_neither;
};

/* What has been read from one log file: its runs, and the rows that were left out. */
struct log {
    struct log_run *runs; /* in order of appearance, except that windows come busiest first */
    size_t run_count;
    struct skipped_rows unreadable;
    char *unreadable_why;     /* what was wrong with the first of them */
    struct skipped_rows idle; /* sound rows, from moments when no game was drawing */
    size_t title_lines;       /* lines above a bare column, which may also be bad rows */
    long cut_line;            /* a last row that was cut short and left out, or 0 */
    bool is_summary;          /* the file is a tool's summary of a log, and so was refused */
};

/* One row's numbers, in their columns' own units. Those that the log lacks are NAN. */
struct row {
    long line;
    const char *source[SOURCE_PARTS];
    double window; /* 0 if the log does not say */
    struct frame_parts parts;
    double animation_error_ms;
    double fps;
    double clock;
};

void run_begin(struct log_run *run, const struct layout *layout, const struct row *first);
bool run_has_source_of(const struct log_run *run, const struct row *row);

/* Whether run_add will use the next row's fps. */
bool run_needs_fps(const struct log_run *run);
void run_add(struct log_run *run, const struct row *row);
