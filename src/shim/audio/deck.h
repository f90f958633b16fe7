/* What the adapters of all sound libraries share. A deck is the tape of one of the game's streams.
 */
#pragma once

#include <stdatomic.h>

#include "options/options.h"
#include "shim/audio/tape.h"

/* Each adapter follows this many streams at once. */
#define DECKS_MAX 64
/* An adapter plays into the device through a buffer of this size, on the stack. */
#define DECK_CHUNK_SIZE 4096

/* The library's handles for the streams. An adapter keeps its own record at the same index. */
struct deck_table {
    const void *_Atomic handles[DECKS_MAX];
    _Atomic unsigned next;
};

/* These return an index, or -1. An index that was released is used again as late as possible. */
int deck_find(const struct deck_table *table, const void *handle);
int deck_claim(struct deck_table *table, const void *handle);

static inline void deck_release(struct deck_table *table, int index)
{
    table->handles[index] = NULL;
}

/* Returns the `audio` option that is in force. */
enum audio deck_audio(void);

/* Returns how the tapes are to move now. */
struct tape_motion deck_motion(void);

/* Says once that a stream keeps its real speed. `why` completes "because". */
void deck_say_left_alone(const char *why);

/* A sound library's threads keep real time, but a callback of the game's has to see the clock that
 * its sound follows. The first returns what to pass to the second. */
bool deck_enter_game(void);
void deck_leave_game(bool kept_real_time);

/* A function that an adapter calls, and the pointer to keep it in. */
struct deck_import {
    const char *name;
    void *pointer;
};

/* Looks functions up in the library that defines `sibling`. Returns false if one is missing. */
bool deck_import(const void *sibling, const struct deck_import *imports, size_t count);
