/* Plays a game from its start, once for each script, on a clock that always starts at the same
 * time. */
#pragma once

#include <sys/types.h>

#include "ipc/film_file.h"
#include "ipc/page.h"

enum run_state {
    RUN_GOING,
    RUN_DONE,   /* The script has been played. */
    RUN_EXITED, /* Every process ended before that. */
    RUN_SILENT, /* No frame came in time. */
    RUN_INTERRUPTED,
};

struct runner {
    char *const *game; /* its command line */
    double timeout_s;  /* the longest that it may go without a frame */
    bool directs;      /* The caller sets this if it will answer the cue (ipc/cue.h). */
    struct film *film;
    struct page *page;
    char film_name[SHM_NAME_MAX];
    char page_name[SHM_NAME_MAX];
    int64_t date_ns;
    bool is_tracking; /* descendants_track has been called. */
    int output;
    pid_t root; /* the process that was started, or 0 once it is gone */
    int status; /* its wait status, once it is gone */
    uint32_t frames;
    struct real_time last_frame; /* when that count last changed */
    struct real_time last_scan;
};

/* Every run gets this seed and date. Returns false, having said why, on failure. runner_close must
 * follow either way. */
bool runner_open(struct runner *runner, char *const *game, double timeout_s, uint32_t seed,
                 int64_t date_s);
void runner_close(struct runner *runner);

/* For each run, write a script into the cleared film, start, poll until the state is no longer
 * RUN_GOING, and stop. */
void runner_start(struct runner *runner);
enum run_state runner_poll(struct runner *runner);
void runner_stop(struct runner *runner);

/* Returns why a run ended before it was done, as a new string. Call it before runner_stop. */
char *runner_explain(const struct runner *runner, enum run_state state);
