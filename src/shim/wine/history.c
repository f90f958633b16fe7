#include "shim/wine/history.h"

#include <string.h>

/* No limiter holds a game below 8 FPS. */
#define SPAN_MAX_NS (125 * NS_PER_MS)
/* A timeout adds one to a score, and a signal halves it. So a limiter's wait outlasts one signal,
 * but not two in a row. */
#define SCORE_NEEDED 3
#define SCORE_MAX 6

struct wine_objects wine_objects_of(void *const *handles, uint32_t count)
{
    struct wine_objects objects = {count ? (uint32_t)(uintptr_t)handles[0] : 0, 0};
    for (uint32_t i = 1; i < count; i++)
        objects.hash = (objects.hash + (uint32_t)(uintptr_t)handles[i]) * 2654435761U;
    return objects;
}

/* Returns WINE_HISTORY if they are not known. */
static int index_of(const struct wine_history *history, struct wine_objects objects)
{
    int i = 0;
    while (i < WINE_HISTORY && (history->recent[i].objects.first != objects.first ||
                                history->recent[i].objects.hash != objects.hash))
        i++;
    return i;
}

bool wine_history_expect_timeout(const struct wine_history *history, struct wine_objects objects)
{
    int i = index_of(history, objects);
    return i < WINE_HISTORY && history->recent[i].score >= SCORE_NEEDED;
}

bool wine_history_were_signalled(const struct wine_history *history, struct wine_objects objects)
{
    uint8_t bit = (uint8_t)(objects.first / 4);
    return history->signalled[bit / 64] >> bit % 64 & 1;
}

void wine_history_note(struct wine_history *history, struct wine_objects objects, bool timed_out)
{
    int i = index_of(history, objects);
    if (!timed_out) {
        uint8_t bit = (uint8_t)(objects.first / 4);
        history->signalled[bit / 64] |= UINT64_C(1) << bit % 64;
        if (i < WINE_HISTORY)
            history->recent[i].score /= 2;
        return;
    }
    int score = i < WINE_HISTORY ? history->recent[i].score : 0;
    memmove(&history->recent[1], &history->recent[0],
            (size_t)min64(i, WINE_HISTORY - 1) * sizeof(history->recent[0]));
    history->recent[0] = (struct wine_habit){objects, score + (score < SCORE_MAX)};
}

void wine_history_forget(struct wine_history *history, uint32_t handle)
{
    for (int i = 0; i < WINE_HISTORY && handle; i++) {
        if (history->recent[i].objects.first == handle)
            history->recent[i].score = 0;
    }
}

bool wine_history_is_short(const struct wine_history *history, struct game_time now,
                           struct game_time deadline)
{
    return deadline.ns - max64(now.ns, history->owed_until.ns) <= SPAN_MAX_NS;
}

void wine_history_ended(struct wine_history *history, struct game_time deadline)
{
    history->owed_until.ns = max64(history->owed_until.ns, deadline.ns);
}
