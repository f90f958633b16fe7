#include "analysis/probe/limit.h"

#include <math.h>

/* A limiter that counts milliseconds repeats its pattern within this many frames. */
#define PATTERN 6
/* A sound card makes room for up to this many frames' sound at a time. */
#define FRAMES_PER_SOUND_WAIT 5
/* A pause is fixed if a late frame still has this share of it. */
#define FIXED_PAUSE_SHARE 0.85
/* A fixed pause that gives up to this rate was probably meant as a whole frame. So was one that
 * leaves no more than this share of a frame to the work. */
#define WHOLE_FRAME_FPS 63
#define WHOLE_FRAME_WORK 0.1

static size_t count_with(struct footage footage, unsigned hold)
{
    size_t count = 0;
    for (size_t i = 0; i < footage.count; i++)
        count += (footage.shots[i].wait_kinds & hold) != 0;
    return count;
}

static bool is_usual(struct footage footage, unsigned hold)
{
    return 2 * count_with(footage, hold) > footage.count;
}

static enum limit_kind kind_of(struct footage footage)
{
    unsigned waits = 1 << WAIT_SLEEP | 1 << WAIT_DESCRIPTOR | 1 << WAIT_SYNC;
    if (is_usual(footage, WAITED_ELSEWHERE))
        return LIMIT_ELSEWHERE;
    if (is_usual(footage, 1 << WAIT_SPIN))
        return is_usual(footage, waits) ? LIMIT_SLEEP_AND_SPIN : LIMIT_SPIN;
    if (is_usual(footage, 1 << WAIT_SYNC))
        return LIMIT_SYNC;
    return is_usual(footage, 1 << WAIT_DESCRIPTOR) ? LIMIT_DESCRIPTOR : LIMIT_SLEEP;
}

/* The first frames may still be catching up with a running deadline. */
static struct footage last_half(struct footage footage)
{
    size_t intervals = footage.count / 2 / PATTERN * PATTERN;
    return intervals ? footage_part(footage, footage.count - intervals - 1, footage.count)
                     : footage;
}

static bool is_held(struct footage footage)
{
    size_t count = 0;
    for (size_t i = 0; i < footage.count; i++)
        count += footage.shots[i].waited_ns >= HOLD_MIN_NS;
    return 2 * count > footage.count;
}

/* Frames come in bursts, so the rate is that of a line fitted to all their times. */
double limit_sound_fps(struct footage footage)
{
    footage = last_half(footage);
    if (footage.count < 2 ||
        FRAMES_PER_SOUND_WAIT * count_with(footage, WAITED_FOR_SOUND) < footage.count)
        return NAN;
    double squares = 0;
    double products_ns = 0;
    for (size_t i = 0; i < footage.count; i++) {
        double from_middle = (double)i - (double)(footage.count - 1) / 2;
        squares += from_middle * from_middle;
        products_ns += from_middle * (double)(footage.shots[i].real_ns - footage.shots[0].real_ns);
    }
    return 1e9 * squares / products_ns;
}

struct limit limit_find(struct footage heeded, struct footage skipped, int swap_interval)
{
    double sound_fps = limit_sound_fps(heeded);
    heeded = last_half(heeded);
    if (heeded.count < 2)
        return (struct limit){.kind = LIMIT_UNKNOWN, .fps = NAN};
    if (!isnan(sound_fps))
        return (struct limit){.kind = LIMIT_SOUND, .fps = sound_fps};
    double vsync_fps = swap_interval > 1 ? (double)USUAL_FPS / swap_interval : NAN;
    if (is_held(heeded) && !(vsync_fps < footage_fps(heeded))) {
        /* A limiter that sleeps once and then spins shows its spin only when the sleep is
         * skipped. */
        enum limit_kind kind = kind_of(heeded);
        if (kind == LIMIT_SLEEP && is_usual(skipped, 1 << WAIT_SPIN))
            kind = LIMIT_SLEEP_AND_SPIN;
        return (struct limit){kind, footage_fps(heeded), is_held(skipped), LOOP_UNDECIDED, 0};
    }
    return (struct limit){.kind = swap_interval ? LIMIT_VSYNC : LIMIT_NONE, .fps = vsync_fps};
}

/* Some games shorten their pause until it and their work make up a frame. The pause alone then
 * gives too high a rate, and the work varies too much to be added to it. */
struct limit limit_allow_for_work(struct limit limit, struct footage late)
{
    double work_s[FILM_SHOTS];
    late = last_half(late);
    if (late.count < 2 || limit.fps <= WHOLE_FRAME_FPS)
        return limit;
    for (size_t i = 1; i < late.count; i++) {
        if ((double)late.shots[i].waited_ns < FIXED_PAUSE_SHARE * 1e9 / limit.fps)
            return limit;
        work_s[i - 1] = (double)(late.shots[i].real_ns - late.shots[i - 1].real_ns) / 1e9;
    }
    if (quantile(work_s, late.count - 1, 0.5) > WHOLE_FRAME_WORK / limit.fps) {
        limit.pause_s = 1 / limit.fps;
        limit.fps = NAN;
    }
    return limit;
}

double limit_reference_fps(struct limit limit)
{
    return isnan(limit.fps) ? USUAL_FPS : limit.fps;
}
