/* A film is what the probe and a game share. The probe writes a script, which is a list of takes. A
 * take is a stretch of frames that are all played in one way. For each frame the game leaves a
 * shot, which has its times and a thumbnail, and now and then a larger still for the probe's page.
 *
 * The script is finite and the game follows it by itself, so the game recovers whatever becomes of
 * the probe. The layout is the same in 32 and 64 bits. */
#pragma once

#include "ipc/picture.h"
#include "time/probe_clock.h"
#include "time/probe_lift.h"

#define FILM_TAKES 512
#define FILM_SHOTS 3072
#define FILM_STILLS 10
#define FILM_PATH_MAX 64
/* A window is identified by its process, and by this many low bits of its handle. */
#define FILM_WINDOW_BITS 40

/* With so short a step, only the game's own limiter decides how long a frame lasts. */
#define STEP_INSTANT_NS NS_PER_MS
/* A game that has no limit of its own is played at this rate. */
#define USUAL_FPS 60
/* A game that waits less than this in a frame only yields the processor, and has no limiter. */
#define HOLD_MIN_NS (2500 * NS_PER_US)

enum take_kind {
    TAKE_NATURAL, /* The game runs at its own limit, or at USUAL_FPS if it shows none. */
    TAKE_HEED,    /* Its waits move the clock, so a frame may last longer than the step. */
    TAKE_SKIP,    /* Its waits do not move the clock, unless it goes on waiting. */
    TAKE_REPAY,   /* The same, until the clock has passed every wait that was skipped. */
    TAKE_STUDY,   /* The same, until a limiter that goes on waiting has been studied. */
};

/* A take ends after `frames` or `length_ns` of game time, whichever is set and comes first. */
struct take {
    int64_t step_ns;
    int64_t length_ns;
    int64_t real_ns;  /* the least real time of a frame */
    int64_t still_ns; /* the game time between stills, or 0 for none */
    uint32_t frames;
    uint32_t kind;
    uint32_t shoots;   /* Each frame leaves a shot. */
    uint32_t pictures; /* Each shot has a thumbnail. */
    uint32_t nudges;   /* The limiter is nudged, if its study allows that. */
    uint32_t unused;
};

struct shot {
    int64_t game_ns;   /* when the frame was handed over */
    int64_t waited_ns; /* how far the game's own waits had moved the clock in this frame */
    int64_t real_ns;
    uint32_t number; /* of frames before it */
    uint16_t take;
    uint16_t wait_kinds; /* as in struct probe_clock_frame */
    struct thumb thumb;
};

enum film_state {
    FILM_WAITING,
    FILM_ROLLING,
    FILM_DONE,
};

enum film_trouble {
    TROUBLE_NONE,
    TROUBLE_UNREADABLE, /* The last picture could not be read. */
    TROUBLE_OWN_TIME,   /* The process keeps a timeline of its own. */
};

struct film {
    /* The probe writes these. */
    uint32_t version;
    int32_t probe;    /* its pid, if it started the game for this film; 0 for a live one */
    int32_t restarts; /* the process that is to run `restart_path` at the end */
    uint32_t take_count;
    _Atomic uint32_t cut; /* The takes before this one are to end now. */
    uint32_t unused;
    int64_t give_up_ns; /* a real time at which the script ends, if not 0 */
    char restart_path[FILM_PATH_MAX];
    struct take takes[FILM_TAKES];

    /* The game writes these. */
    _Atomic uint32_t busy; /* a thread is presenting */
    _Atomic uint32_t state;
    _Atomic uint32_t trouble;
    _Atomic uint32_t frames;
    _Atomic uint32_t shot_count;
    _Atomic uint32_t take;
    uint32_t take_frames;
    uint32_t free_frames; /* frames in a row in which the game did not wait */
    uint32_t in_debt;     /* `uncap` has left its deadline far ahead, so waits must be skipped. */
    uint32_t still_count;
    uint32_t take_stills;
    uint32_t strays;       /* presents in a row to other windows than `window` */
    uint32_t loop_verdict; /* the enum verdict_on_loop of a study */
    uint32_t is_threaded;  /* A thread that does not present has made some of the frames. */
    uint64_t window;
    int64_t take_start_ns;
    struct still stills[FILM_STILLS];
    struct shot shots[FILM_SHOTS];
};

/* Whether a present to this window is one of the film's frames. It follows one window until others
 * have clearly taken its place. */
bool film_follows(struct film *film, int32_t pid, uint64_t handle);

/* The take that the next frame belongs to, or NULL once the script has ended. */
const struct take *film_take(const struct film *film);

/* What is to be done about the game's limiter in that frame. */
enum lift_plan film_lift_plan(const struct film *film);

/* Where to put the shot or the still of a frame; NULL if it needs none, or there is no room. */
struct shot *film_next_shot(struct film *film);
struct still *film_next_still(struct film *film, struct game_time drawn);

/* Counts a frame, with the shot that film_next_shot gave, and returns its step. */
int64_t film_frame(struct film *film, struct probe_clock_frame frame, struct real_time now);

/* The clock has been stepped to `now`. Moves on through the script, and sets the clock for it. */
void film_advance(struct film *film, struct probe_clock *clock, struct game_time now,
                  struct real_time real);
