/* What is said to hold a game back. */
#include "time/holdup.h"
#include "unit.h"

static void a_holdup_is_named_only_when_the_rate_stays_down(void **state)
{
    const int64_t most = 900 * MS;
    const struct {
        struct holdup_evidence evidence;
        enum holdup cause;
    } cases[] = {
        {{.frames = 30, .cap = 60, .lost_ns = most, .thread_cpu_ns = most}, HOLDUP_LIMITER},
        {{.frames = 30, .cap = 60, .swap_ns = most}, HOLDUP_VSYNC},
        {{.frames = 72, .swap_ns = most, .refresh = 144}, HOLDUP_VSYNC},
        {{.frames = 41, .cap = 60, .swap_ns = most}, HOLDUP_GPU},
        {{.frames = 41, .cap = 60, .process_cpu_ns = 2 * most}, HOLDUP_CPU},
        {{.frames = 60, .sound_frames = 60}, HOLDUP_SOUND},
        {{.frames = 30}, HOLDUP_UNSEEN},
        {{.frames = 59, .cap = 60}, HOLDUP_NONE},
        {{.frames = 140, .thread_cpu_ns = most}, HOLDUP_NONE},
        {{.frames = 45, .lifted_frames = 45, .swap_ns = most}, HOLDUP_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct holdup_evidence evidence = cases[i].evidence;
        evidence.span_ns = NS_PER_S;
        assert_int_equal(holdup_find(&evidence), cases[i].cause);
    }
}

RUN_TESTS(TEST(a_holdup_is_named_only_when_the_rate_stays_down))
