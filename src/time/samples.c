#include "time/samples.h"

#include "base/units.h"

void window_add(struct window *window, int64_t ns)
{
    int32_t sample = (int32_t)clamp64(ns, 0, INT32_MAX);
    int32_t *sorted = window->by_size;
    int gap = 0;
    if (window->count < WINDOW_SIZE) {
        gap = window->count++;
        window->by_age[gap] = sample;
    } else {
        while (sorted[gap] != window->by_age[window->oldest])
            gap++;
        window->by_age[window->oldest] = sample;
        window->oldest = (window->oldest + 1) % WINDOW_SIZE;
    }
    for (; gap > 0 && sorted[gap - 1] > sample; gap--)
        sorted[gap] = sorted[gap - 1];
    for (; gap + 1 < window->count && sorted[gap + 1] < sample; gap++)
        sorted[gap] = sorted[gap + 1];
    sorted[gap] = sample;
}

int64_t window_longest(const struct window *window, int outliers)
{
    if (window->count == 0)
        return 0;
    return window->by_size[window->count - 1 - min64(outliers, window->count / 3)];
}
