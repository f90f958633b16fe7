/* A cue is how the command directs a game on the probe's clock, one frame at a time. At the end of
 * each frame the game asks, and stands still until the director has answered. Meanwhile the
 * director may give it input, take its shot, change its film, or just wait.
 *
 * A struct cue lies in the shared page. The game is not directed while it is all zero. */
#pragma once

#include <stdatomic.h>

#include "base/units.h"

#define CUE_EVENTS 1024

enum input_kind {
    INPUT_NONE,
    INPUT_KEY,    /* `a` is the key, and `b` is whether it went down. */
    INPUT_BUTTON, /* The same for a button. The wheel is the buttons 4 to 7. */
    INPUT_MOVE,   /* The mouse has moved by `a` and `b`. */
    INPUT_POINT,  /* The pointer is at `a` and `b`. */
};

/* Input that the game has taken from the X server. A key is a keycode, and a point lies on the
 * screen. */
struct heard_input {
    enum input_kind kind;
    int16_t a;
    int16_t b;
};

struct cue {
    /* The director writes these. */
    _Atomic uint32_t is_directed;
    _Atomic uint32_t was_dismissed; /* The game takes this back as it ends its film. */
    _Atomic uint32_t pulse;         /* It keeps changing for as long as the director lives. */
    _Atomic uint32_t answered;      /* frames */
    _Atomic uint32_t input_opcode;  /* XInput's, if the director wants to hear the game's input */
    _Atomic uint32_t taken;         /* events */

    /* The game writes these. */
    _Atomic uint32_t asked;
    _Atomic uint32_t heard;
    _Atomic uint32_t has_lost_input;
    uint32_t unused;
    int64_t start_ns; /* the game time at which the frame began */
    int64_t now_ns;   /* how far the game's own waits have moved the clock since */
    int64_t step_ns;  /* The frame is to last at least this long. The director may change it. */
    _Atomic uint64_t events[CUE_EVENTS];
};

/* The game calls these. */
void cue_ask(struct cue *cue);
void cue_hear(struct cue *cue, struct heard_input input);

/* These wait for at most this much real time, and return whether their turn has come. The first is
 * the game's, and the second the director's. */
bool cue_await_answer(struct cue *cue, int64_t timeout_ns);
bool cue_await_question(struct cue *cue, int64_t timeout_ns);

/* The director calls these. */
void cue_answer(struct cue *cue);
bool cue_take(struct cue *cue, struct heard_input *input);

/* Either side may end the direction. The game's film ends with it. */
void cue_dismiss(struct cue *cue);

static inline bool cue_is_asked(const struct cue *cue)
{
    return cue->answered != cue->asked && cue->is_directed;
}

/* Returns when the next frame will begin, if the director answers now. */
static inline int64_t cue_next_start_ns(const struct cue *cue)
{
    return max64(cue->now_ns, cue->start_ns + cue->step_ns);
}

/* Returns the game time from which a director counts, at the end of the first frame. How long a
 * game waits as it starts may differ between runs, so the first run allows for more, and notes the
 * time in `planned_ns`. That is 0 until then. */
int64_t cue_origin_ns(const struct cue *cue, int64_t *planned_ns);
