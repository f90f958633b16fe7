/* Some limiters keep a running deadline, and ask again for all the sleep that was skipped. The game
 * is then said to owe sleep, until the deadline of the last skipped wait.
 *
 * A struct debt that is all zero owes nothing. */
#pragma once

#include "base/units.h"
#include "time/wait_kind.h"

struct debt_note {
    struct game_time until;
    enum wait_kind kind;
};

struct debt {
    struct debt_note owed;    /* from the last frame that skipped a wait */
    struct debt_note older;   /* from before the game last reset its deadline */
    struct debt_note skipped; /* in this frame */
    int64_t lead_ns;          /* how far the game's deadline was ahead when the skipping ended */
};

/* Whether this wait asks for the sleep that is owed, and for at most `frame_ns` more. */
bool debt_is_asked_for(const struct debt *debt, enum wait_kind kind, struct game_time now,
                       struct game_time deadline, int64_t frame_ns);

void debt_note_skip(struct debt *debt, enum wait_kind kind, struct game_time now,
                    struct game_time deadline);
void debt_end_frame(struct debt *debt);

/* Such a wait is no longer to be skipped. Returns when it would end if nothing were owed. */
struct game_time debt_forgive(struct debt *debt, enum wait_kind kind, struct game_time now,
                              struct game_time deadline);
