#include "analysis/frames/shape.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/units.h"

struct thinner {
    struct point *out;
    size_t kept;
    size_t stretch;
    size_t seen; /* of this stretch */
    size_t left;
    struct point least;
    struct point most;
};

static struct thinner thinner_for(size_t count, struct point *out, size_t room)
{
    size_t stretches = room / 2;
    return (struct thinner){.out = out,
                            .stretch = count <= room ? 1 : (count + stretches - 1) / stretches,
                            .left = count};
}

static inline void thinner_add(struct thinner *thinner, struct point point)
{
    if (thinner->seen == 0 || point.ms < thinner->least.ms)
        thinner->least = point;
    if (thinner->seen == 0 || point.ms > thinner->most.ms)
        thinner->most = point;
    thinner->left--;
    if (++thinner->seen < thinner->stretch && thinner->left > 0)
        return;
    bool rises = thinner->least.at_s < thinner->most.at_s;
    thinner->out[thinner->kept++] = rises ? thinner->least : thinner->most;
    if (thinner->least.ms != thinner->most.ms)
        thinner->out[thinner->kept++] = rises ? thinner->most : thinner->least;
    thinner->seen = 0;
}

size_t shape_thin(const struct excerpt *excerpt, struct point *out, size_t room)
{
    const struct frames *frames = &excerpt->frames;
    struct thinner thinner = thinner_for(frames->count, out, room);
    double at_ms = excerpt->start_s * 1e3;
    for (size_t i = 0; i < frames->count; i++) {
        at_ms += frames_step_ms(frames, i);
        thinner_add(&thinner, (struct point){at_ms * 1e-3, frames->ms[i]});
    }
    return thinner.kept;
}

size_t shape_thin_again(const struct point *points, size_t count, struct point *out, size_t room)
{
    struct thinner thinner = thinner_for(count, out, room);
    for (size_t i = 0; i < count; i++)
        thinner_add(&thinner, points[i]);
    return thinner.kept;
}

struct columns {
    int first;
    int last;
};

static struct columns columns_of(struct point point, double from_s, double to_s, int count)
{
    double per_s = count / fmax(to_s - from_s, 1e-9);
    double end = fmin(fmax((point.at_s - from_s) * per_s, 0), count - 1);
    return (struct columns){(int)fmin(fmax(end - point.ms / 1e3 * per_s + 0.5, 0), end), (int)end};
}

void shape_columns(const struct point *points, size_t count, double from_s, double to_s,
                   double *columns, int column_count)
{
    for (int i = 0; i < column_count; i++)
        columns[i] = NAN;
    int filled = 0;
    for (size_t i = 0; i < count; i++) {
        struct columns own = columns_of(points[i], from_s, to_s, column_count);
        /* Between two samples, the lower goes on. */
        for (; filled < own.first; filled++)
            columns[filled] = fmin(points[i].ms, points[i - (i > 0)].ms);
        for (int column = own.first; column <= own.last; column++)
            columns[column] = fmax(columns[column], points[i].ms);
        filled = (int)max64(filled, own.last + 1);
    }
}

void shape_mark(const struct point *points, size_t count, double from_s, double to_s, bool *columns,
                int column_count)
{
    memset(columns, 0, (size_t)column_count * sizeof(*columns));
    for (size_t i = 0; i < count; i++) {
        struct columns own = columns_of(points[i], from_s, to_s, column_count);
        while (own.first <= own.last)
            columns[own.first++] = true;
    }
}

/* A double's exponent and first bits are its bin. */
static int bin_of(double ms)
{
    int64_t bits;
    memcpy(&bits, &ms, sizeof(bits));
    int64_t least = (int64_t)(DBL_MAX_EXP - 1 + BIN_LEAST_POWER) << BIN_BITS;
    return (int)clamp64((bits >> (DBL_MANT_DIG - 1 - BIN_BITS)) - least, 0, BINS - 1);
}

void shape_count(const struct frames *frames, struct histogram *histogram)
{
    memset(histogram, 0, sizeof(*histogram));
    for (size_t i = 0; i < frames->count; i++)
        histogram->counts[bin_of(frames->ms[i])]++;
}

struct binning shape_binning(double min_ms, double max_ms, int most)
{
    int width = 1;
    while (bin_of(max_ms) / width - bin_of(min_ms) / width >= most)
        width *= 2;
    return (struct binning){bin_of(min_ms) / width * width, width,
                            bin_of(max_ms) / width - bin_of(min_ms) / width + 1};
}

double shape_bin_start_ms(struct binning binning, int bin)
{
    int fine = binning.first + bin * binning.width;
    return ldexp(1 + (double)(fine % (1 << BIN_BITS)) / (1 << BIN_BITS),
                 (fine >> BIN_BITS) + BIN_LEAST_POWER);
}

double shape_bin_frames(const struct histogram *histogram, struct binning binning, int bin)
{
    double frames = 0;
    int from = binning.first + bin * binning.width;
    for (int fine = from; fine < from + binning.width && fine < BINS; fine++)
        frames += histogram->counts[fine];
    return frames;
}
