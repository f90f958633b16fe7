#include "core/analysis/frames.h"

#include <math.h>

/* Sums of frame times are a little off a bound that they meet on paper. */
#define SLACK_MS 1e-4
#define ON_TIME 1.05
#define WAIT_MIN_MS 0.05
#define PAUSE_MARGIN_MS 20

struct excerpt frames_trim(const struct frames *frames, double from_s, double to_s)
{
    size_t first = 0;
    double at_ms = 0;
    while (first < frames->count && from_s > 0 &&
           at_ms + frames_step_ms(frames, first) <= from_s * 1e3 + SLACK_MS)
        at_ms += frames_step_ms(frames, first++);
    struct excerpt excerpt = {*frames, first, at_ms / 1e3};
    size_t end = isinf(to_s) ? frames->count : first;
    while (end < frames->count && at_ms + frames_step_ms(frames, end) <= to_s * 1e3 + SLACK_MS)
        at_ms += frames_step_ms(frames, end++);
    struct frames *part = &excerpt.frames;
    part->count = end - first;
#define FROM_FIRST(array) (part->array = frames->array ? frames->array + first : NULL)
    FROM_FIRST(ms);
    FROM_FIRST(step_ms);
    FROM_FIRST(fps);
    FROM_FIRST(game_ms);
    FROM_FIRST(stray_ms);
    FROM_FIRST(holders);
    return excerpt;
}

enum coverage frames_coverage(const struct frames *frames)
{
    double span_ms = 0;
    double total_ms = 0;
    size_t wide = 0;
    size_t repeats = 0;
    for (size_t i = 1; i < frames->count; i++) {
        span_ms += frames->step_ms[i];
        total_ms += frames->ms[i];
        wide += frames->step_ms[i] > 1.25 * frames->ms[i];
        repeats += frames->ms[i] == frames->ms[i - 1];
    }
    if (span_ms > 1.25 * total_ms && wide >= frames->count / 2)
        return COVERAGE_SAMPLED;
    /* Sampling more often than frames come gives the same one again. */
    if (span_ms < 0.9 * total_ms)
        return repeats > frames->count / 10 && !frames->holders ? COVERAGE_SAMPLED
                                                                : COVERAGE_OVERLAPPING;
    return span_ms > 1.02 * total_ms + 100 ? COVERAGE_GAPS : COVERAGE_WHOLE;
}

static double period_ms(double cap)
{
    return cap > 0 ? 1e3 / cap : 0;
}

enum holder frames_holder(const struct frame_parts *row, double cap_before)
{
    /* No cap waits that long, and under none does the game's clock fall behind. */
    if (row->wait > PAUSE_MARGIN_MS && row->game_dt < row->frametime * row->speed / 2 &&
        row->wait > 2 * fmax(period_ms(row->cap), period_ms(cap_before)) + PAUSE_MARGIN_MS)
        return HOLDER_PAUSE;
    bool is_on_time = row->wait > WAIT_MIN_MS && row->frametime * row->cap <= 1e3 * ON_TIME;
    if ((is_on_time && row->cap > 0) || (row->wait > row->work && row->wait > row->swap))
        return HOLDER_CAP;
    return row->swap > row->work ? HOLDER_SWAP : HOLDER_GAME;
}
