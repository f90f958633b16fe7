#include "ipc/film.h"

#include <stddef.h>

/* The film moves to another window after this many presents in a row there. */
#define STRAYS_MAX 4
/* A natural take uses instant steps until this many frames have not waited, because a limiter that
 * is faster than USUAL_FPS would not show otherwise. */
#define FREE_FRAMES 8
/* After this many such frames in a row, there is no limiter to study. */
#define UNSTUDIED_FRAMES 4

_Static_assert(offsetof(struct film, shots) % 8 == 0 && sizeof(struct shot) % 8 == 0 &&
                   sizeof(struct still) % 8 == 0 && offsetof(struct film, window) % 8 == 0,
               "the layout must be the same in 32 and 64 bits");

bool film_follows(struct film *film, int32_t pid, uint64_t handle)
{
    uint64_t window =
        (uint64_t)pid << FILM_WINDOW_BITS | handle % (UINT64_C(1) << FILM_WINDOW_BITS);
    if (film->frames > 0 && window != film->window && ++film->strays < STRAYS_MAX)
        return false;
    film->window = window;
    film->strays = 0;
    return true;
}

const struct take *film_take(const struct film *film)
{
    uint32_t take = film->take;
    return take < film->take_count && take < FILM_TAKES ? &film->takes[take] : NULL;
}

enum lift_plan film_lift_plan(const struct film *film)
{
    const struct take *take = film_take(film);
    if (take && take->kind == TAKE_STUDY)
        return LIFT_STUDY;
    if (!take || !take->nudges)
        return LIFT_NONE;
    return take->kind == TAKE_REPAY ? LIFT_REPAY : LIFT_NUDGE;
}

struct shot *film_next_shot(struct film *film)
{
    const struct take *take = film_take(film);
    uint32_t count = film->shot_count;
    return take && take->shoots && count < FILM_SHOTS ? &film->shots[count] : NULL;
}

struct still *film_next_still(struct film *film, struct game_time drawn)
{
    const struct take *take = film_take(film);
    uint32_t count = film->still_count;
    if (!take || !take->still_ns || count >= FILM_STILLS ||
        drawn.ns - film->take_start_ns < take->still_ns * film->take_stills - STEP_INSTANT_NS)
        return NULL;
    film->take_stills++;
    film->still_count++;
    return &film->stills[count];
}

int64_t film_frame(struct film *film, struct probe_clock_frame frame, struct real_time now)
{
    const struct take *take = film_take(film);
    struct shot *shot = film_next_shot(film);
    int64_t waited_ns = frame.drawn.ns - frame.start.ns;
    if (shot) {
        shot->game_ns = frame.drawn.ns;
        shot->waited_ns = waited_ns;
        shot->real_ns = now.ns;
        shot->number = film->frames;
        shot->take = (uint16_t)film->take;
        shot->wait_kinds = (uint16_t)frame.wait_kinds;
        film->shot_count++;
    }
    film->frames++;
    film->take_frames++;
    film->free_frames = waited_ns < HOLD_MIN_NS ? film->free_frames + 1 : 0;
    if (!take || take->kind != TAKE_NATURAL)
        return take ? clamp64(take->step_ns, NS_PER_US, NS_PER_S) : 0;
    return film->free_frames > FREE_FRAMES ? NS_PER_S / USUAL_FPS : STEP_INSTANT_NS;
}

static bool has_ended(const struct film *film, const struct take *take,
                      const struct probe_clock *clock, struct game_time now)
{
    return film->take < film->cut || (take->frames && film->take_frames >= take->frames) ||
           (take->length_ns && now.ns - film->take_start_ns >= take->length_ns) ||
           (take->kind == TAKE_STUDY &&
            (film->loop_verdict != LOOP_UNDECIDED || film->free_frames >= UNSTUDIED_FRAMES)) ||
           (take->kind == TAKE_REPAY && (film->in_debt || clock->owed_ns <= now.ns));
}

void film_advance(struct film *film, struct probe_clock *clock, struct game_time now,
                  struct real_time real)
{
    const struct take *take;
    if (film->give_up_ns && real.ns > film->give_up_ns)
        film->take = FILM_TAKES;
    while ((take = film_take(film)) && has_ended(film, take, clock, now)) {
        film->take++;
        film->take_frames = 0;
        film->take_stills = 0;
        film->take_start_ns = now.ns;
    }
    clock->skips =
        take && ((take->kind != TAKE_NATURAL && take->kind != TAKE_HEED) || film->in_debt);
}
