#include "analysis/frames/frames.h"

#include <math.h>

/* Sums of frame times are a little off a bound that they meet on paper. */
#define SLACK_MS 1e-4
#define BLOCK_ROWS 4
#define APART 1.12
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

/* By a vote of blocks of rows, since a few long frames would outweigh the rest in a sum. A block
 * ends only where the clock moves, which after a spreadsheet may be seldom. */
enum coverage frames_coverage(const struct frames *frames)
{
    double span_ms = 0;
    double total_ms = 0;
    double block_span_ms = 0;
    double block_total_ms = 0;
    size_t wide = 0;
    size_t narrow = 0;
    size_t repeats = 0;
    for (size_t i = 1, rows = 1; i < frames->count; i++, rows++) {
        block_span_ms += frames->step_ms[i];
        block_total_ms += frames->ms[i];
        repeats += frames->ms[i] == frames->ms[i - 1];
        if ((rows < BLOCK_ROWS || frames->step_ms[i] == 0) && i < frames->count - 1)
            continue;
        wide += block_span_ms > APART * block_total_ms ? rows : 0;
        narrow += block_span_ms < block_total_ms / APART ? rows : 0;
        span_ms += block_span_ms;
        total_ms += block_total_ms;
        block_span_ms = block_total_ms = 0;
        rows = 0;
    }
    /* Sampling more often than frames come gives the same one again. */
    bool has_repeats = repeats > frames->count / 20 && !frames->holders;
    if (2 * (wide + (has_repeats ? narrow : 0)) >= frames->count)
        return COVERAGE_SAMPLED;
    if (2 * narrow >= frames->count || (frames->holders && span_ms < total_ms / APART))
        return COVERAGE_OVERLAPPING;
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
