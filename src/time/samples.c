#include "time/samples.h"

#include "base/units.h"

void samples_add(struct samples *samples, int64_t ns)
{
    int32_t sample = (int32_t)clamp64(ns, 0, INT32_MAX);
    int32_t *sorted = samples->by_size;
    int gap = 0;
    if (samples->count < SAMPLES_MAX) {
        gap = samples->count++;
        samples->by_age[gap] = sample;
    } else {
        while (sorted[gap] != samples->by_age[samples->oldest])
            gap++;
        samples->by_age[samples->oldest] = sample;
        samples->oldest = (samples->oldest + 1) % SAMPLES_MAX;
    }
    for (; gap > 0 && sorted[gap - 1] > sample; gap--)
        sorted[gap] = sorted[gap - 1];
    for (; gap + 1 < samples->count && sorted[gap + 1] < sample; gap++)
        sorted[gap] = sorted[gap + 1];
    sorted[gap] = sample;
}

int64_t samples_longest(const struct samples *samples, int outliers)
{
    if (samples->count == 0)
        return 0;
    return samples->by_size[samples->count - 1 - min64(outliers, samples->count / 3)];
}
