/* Finds a game's simulation thread, which is the one that advances its world.
 *
 * The presenter has that role unless another thread wins it. To stand, a thread must do one thing
 * at one place in its code once for each present. That act is its beat, and marks where its frames
 * begin. An audio thread can keep step by chance, and a job worker does by design, so each thread
 * also gets a score for how much it behaves like a game loop. The winner loses the role as soon as
 * it falls out of step.
 *
 * A process has one struct election, and each thread one struct voter. Both start as all zero. */
#pragma once

#include <stdatomic.h>

#include "time/habits.h"

/* A thread is judged after this many presents. */
#define ELECTION_FRAMES 8
/* The first election is over after this many, whether or not a thread has won. */
#define ELECTION_OPEN_FRAMES (3 * ELECTION_FRAMES)
/* No game's queue of frames is longer than this. */
#define ELECTION_LAG_MAX 6

/* What the presenter has lately spent most of its time on. */
enum presenter_load {
    PRESENTER_IDLE, /* It waits for another thread, or in its own limiter. */
    PRESENTER_BUSY,
    PRESENTER_HELD, /* It waits for the cap, for vsync or for the GPU. */
};

struct election {
    _Atomic uint32_t presents;
    _Atomic int32_t winner; /* a thread other than a presenter, or 0 */
    _Atomic int winner_score;
    _Atomic uint32_t last_beat; /* The count of presents at the winner's latest beat. */
    _Atomic int presenter_score;
    _Atomic enum presenter_load presenter_load;
    _Atomic bool is_paused;   /* A presenter that is stepped seldom has to wait for its frames. */
    _Atomic int64_t frame_ns; /* the mean time between the latest presents */
    /* Until the first election is over, these are one more than the count of presents when the
     * process's first thread, and any thread, was last active without being a presenter. */
    _Atomic uint32_t first_active;
    _Atomic uint32_t any_active;
    _Atomic int32_t any_active_id;
    /* Until this count of presents, the first thread is known to read the clock and to wake another
     * thread for each frame, although it has not won. */
    _Atomic uint32_t fed_until;
};

struct voter {
    /* The caller sets these five. */
    int32_t id;
    bool is_first;      /* It is the process's first thread. */
    bool has_spawned;   /* It has started other threads. */
    bool is_hurried;    /* `uncap` is cutting its waits short. */
    uint32_t held_back; /* how often since it was judged it had to be kept from running away */

    struct habits habits;
    uint32_t since;          /* the count of presents at which its habits were last forgotten */
    uint32_t last_present;   /* the count after its own latest present, or 0 */
    uint32_t beat;           /* a habit's key, if it has won */
    bool beat_is_makeshift;  /* It came from a crowded table, which may have lacked a better one. */
    uint32_t look;           /* the key of a look for input that it makes once a frame, or 0 */
    bool prefers_look;       /* That is to be its beat from the next time that it comes. */
    uint32_t frame_beat;     /* the beat that began its latest frame */
    uint32_t frame_presents; /* the count of presents when it went on from there */
    struct real_time last_turn; /* when it last came to its beat, or into or out of a wait */
    int64_t worked_ns;          /* between its last beat and `last_turn` */
    bool works;                 /* Its last frame took long enough to tell from a turn of a loop. */
    int marked_frames;          /* in a row, in which it passed its habits' mark */
    uint32_t won_at;
    int64_t frame_ns_then;

    int drift;             /* a fading sum of its beats less the presents, in eighths of a frame */
    uint32_t barred_until; /* It cannot win before this count of presents. */
    int offences;
};

/* The thread has presented a frame. Returns true if it has just been judged, which is the time to
 * bring `presenter_load` and `frame_ns` up to date. */
bool election_present(struct election *election, struct voter *voter);

void election_judge(struct election *election, struct voter *voter, uint32_t presents);

/* The thread has done something, which has been noted in its habits under `key`. Returns whether
 * that is its beat, in which case election_beat is to follow. */
static inline bool election_act(struct election *election, struct voter *voter, uint32_t key)
{
    uint32_t presents = atomic_load_explicit(&election->presents, memory_order_relaxed);
    if (presents - voter->since >= ELECTION_FRAMES || presents < ELECTION_OPEN_FRAMES)
        election_judge(election, voter, presents);
    return key == voter->beat;
}

/* The act is a look for input. This comes before election_act. */
void election_look(struct voter *voter, uint32_t key);

/* Returns whether a frame of the simulation thread begins here. */
bool election_beat(struct election *election, struct voter *voter, struct real_time now);

/* The thread goes on with that frame, after whatever has held it at its beat. */
void election_beat_ended(const struct election *election, struct voter *voter,
                         struct real_time now);

static inline void election_wait_began(struct voter *voter, struct real_time now)
{
    voter->worked_ns += now.ns - voter->last_turn.ns;
    voter->last_turn = now;
}

/* A wait of the thread's has timed out. */
static inline void election_wait_ended(struct voter *voter, struct real_time now)
{
    voter->last_turn = now;
}

static inline bool election_is_presenter(const struct election *election, const struct voter *voter)
{
    return voter->last_present && election->presents - voter->last_present < ELECTION_FRAMES;
}

static inline bool election_simulates(const struct election *election, const struct voter *voter)
{
    int32_t winner = election->winner;
    return winner ? winner == voter->id : election_is_presenter(election, voter);
}

/* Whether this thread has the role for its limiter's sake, and presents frames that another thread
 * makes. The game's dt may then come from there. */
static inline bool election_is_fed(const struct election *election, const struct voter *voter)
{
    return election_is_presenter(election, voter) && election->presents < election->fed_until;
}

/* Whether it is too early to say who simulates, and this presenter most likely does not. */
bool election_is_open(const struct election *election, const struct voter *presenter);
