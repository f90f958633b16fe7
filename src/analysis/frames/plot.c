#include "analysis/frames/plot.h"

#include <math.h>

#include "analysis/frames/animation.h"

/* Takes points one by one, and puts out the shortest and the longest of each group. */
struct thinning {
    struct point *out;
    size_t kept;
    size_t points_left;
    size_t group_size;
    size_t in_group;
    struct point shortest;
    struct point longest;
};

static struct thinning thinning_begin(size_t count, struct point *out, size_t room)
{
    size_t groups = room / 2;
    size_t group_size = count <= room ? 1 : (count + groups - 1) / groups;
    return (struct thinning){.out = out, .points_left = count, .group_size = group_size};
}

static void thinning_add(struct thinning *thinning, struct point point)
{
    if (thinning->in_group == 0 || point.ms < thinning->shortest.ms)
        thinning->shortest = point;
    if (thinning->in_group == 0 || point.ms > thinning->longest.ms)
        thinning->longest = point;
    thinning->points_left--;
    if (++thinning->in_group < thinning->group_size && thinning->points_left > 0)
        return;
    bool rises = thinning->shortest.at_s < thinning->longest.at_s;
    thinning->out[thinning->kept++] = rises ? thinning->shortest : thinning->longest;
    if (thinning->shortest.ms != thinning->longest.ms)
        thinning->out[thinning->kept++] = rises ? thinning->longest : thinning->shortest;
    thinning->in_group = 0;
}

size_t plot_thin_frames(const struct frames *frames, struct point *out, size_t room)
{
    struct thinning thinning = thinning_begin(frames_count_unpaused(frames), out, room);
    double at_ms = frames->start_s * 1e3;
    for (size_t i = 0; i < frames->count; i++) {
        at_ms += frames_step_ms(frames, i);
        if (!frame_is_paused(&frames->list[i]))
            thinning_add(&thinning, (struct point){at_ms * 1e-3, frames->list[i].ms});
    }
    return thinning.kept;
}

size_t plot_thin_points(const struct point *points, size_t count, struct point *out, size_t room)
{
    struct thinning thinning = thinning_begin(count, out, room);
    for (size_t i = 0; i < count; i++)
        thinning_add(&thinning, points[i]);
    return thinning.kept;
}

size_t plot_thin_errors(const struct frames *frames, size_t count, struct point *out, size_t room)
{
    struct thinning thinning = thinning_begin(count, out, room);
    double at_ms = frames->start_s * 1e3;
    for (size_t i = 0; thinning.points_left > 0 && i < frames->count; i++) {
        const struct frame *frame = &frames->list[i];
        at_ms += frames_step_ms(frames, i);
        if (frame->animation == ANIMATION_KNOWN)
            thinning_add(&thinning,
                         (struct point){at_ms * 1e-3, animation_error_ms(frames, frame)});
    }
    return thinning.kept;
}

static size_t find_stretches(const struct frames *frames, bool (*belongs)(const struct frame *),
                             struct point *out, size_t room)
{
    size_t count = 0;
    double at_ms = frames->start_s * 1e3;
    for (size_t i = 0; i < frames->count; i++) {
        at_ms += frames_step_ms(frames, i);
        if (!belongs(&frames->list[i]))
            continue;
        if (i == 0 || !belongs(&frames->list[i - 1])) {
            if (count == room)
                break;
            out[count++] = (struct point){0};
        }
        out[count - 1].at_s = at_ms / 1e3;
        out[count - 1].ms += frames->list[i].ms;
    }
    return count;
}

size_t plot_find_pauses(const struct frames *frames, struct point *out, size_t room)
{
    return find_stretches(frames, frame_is_paused, out, room);
}

static bool has_no_error(const struct frame *frame)
{
    return frame->animation != ANIMATION_KNOWN;
}

size_t plot_find_error_gaps(const struct frames *frames, struct point *out, size_t room)
{
    return find_stretches(frames, has_no_error, out, room);
}

struct column_range {
    int first;
    int last;
};

static struct column_range columns_of(struct plot_axis axis, struct point frame)
{
    double columns_per_s = axis.columns / fmax(axis.to_s - axis.from_s, 1e-9);
    double end = fmin(fmax((frame.at_s - axis.from_s) * columns_per_s, 0), axis.columns - 1);
    double start = fmin(fmax(end - frame.ms / 1e3 * columns_per_s + 0.5, 0), end);
    return (struct column_range){(int)start, (int)end};
}

void plot_fill_columns(struct plot_axis axis, const struct point *points, size_t count,
                       double *column_ms)
{
    for (int column = 0; column < axis.columns; column++)
        column_ms[column] = NAN;
    int filled = 0;
    for (size_t i = 0; i < count; i++) {
        struct column_range range = columns_of(axis, points[i]);
        /* Columns between two samples get the shorter one, so that a spike does not look wide. */
        for (; filled < range.first; filled++)
            column_ms[filled] = fmin(points[i].ms, points[i > 0 ? i - 1 : 0].ms);
        for (int column = range.first; column <= range.last; column++)
            column_ms[column] = fmax(column_ms[column], points[i].ms);
        if (filled <= range.last)
            filled = range.last + 1;
    }
}

double plot_fill_error_columns(struct plot_axis axis, const struct point *errors, size_t count,
                               double *column_ms)
{
    double largest_ms = 0;
    for (int column = 0; column < axis.columns; column++)
        column_ms[column] = NAN;
    for (size_t i = 0; i < count; i++) {
        int column = columns_of(axis, errors[i]).last;
        column_ms[column] = fmax(column_ms[column], fabs(errors[i].ms));
        largest_ms = fmax(largest_ms, column_ms[column]);
    }
    return largest_ms;
}

void plot_mark_columns(struct plot_axis axis, const struct point *points, size_t count,
                       bool *is_marked)
{
    for (size_t i = 0; i < count; i++) {
        struct column_range range = columns_of(axis, points[i]);
        for (int column = range.first; column <= range.last; column++)
            is_marked[column] = true;
    }
}
