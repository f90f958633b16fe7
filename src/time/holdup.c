#include "time/holdup.h"

/* A rate this near to the cap has reached it. */
#define REACHED 0.9
/* With no cap, nobody takes a rate above this for a lock. If the machine is simply busy, only a
 * rate up to the second number could be mistaken for one. */
#define LOCKED_FPS_MAX 250
#define BUSY_FPS_MAX 63
#define USUAL_REFRESH 60
#define REFRESH_DIVISOR_MAX 4
#define SAME_RATE 0.015

static bool takes(const struct holdup_evidence *evidence, int64_t ns, int percent)
{
    return 100 * ns >= percent * evidence->span_ns;
}

static bool follows_refresh(const struct holdup_evidence *evidence)
{
    double refresh = evidence->refresh > 0 ? evidence->refresh : USUAL_REFRESH;
    for (int divisor = 1; divisor <= REFRESH_DIVISOR_MAX; divisor++) {
        double ratio = holdup_fps(evidence) * divisor / refresh;
        if (ratio > 1 - SAME_RATE && ratio < 1 + SAME_RATE)
            return true;
    }
    return false;
}

static enum holdup find_cause(const struct holdup_evidence *evidence)
{
    if (takes(evidence, evidence->lost_ns, 25))
        return HOLDUP_LIMITER;
    if (takes(evidence, evidence->swap_ns, 50))
        return evidence->wants_vsync || follows_refresh(evidence) ? HOLDUP_VSYNC : HOLDUP_GPU;
    if (takes(evidence, evidence->thread_cpu_ns, 60) ||
        takes(evidence, evidence->process_cpu_ns, 90))
        return HOLDUP_CPU;
    if (2 * evidence->sound_frames > evidence->frames)
        return HOLDUP_SOUND;
    return evidence->wants_vsync ? HOLDUP_VSYNC : HOLDUP_UNSEEN;
}

enum holdup holdup_find(const struct holdup_evidence *evidence)
{
    double fps = holdup_fps(evidence);
    enum holdup cause = find_cause(evidence);
    if (evidence->cap > 0)
        return fps < REACHED * evidence->cap ? cause : HOLDUP_NONE;
    bool is_busy = cause == HOLDUP_CPU || cause == HOLDUP_GPU;
    bool is_lifted = 2 * evidence->lifted_frames > evidence->frames;
    if (fps > (is_busy ? BUSY_FPS_MAX : LOCKED_FPS_MAX) ||
        (is_lifted && (is_busy || evidence->wants_vsync)))
        return HOLDUP_NONE;
    return cause;
}
