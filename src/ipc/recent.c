#include "ipc/recent.h"

#define SPAN_NS (500 * NS_PER_MS)

double recent_fps(const struct recent *recent, struct real_time now)
{
    uint64_t count = recent->count;
    if (count == 0)
        return -1;
    int64_t silence_ns = now.ns - clamp64(recent->last_ns, 0, now.ns);
    /* The frame that is being made counts only once it is clearly overdue. */
    if (silence_ns < 2 * recent_ns(recent, count - 1) + SPAN_NS / 4)
        silence_ns = 0;
    int64_t span_ns = silence_ns;
    uint64_t frames = 0;
    while (span_ns < SPAN_NS && frames < count && frames < RECENT_FRAMES)
        span_ns += recent_ns(recent, count - ++frames);
    return (double)frames * NS_PER_S / (double)max64(span_ns, 1);
}
