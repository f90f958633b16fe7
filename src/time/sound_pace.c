#include "time/sound_pace.h"

#define SPAN_NS NS_PER_S
#define SPAN_FRAMES_MIN 8
/* A game at a high frame rate may wait for its sound only once in several frames. */
#define FRAMES_PER_CALL_MAX 4

enum sound_pace sound_pace_frame(struct sound_pace_judge *judge, struct real_time now,
                                 struct sound_evidence evidence)
{
    /* A game that has been loading or paused starts afresh. */
    if (judge->start.ns == 0 || now.ns - judge->last_frame.ns > SPAN_NS)
        *judge = (struct sound_pace_judge){.start = now, .loop_calls = evidence.loop_calls};
    judge->last_frame = now;
    judge->frames++;
    judge->sound_frames += evidence.loop_calls != judge->loop_calls;
    judge->loop_calls = evidence.loop_calls;
    if (now.ns - judge->start.ns < SPAN_NS || judge->frames < SPAN_FRAMES_MIN)
        return SOUND_UNKNOWN;

    enum sound_pace pace = evidence.has_sound ? SOUND_PLAYS : SOUND_ABSENT;
    if (judge->sound_frames * FRAMES_PER_CALL_MAX >= judge->frames)
        pace = SOUND_PACES;
    bool agrees = pace == judge->last_span;
    judge->last_span = pace;
    judge->start = now;
    judge->frames = judge->sound_frames = 0;
    return agrees ? pace : SOUND_UNKNOWN;
}
