#include "time/pinning.h"

/* A frame is even if it is this near to the median. */
#define EVEN 0.1
#define AT_CAP 0.03
#define SAME_RATE 0.01
#define VSYNC_FPS_MIN 20
#define VSYNC_FPS_MAX 550
/* A hitch does not make us forget vsync's rate, but this many batches without it do. */
#define FORGET_BATCHES 8
#define PINNED_MAX_NS (10 * NS_PER_S)

static bool is_near(double value, double target, double share)
{
    return value > target * (1 - share) && value < target * (1 + share);
}

/* Returns the rate of the even frames, or 0 unless they are most of the batch. */
static double even_fps(const struct pinning *pinning)
{
    int64_t median_ns = pinning->frametimes_ns[PINNING_FRAMES / 2];
    int64_t sum_ns = 0;
    int count = 0;
    for (int i = 0; i < PINNING_FRAMES; i++) {
        if (is_near((double)pinning->frametimes_ns[i], (double)median_ns, EVEN)) {
            sum_ns += pinning->frametimes_ns[i];
            count++;
        }
    }
    return 4 * count >= 3 * PINNING_FRAMES ? count * (double)NS_PER_S / (double)sum_ns : 0;
}

/* At another speed, the game's own limiter may be what holds it, and its swaps then wait for the
 * next refresh too. But such frames span two refreshes or more, so that wait is at most half of
 * them. */
static bool waits_in_swap(const struct pinning *pinning, double speed)
{
    return 100 * pinning->swap_ns >= (speed == 1 ? 10 : 55) * pinning->span_ns;
}

/* Many drivers wait for vsync outside the swap, so the refresh rate counts as evidence too. */
static enum pin find_pin(const struct pinning *pinning, const struct pinning_frame *frame,
                         double fps)
{
    if (is_near(fps, frame->cap, AT_CAP))
        return PIN_CAP;
    if (!frame->may_have_vsync || fps < VSYNC_FPS_MIN || fps > VSYNC_FPS_MAX ||
        !is_near(fps, pinning->fps, SAME_RATE))
        return PIN_NONE;
    return is_near(fps, frame->vsync_fps, SAME_RATE) || waits_in_swap(pinning, frame->speed)
               ? PIN_VSYNC
               : PIN_NONE;
}

static void follow_vsync(struct pinning *pinning, const struct pinning_frame *frame, double fps)
{
    pinning->batches_without_vsync =
        pinning->pin == PIN_VSYNC ? 0
                                  : (int)min64(pinning->batches_without_vsync + 1, FORGET_BATCHES);
    if (pinning->batches_without_vsync == FORGET_BATCHES)
        pinning->vsync_fps = 0;
    else if (pinning->pin == PIN_VSYNC && is_near(fps, frame->vsync_fps, SAME_RATE))
        pinning->vsync_fps = frame->vsync_fps;
    else if (pinning->pin == PIN_VSYNC && !is_near(fps, pinning->vsync_fps, SAME_RATE))
        pinning->vsync_fps = (fps + pinning->fps) / 2;
}

bool pinning_add(struct pinning *pinning, const struct pinning_frame *frame)
{
    int gap = pinning->count++;
    for (; gap > 0 && pinning->frametimes_ns[gap - 1] > frame->frametime_ns; gap--)
        pinning->frametimes_ns[gap] = pinning->frametimes_ns[gap - 1];
    pinning->frametimes_ns[gap] = frame->frametime_ns;
    pinning->span_ns += frame->frametime_ns;
    pinning->swap_ns += frame->swap_ns;
    if (pinning->count < PINNING_FRAMES)
        return false;

    double fps = even_fps(pinning);
    pinning->pin = find_pin(pinning, frame, fps);
    follow_vsync(pinning, frame, fps);
    int64_t change_ns = pinning->pin == PIN_NONE ? -pinning->span_ns / 2 : pinning->span_ns;
    pinning->pinned_ns = clamp64(pinning->pinned_ns + change_ns, 0, PINNED_MAX_NS);
    pinning->fps = fps;
    pinning->count = 0;
    pinning->span_ns = pinning->swap_ns = 0;
    return true;
}
