/* Tells a Windows program's waits for time from its waits for a job, input or sound. A wait for
 * time is short, and is on a timer or on objects that have let it time out lately. One thread owns
 * a struct wine_history, which starts as all zero. */
#pragma once

#include "base/units.h"

#define WINE_HISTORY 8

/* Stands for the objects of one wait. */
struct wine_objects {
    uint32_t first; /* a handle, or 0 in a sleep */
    uint32_t hash;  /* of the others */
};

struct wine_history {
    /* The latest comes first. */
    struct wine_habit {
        struct wine_objects objects;
        int score;
    } recent[WINE_HISTORY];
    uint64_t signalled[4];       /* a bit for each first handle, which several of them share */
    struct game_time owed_until; /* the latest deadline of a wait that we have carried out */
};

struct wine_objects wine_objects_of(void *const *handles, uint32_t count);

/* Whether these objects have mostly let their recent waits time out. */
bool wine_history_expect_timeout(const struct wine_history *history, struct wine_objects objects);

/* Whether these objects may have ended a wait before its timeout. */
bool wine_history_were_signalled(const struct wine_history *history, struct wine_objects objects);

void wine_history_note(struct wine_history *history, struct wine_objects objects, bool timed_out);

/* The handle has been closed, and may soon stand for another object. */
void wine_history_forget(struct wine_history *history, uint32_t handle);

/* Whether a limiter could ask for this wait. One with a running deadline also asks again for what
 * was cut from its earlier waits. */
bool wine_history_is_short(const struct wine_history *history, struct game_time now,
                           struct game_time deadline);

/* We have ended a wait that had this deadline, perhaps before it. */
void wine_history_ended(struct wine_history *history, struct game_time deadline);
