#include "time/debt.h"

#include <stdlib.h>

#include "time/wait_loop.h"

#define SAME_DEADLINE_NS (2 * NS_PER_MS)
#define LONG_DEBT_NS (4 * NS_PER_S)
/* A small debt may be a limiter's that keeps no deadline. So it is paid back, this much a frame. */
#define INSTALMENT_NS (4 * NS_PER_MS)

static bool matches(const struct debt *debt, const struct debt_note *note, enum wait_kind kind,
                    struct game_time now, struct game_time deadline, int64_t frame_ns)
{
    int64_t debt_ns = note->until.ns - now.ns;
    int64_t beyond_ns = deadline.ns - note->until.ns;
    if (debt_ns <= 0 || kind != note->kind || debt->skipped.until.ns > note->until.ns)
        return false;
    if (debt_ns <= LIMITER_PERIOD_MAX_NS)
        return beyond_ns > 0 && beyond_ns <= frame_ns;
    /* A long debt gets a wide tolerance, because missing it would freeze the game for that long. */
    int64_t tolerance_ns = debt_ns > LONG_DEBT_NS ? debt_ns / 2 : LIMITER_PERIOD_MAX_NS;
    return beyond_ns >= -min64(tolerance_ns, debt_ns / 2) && beyond_ns <= tolerance_ns;
}

bool debt_is_asked_for(const struct debt *debt, enum wait_kind kind, struct game_time now,
                       struct game_time deadline, int64_t frame_ns)
{
    /* A limiter that checks the clock asks again for the sleep that it has just been denied. */
    bool is_again = debt->skipped.until.ns - now.ns > LIMITER_PERIOD_MAX_NS &&
                    kind == debt->skipped.kind &&
                    llabs(deadline.ns - debt->skipped.until.ns) <= SAME_DEADLINE_NS;
    return is_again || matches(debt, &debt->owed, kind, now, deadline, frame_ns) ||
           matches(debt, &debt->older, kind, now, deadline, frame_ns);
}

void debt_note_skip(struct debt *debt, enum wait_kind kind, struct game_time now,
                    struct game_time deadline)
{
    if (deadline.ns <= debt->skipped.until.ns)
        return;
    debt->skipped = (struct debt_note){deadline, kind};
    debt->lead_ns = deadline.ns - now.ns;
}

void debt_end_frame(struct debt *debt)
{
    if (debt->skipped.until.ns == 0)
        return;
    if (debt->skipped.until.ns < debt->owed.until.ns - LIMITER_PERIOD_MAX_NS)
        debt->older = debt->owed;
    debt->owed = debt->skipped;
    debt->skipped.until.ns = 0;
}

struct game_time debt_forgive(struct debt *debt, enum wait_kind kind, struct game_time now,
                              struct game_time deadline)
{
    if (debt->lead_ns <= LIMITER_PERIOD_MAX_NS)
        debt->lead_ns = max64(debt->lead_ns - INSTALMENT_NS, 0);
    int64_t span_ns = clamp64(deadline.ns - now.ns - debt->lead_ns, 0, LIMITER_PERIOD_MAX_NS);
    debt->lead_ns = deadline.ns - now.ns - span_ns;
    debt->owed = (struct debt_note){deadline, kind};
    return (struct game_time){now.ns + span_ns};
}
