#include "analysis/frames/histogram.h"

#include <math.h>
#include <string.h>

#include "base/units.h"

static int bin_of(double ms)
{
    int power = ilogb(ms);
    int within_octave = (int)((ldexp(ms, -power) - 1) * HISTOGRAM_BINS_PER_OCTAVE);
    int bin = (power - HISTOGRAM_FIRST_POWER) * HISTOGRAM_BINS_PER_OCTAVE + within_octave;
    return (int)clamp64(bin, 0, HISTOGRAM_BINS - 1);
}

void histogram_count(struct histogram *histogram, const struct frames *frames)
{
    memset(histogram, 0, sizeof(*histogram));
    for (size_t i = 0; i < frames->count; i++) {
        if (!frame_is_paused(&frames->list[i]))
            histogram->counts[bin_of(frames->list[i].ms)]++;
    }
}

struct histogram_bars histogram_choose_bars(double min_ms, double max_ms, int most)
{
    int first = bin_of(min_ms);
    int last = bin_of(max_ms);
    int width = 1;
    while (last / width - first / width >= most)
        width *= 2;
    return (struct histogram_bars){first / width * width, width, last / width - first / width + 1};
}

double histogram_bar_start_ms(struct histogram_bars bars, int bar)
{
    int bin = bars.first_bin + bar * bars.bins_per_bar;
    double within_octave = (double)(bin % HISTOGRAM_BINS_PER_OCTAVE) / HISTOGRAM_BINS_PER_OCTAVE;
    return ldexp(1 + within_octave, HISTOGRAM_FIRST_POWER + bin / HISTOGRAM_BINS_PER_OCTAVE);
}

double histogram_bar_frames(const struct histogram *histogram, struct histogram_bars bars, int bar)
{
    double frames = 0;
    int first = bars.first_bin + bar * bars.bins_per_bar;
    for (int bin = first; bin < first + bars.bins_per_bar && bin < HISTOGRAM_BINS; bin++)
        frames += histogram->counts[bin];
    return frames;
}
