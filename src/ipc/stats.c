#include "ipc/stats.h"

#define OCTAVE (1 << STATS_OCTAVE_BITS)

static int bucket_of(int64_t ns)
{
    if (ns < OCTAVE)
        return (int)ns;
    int shift = 63 - __builtin_clzll((uint64_t)ns) - STATS_OCTAVE_BITS;
    return (int)min64((int64_t)shift * OCTAVE + (ns >> shift), STATS_BUCKETS - 1);
}

static double bucket_middle_ns(int bucket)
{
    int shift = (int)max64(bucket / OCTAVE - 1, 0);
    return (bucket - shift * OCTAVE + 0.5) * (double)(INT64_C(1) << shift);
}

bool stats_add(struct stats *stats, struct real_time now, int64_t real_ns, int64_t game_ns,
               int64_t previous_ns)
{
    real_ns = max64(real_ns, 1);
    int64_t pace_ns = min64(real_ns, previous_ns);
    if (stats->last_end_ns > now.ns - real_ns && stats->last_pace_ns < pace_ns / 2) {
        stats->untimed++;
        return false;
    }
    atomic_store_explicit(&stats->last_end_ns, now.ns, memory_order_relaxed);
    atomic_store_explicit(&stats->last_pace_ns, pace_ns, memory_order_relaxed);
    stats->real_ns += (uint64_t)real_ns;
    stats->game_ns += (uint64_t)max64(game_ns, 0);
    stats->buckets[bucket_of(real_ns)]++;
    return true;
}

struct stats_summary stats_summarize(const struct stats *stats)
{
    uint64_t timed = 0;
    for (int i = 0; i < STATS_BUCKETS; i++)
        timed += stats->buckets[i];
    struct stats_summary summary = {.frames = timed + stats->untimed};
    double real_ns = (double)stats->real_ns;
    if (timed == 0 || real_ns == 0)
        return summary;

    int bucket = 0;
    uint64_t rank = timed - timed / 100;
    for (uint64_t seen = stats->buckets[0]; seen < rank && bucket < STATS_BUCKETS - 1;)
        seen += stats->buckets[++bucket];
    summary.fps_avg = (double)timed * NS_PER_S / real_ns;
    summary.fps_low_1 = NS_PER_S / bucket_middle_ns(bucket);
    summary.speed = (double)stats->game_ns / real_ns;
    return summary;
}
