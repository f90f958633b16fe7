/* What recording and replaying share: a launch whose frames the command directs (ipc/cue.h). The
 * game runs on the probe's clock, so that the same steps and input give the same world. The
 * director keeps that clock to the real one, and holds the game during a pause. */
#pragma once

#include "cli/control/followed_options.h"
#include "cli/input/seat.h"
#include "cli/launch/launch.h"
#include "ipc/film_file.h"

/* No frame is shorter than this. */
#define DIRECTOR_STEP_MIN_NS NS_PER_MS

struct director {
    struct launch launch;
    struct game_profile game_profile;
    struct followed_options options;
    struct seat seat;
    struct film *film; /* NULL if the game keeps its usual clock */
    char film_name[SHM_NAME_MAX];
    struct cue *cue;
    struct script_start start;
    size_t frame;           /* the number of the one that has just ended, from 0 */
    int64_t origin_ns;      /* the game time at which the first frame was shown */
    struct real_time due;   /* when the frame was to begin */
    _Atomic bool has_ended; /* The game has. */
    struct real_time looked_for_gamepad;
};

/* Reads the words after `record` or `replay`. Returns the game's, or NULL after saying what is
 * wrong. */
char **director_read_words(struct director *director, const char *usage, char **words,
                           const char **path);

/* Prepares the launch. Both return false, having said why, on failure. The second follows the first
 * if the game is to run on the probe's clock. */
bool director_prepare(struct director *director, char *const *game);
bool director_take_clock(struct director *director, struct script_start start, enum take_kind kind);

/* Runs the game, with `direct` on a thread beside it. Returns 0 and the game's wait status, or else
 * the exit status for a game that cannot be run. */
int director_run(struct director *director, char *const *game, void *(*direct)(void *unused),
                 int *status);

/* Whether the game lives, and the user has not asked it to quit. The second also needs it to be
 * still directed, if it ever was. */
bool director_game_goes_on(const struct director *director);
bool director_goes_on(const struct director *director);

/* Waits a moment for the end of a frame, and returns whether that has come. */
bool director_await_frame(struct director *director);

/* Takes the seat, and says so if that shows that no input can be had or given. */
void director_take_seat(struct director *director);

/* Returns a checksum of the picture of the frame that has ended, or false if it has none. */
bool director_checksum(const struct director *director, uint32_t *checksum);

/* Makes the frame last until `end_ns` after the first, or for as long as the game has waited.
 * Returns when the next one begins. */
int64_t director_set_end(struct director *director, int64_t end_ns);

/* Returns the real time that a frame takes under the cap, or 0. */
int64_t director_cap_ns(const struct director *director);

/* Waits until the frame has lasted this much real time, and until any pause has ended. */
void director_hold(struct director *director, int64_t real_ns);

/* Lets the game go on to its next frame. */
void director_answer(struct director *director, bool takes_picture);

/* Asks the game to quit, and kills it if it does not. */
void director_end_game(struct director *director);
