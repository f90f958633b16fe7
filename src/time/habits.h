/* What one thread has done during the last few presents. time/election.h judges threads by this.
 *
 * A thread owns its struct habits, which starts as all zero. */
#pragma once

#include "base/units.h"
#include "time/wait_kind.h"

/* What a thread can be seen to do. If it does several once in every frame, the first in this list
 * marks its frames best, because a game keeps doing it whatever holds the game back. */
enum act {
    ACT_READ, /* It reads the clock. */

    ACT_INPUT,    /* It asks for input, once or several times in a row. */
    ACT_WAKE,     /* It wakes another thread. */
    ACT_WAIT,     /* It begins a timed wait. */
    ACT_NEW_SPIN, /* It comes back to the place where it spun, after doing something else. */
};

#define HABITS_MAX 32
/* This many reads in a row from one place are a spin, which goes on until a gap of this length. */
#define HABITS_SPIN_READS 32
#define HABITS_SPIN_GAP_NS (100 * NS_PER_US)

/* One act at one place in the code. */
struct habit {
    uint32_t key; /* 0 if the entry is free */
    uint16_t count;
    uint8_t act;
    uint8_t position; /* in the frame, which makes it a better or worse beat */
};

struct habits {
    struct habit table[HABITS_MAX];
    bool is_crowded; /* An act has found no room in the table. */

    uint32_t reads;
    uint32_t inputs;
    uint32_t wakes;
    uint32_t waits;
    uint32_t blind_waits; /* These followed another wait, with no look at the clock in between. */
    uint32_t open_waits;  /* These could end early, and were not seen to time out. */
    uint32_t timed_presents; /* These of its own presents came after such a wait had timed out. */
    int64_t waited_ns;       /* the spans of all sleeps, and of other waits that timed out */
    uint32_t cut_loops;      /* frames in which a nudge or a warp ended its limiter's loop */

    /* These outlast habits_forget. */
    struct last_act {
        enum act act;
        uint32_t key;
        uint32_t key_before; /* the last that differed */
        uint32_t repeats;
        bool spins;
        bool timed_out;  /* its latest wait, which could have ended early */
        bool has_woken;  /* The owner clears this. */
        bool has_looked; /* for input. The owner clears this too. */
        bool has_read;   /* since its latest look for input */
        int timed_looks; /* a fading count of the looks that came after a read */
        int64_t read_ns;
        /* A place where the thread reads the clock. The owner clears both, to mark the next read.
         */
        uint32_t mark;
        bool has_passed_mark;
    } last;
};

/* Each of these returns the key of the habit that the act belongs to. `place` is a call site's
 * key. */
uint32_t habits_note(struct habits *habits, enum act act, uint32_t place);

uint32_t habits_note_wait(struct habits *habits, uint32_t place, enum wait_kind kind,
                          int64_t span_ns);

/* This returns 0 if the thread is only going on with its latest look for input. */
uint32_t habits_note_input(struct habits *habits, uint32_t place);

static inline uint32_t habits_note_read(struct habits *habits, uint32_t place)
{
    habits->reads++;
    habits->last.mark = habits->last.mark ? habits->last.mark : place;
    habits->last.has_passed_mark |= place == habits->last.mark;
    habits->last.spins = place == habits->last.key && habits->last.repeats >= HABITS_SPIN_READS;
    return habits->last.spins ? place : habits_note(habits, ACT_READ, place);
}

/* That read has given the thread this time. Returns a key if it begins a new spin, and else 0. */
static inline uint32_t habits_note_time(struct habits *habits, int64_t read_ns)
{
    bool is_new = habits->last.spins && read_ns - habits->last.read_ns > HABITS_SPIN_GAP_NS;
    habits->last.read_ns = read_ns;
    return is_new ? habits_note(habits, ACT_NEW_SPIN, habits->last.key) : 0;
}

/* A wait of this kind and span has timed out. */
void habits_note_timeout(struct habits *habits, enum wait_kind kind, int64_t span_ns);

void habits_note_present(struct habits *habits);

/* The act that was last noted under this key is not to count. */
void habits_take_back(struct habits *habits, uint32_t key);

void habits_forget(struct habits *habits);

/* The rest are about the `frames` presents since then. */

uint32_t habits_count(const struct habits *habits, uint32_t key);

/* Whether the habit is a wait, or comes just after one. */
bool habits_is_by_wait(const struct habits *habits, uint32_t key);

/* Whether the habit is a read that no wait, spin or handover places in the frame. */
bool habits_is_loose_read(const struct habits *habits, uint32_t key);

/* Returns the key of the best habit that came once for each present, or 0 if none did. */
uint32_t habits_find_beat(const struct habits *habits, uint32_t frames);

/* The same, among its looks for input alone. */
uint32_t habits_find_look(const struct habits *habits, uint32_t frames);

/* Whether the thread paced itself by the clock, as a limiter does. An idle worker's last wait ends
 * early, and a thread that polls a queue does not look at the clock. A presenter may be woken for
 * each frame, and then wait until that frame is due, as a video player's does. */
bool habits_keep_time(const struct habits *habits, uint32_t frames);
