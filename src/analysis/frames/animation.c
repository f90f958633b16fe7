#include "analysis/frames/animation.h"

#include <math.h>

/* The log gives game_dt and speed to four decimals. This is a little over what that loses. */
#define ROUNDING 6e-5
/* A copied dt comes from clock reads that are this near to those of the frame time. */
#define READS_APART_MS 4e-4
/* A dt may equal its frame time by chance, but not this many times in a row. */
#define COPIES_MIN 8

/* A true clock's errors cancel out, but for a frame at each end of a block of about this many. The
 * clock was bent if they add up to more than that, and this share of the block's time. */
#define BLOCK_FRAMES 128
#define DRIFT_SHARE 0.02

enum animation animation_of_row(const struct frame_parts *parts, double previous_speed)
{
    if (parts->speed != previous_speed || parts->speed < ROUNDING)
        return ANIMATION_NONE;
    double rounding_ms = ROUNDING * (parts->speed == 1 ? 1 : 1 + parts->frametime);
    bool is_copy = fabs(parts->game_dt - parts->frametime * parts->speed) <=
                   rounding_ms + READS_APART_MS * parts->speed;
    return is_copy ? ANIMATION_COPIED : ANIMATION_KNOWN;
}

double animation_error_ms(const struct frames *frames, const struct frame *frame)
{
    if (!frames->has_parts)
        return frame->game_error_ms;
    /* A frame does not keep its speed, so that a long log takes less memory. */
    double speed = ((double)frame->game_ms - frame->game_error_ms) / frame->ms;
    return frame->game_error_ms / fmax(speed, ROUNDING);
}

static void accept_chance_copies(struct frames *frames)
{
    struct frame *list = frames->list;
    size_t measured = 0;
    for (size_t i = 0; i < frames->count; i++)
        measured += list[i].animation == ANIMATION_KNOWN;
    for (size_t from = 0, to = 0; measured > 0 && from < frames->count; from = ++to) {
        while (to < frames->count && list[to].animation != ANIMATION_KNOWN)
            to++;
        for (size_t i = from; to - from < COPIES_MIN && i < to; i++) {
            if (list[i].animation == ANIMATION_COPIED)
                list[i].animation = ANIMATION_KNOWN;
        }
    }
}

static void judge_block(struct frames *frames, size_t from, size_t to)
{
    double drift_ms = 0;
    double real_ms = 0;
    double longest_ms = 0;
    for (const struct frame *frame = frames->list + from; frame < frames->list + to; frame++) {
        if (frame->animation != ANIMATION_KNOWN)
            continue;
        drift_ms += animation_error_ms(frames, frame);
        real_ms += frame->ms;
        longest_ms = fmax(longest_ms, frame->ms);
    }
    /* A hitch just before the block shows in the dt of its first frame. */
    longest_ms = fmax(longest_ms, from > 0 ? frames->list[from - 1].ms : 0);
    if (fabs(drift_ms) <= 2 * longest_ms + DRIFT_SHARE * real_ms)
        return;
    for (struct frame *frame = frames->list + from; frame < frames->list + to; frame++) {
        if (frame->animation == ANIMATION_KNOWN)
            frame->animation = ANIMATION_BENT;
    }
}

void animation_settle(struct frames *frames)
{
    if (!frames->has_parts)
        return;
    accept_chance_copies(frames);
    for (size_t from = 0, to; from < frames->count; from = to) {
        to = (frames->count - from) / BLOCK_FRAMES < 2 ? frames->count : from + BLOCK_FRAMES;
        judge_block(frames, from, to);
    }
}

enum animation animation_of_run(const struct frames *frames)
{
    size_t counts[ANIMATION_COUNT] = {0};
    for (size_t i = 0; i < frames->count; i++)
        counts[frames->list[i].animation]++;
    if (counts[ANIMATION_KNOWN] > counts[ANIMATION_COPIED] + counts[ANIMATION_BENT])
        return ANIMATION_KNOWN;
    if (counts[ANIMATION_BENT] > counts[ANIMATION_COPIED])
        return ANIMATION_BENT;
    return counts[ANIMATION_COPIED] > 0 ? ANIMATION_COPIED : ANIMATION_NONE;
}
