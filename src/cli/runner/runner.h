/* Plays a game from its start, once for each script, on a virtual clock that always starts alike.
 */
#ifndef TICKWARP_CLI_RUNNER_RUNNER_H
#define TICKWARP_CLI_RUNNER_RUNNER_H

#include <sys/types.h>

#include "ipc/film_file.h"
#include "ipc/page.h"

enum run_state {
    RUN_GOING,
    RUN_DONE,   /* the script has been played */
    RUN_EXITED, /* every process ended before that */
    RUN_SILENT, /* no frame came in time */
    RUN_INTERRUPTED,
};

struct runner {
    char *const *game; /* its command line */
    double timeout_s;  /* the longest that it may go without a frame */
    struct film *film;
    struct page *page;
    char film_name[SHM_NAME_MAX];
    char page_name[SHM_NAME_MAX];
    int64_t date_ns;
    int output;
    pid_t root; /* 0 once it is gone */
    int status; /* then, as from waitpid */
    uint32_t frames;
    struct real_time heard; /* when that count last changed */
    struct real_time looked;
};

/* Returns false, having said why, on failure. runner_close must follow either way. */
bool runner_open(struct runner *runner, char *const *game, double timeout_s);
void runner_close(struct runner *runner);

/* A run: fill in the cleared film's script, start, poll until it is not going, and stop. */
void runner_start(struct runner *runner);
enum run_state runner_poll(struct runner *runner);
void runner_stop(struct runner *runner);

/* Why a run that is not done ended, as a new string. Call before runner_stop. */
char *runner_explain(const struct runner *runner, enum run_state state);

#endif
