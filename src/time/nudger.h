/* Ends a limiter's loop early, by telling it a later time than the rest of the game gets.
 *
 * Only a read that is surely inside the loop is nudged, and the reads after it are true again. So
 * once a nudge has ended the loop, the game's next read gives it its true dt. Each nudge in a frame
 * is a little larger than the one before, and the first is a little short of what was last needed.
 *
 * A limiter that counts from its last deadline gets further ahead with every frame. It keeps that
 * lead when the nudger stops lifting it, and so goes back to its own rate without a stall.
 *
 * A nudger that is all zero does nothing. */
#pragma once

#include "time/wait_loop.h"

struct nudger {
    struct wait_loop loop;
    bool lifts;
    int64_t lead_ns;         /* of the latest nudge */
    struct game_time anchor; /* what the limiter counts this frame's deadline from */
    int64_t span_ns;         /* from the last frame's anchor to the nudge that ended its loop */

    int64_t gained_ns; /* The limiter cannot be further ahead than this. */

    struct spin spin;
    bool is_in_loop;
    struct site_set burst; /* the functions whose reads have got the latest nudge, while it lasts */
    int nudges;            /* in this frame */
    bool has_given_up;
    struct game_time nudged; /* the true time of the latest */
};

/* What to do about a clock read. */
struct nudge {
    int64_t lead_ns; /* to add to the time that the game gets */
    int64_t nap_ns;  /* The thread may sleep this long, so that a held loop needs no whole core. */
};

void nudger_begin(struct nudger *nudger, const struct wait_loop *loop, struct game_time now);

/* The limiter is waiting at a new site for a deadline that has run ahead, to about `deadline`. */
void nudger_adopt(struct nudger *nudger, const struct clock_read *read, struct game_time deadline,
                  int64_t period_ns);

/* Whether this read looks like the loop's, at another depth. A runtime that compiles the game while
 * it runs moves the loop in that way. It reads the clock from several functions in each turn. */
bool nudger_has_moved_to(const struct nudger *nudger, const struct clock_read *read);

/* Whether the limiter remembers a time that has not come yet. */
bool nudger_is_ahead(const struct nudger *nudger);

struct nudge nudger_read(struct nudger *nudger, const struct clock_read *read);

/* Whether a wait of this span is one of the loop's, and is to be skipped. */
bool nudger_owns_wait(const struct nudger *nudger, int64_t span_ns);

/* A wait has been skipped. */
void nudger_skipped(struct nudger *nudger, struct real_time now);

/* A frame has ended. `lifts` says whether the limiter is to be beaten in the next. */
void nudger_end_frame(struct nudger *nudger, bool lifts, struct game_time now);
