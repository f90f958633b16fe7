#include "analysis/frames/frames.h"

#include <math.h>

/* Rounding leaves a sum of frame times a little off a bound that it meets on paper. */
#define ROUNDING_MS 1e-4

/* Rows are judged in blocks of at least this many. A block's clock and its frame times disagree if
 * they are further apart than this factor. */
#define BLOCK_ROWS 4
#define DISAGREEMENT 1.12

/* A frame met its cap if it waited at all and was no longer than this many periods. */
#define WAIT_MIN_MS 0.05
#define ON_TIME_PERIODS 1.05
#define PAUSE_MARGIN_MS 20

size_t frames_count_unpaused(const struct frames *frames)
{
    size_t count = 0;
    for (size_t i = 0; i < frames->count; i++)
        count += !frame_is_paused(&frames->list[i]);
    return count;
}

double frames_span_ms(const struct frames *frames)
{
    double span_ms = 0;
    for (size_t i = 0; i < frames->count; i++)
        span_ms += frames_step_ms(frames, i);
    return span_ms;
}

struct frames frames_between(const struct frames *frames, double from_s, double to_s)
{
    struct frames part = *frames;
    double end_ms = frames->start_s * 1e3;
    part.count = 0;
    for (size_t i = 0; i < frames->count; i++) {
        end_ms += frames_step_ms(frames, i);
        if (from_s > 0 && end_ms <= from_s * 1e3 + ROUNDING_MS) {
            part.list++;
            part.start_s = end_ms / 1e3;
        } else if (end_ms <= to_s * 1e3 + ROUNDING_MS) {
            part.count++;
        }
    }
    return part;
}

/* Blocks of rows vote, because a few long frames would outweigh all others in a sum. A block ends
 * only where the clock moves, which it may seldom do once a spreadsheet has rounded it. */
enum coverage frames_coverage(const struct frames *frames)
{
    const struct frame *list = frames->list;
    double clock_ms = 0;
    double frames_ms = 0;
    double block_clock_ms = 0;
    double block_frames_ms = 0;
    size_t block_rows = 0;
    size_t sparse_rows = 0;
    size_t crowded_rows = 0;
    size_t repeated_rows = 0;
    for (size_t i = 1; i < frames->count; i++) {
        block_clock_ms += list[i].step_ms;
        block_frames_ms += list[i].ms;
        block_rows++;
        repeated_rows += list[i].ms == list[i - 1].ms;
        if ((block_rows < BLOCK_ROWS || list[i].step_ms == 0) && i < frames->count - 1)
            continue;
        sparse_rows += block_clock_ms > DISAGREEMENT * block_frames_ms ? block_rows : 0;
        crowded_rows += block_clock_ms < block_frames_ms / DISAGREEMENT ? block_rows : 0;
        clock_ms += block_clock_ms;
        frames_ms += block_frames_ms;
        block_clock_ms = block_frames_ms = 0;
        block_rows = 0;
    }
    /* A tool that samples faster than the game draws writes the same frame several times. */
    bool is_oversampled = repeated_rows > frames->count / 20 && !frames->has_parts;
    if (2 * (sparse_rows + (is_oversampled ? crowded_rows : 0)) >= frames->count)
        return COVERAGE_SAMPLED;
    if (2 * crowded_rows >= frames->count ||
        (frames->has_parts && clock_ms < frames_ms / DISAGREEMENT))
        return COVERAGE_OVERLAPPING;
    return clock_ms > 1.02 * frames_ms + 100 ? COVERAGE_GAPS : COVERAGE_WHOLE;
}

static double period_ms(double cap)
{
    return cap > 0 ? 1e3 / cap : 0;
}

static bool includes_pause(const struct frame_parts *parts, double previous_cap)
{
    if (!isnan(parts->paused))
        return parts->paused != 0;
    /* A cap never waits for two periods, and never holds back the game's clock. A pause does. */
    double longest_period_ms = fmax(period_ms(parts->cap), period_ms(previous_cap));
    return parts->wait > 2 * longest_period_ms + PAUSE_MARGIN_MS &&
           parts->game_dt < parts->frametime * parts->speed / 2;
}

enum bottleneck frame_bottleneck(const struct frame_parts *parts, double previous_cap)
{
    if (includes_pause(parts, previous_cap))
        return BOTTLENECK_PAUSE;
    bool met_cap = parts->cap > 0 && parts->wait > WAIT_MIN_MS &&
                   parts->frametime * parts->cap <= 1e3 * ON_TIME_PERIODS;
    if (met_cap || (parts->wait > parts->work && parts->wait > parts->swap))
        return BOTTLENECK_CAP;
    return parts->swap > parts->work ? BOTTLENECK_SWAP : BOTTLENECK_GAME;
}
