#include "options/variables.h"
#include "time/pinning.h"
#include "unit.h"

#define REFRESH_NS (NS_PER_S / 60)

static struct pinning pinning;

/* Each frame's time is off by up to `jitter_ns`, as when its present is seen a little late. */
static void play(struct pinning_frame frame, int frames, int64_t jitter_ns)
{
    uint64_t seed = 1;
    int64_t frametime_ns = frame.frametime_ns;
    for (int64_t late_ns = 0; frames-- > 0;) {
        int64_t now_late_ns = random_between(&seed, 0, jitter_ns);
        frame.frametime_ns = frametime_ns + now_late_ns - late_ns;
        late_ns = now_late_ns;
        pinning_add(&pinning, &frame);
    }
}

static double vsync_fps_of(struct pinning_frame frame)
{
    pinning = (struct pinning){0};
    play(frame, 3 * PINNING_FRAMES, 500 * US);
    return pinning.vsync_fps;
}

static void vsync_is_told_by_the_swap_or_by_the_refresh_rate(void **state)
{
    assert_between(vsync_fps_of((struct pinning_frame){REFRESH_NS, 14 * MS, 0, 0.5, true, 0}), 59.9,
                   60.1);
    assert_between(vsync_fps_of((struct pinning_frame){REFRESH_NS, 3 * MS, 0, 1, true, 0}), 59.9,
                   60.1);
    assert_between(vsync_fps_of((struct pinning_frame){REFRESH_NS, 14 * MS, 144, 1, true, 0}), 59.9,
                   60.1);
    assert_true(vsync_fps_of((struct pinning_frame){REFRESH_NS, 0, 0, 0.5, true, 59.94}) == 59.94);
    assert_int_equal(pinning.pin, PIN_VSYNC);
}

static void a_limiter_a_cap_or_the_gpu_is_not_taken_for_vsync(void **state)
{
    const struct pinning_frame others[] = {
        {2 * REFRESH_NS, 16 * MS, 0, 0.5, true,
         60}, /* The game's limiter has followed the speed. */
        {REFRESH_NS, 14 * MS, 60, 1, true, 60},
        {REFRESH_NS, 14 * MS, 0, 1, false, 0},
        {MS, MS, 0, 1, true, 0},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_true(vsync_fps_of(others[i]) == 0);
    pinning = (struct pinning){0};
    play((struct pinning_frame){REFRESH_NS, 14 * MS, 0, 1, true, 0}, 1000, 10 * MS);
    assert_true(pinning.vsync_fps == 0 && pinning.pinned_ns == 0);
}

static void the_rate_outlasts_a_hitch_but_not_vsync_itself(void **state)
{
    struct pinning_frame unheld = {3 * MS, 0, 0, 1, true, 0};
    vsync_fps_of((struct pinning_frame){REFRESH_NS, 14 * MS, 0, 1, true, 0});
    play(unheld, 2 * PINNING_FRAMES, 0);
    assert_between(pinning.vsync_fps, 59.9, 60.1);
    play(unheld, 8 * PINNING_FRAMES, 0);
    assert_true(pinning.vsync_fps == 0);
}

static void only_a_rate_at_the_cap_is_pinned_to_it(void **state)
{
    pinning = (struct pinning){0};
    play((struct pinning_frame){2 * REFRESH_NS, 0, 60, 0.5, true, 0}, 100, 0);
    assert_true(pinning.pin == PIN_NONE && pinning.pinned_ns == 0);
    play((struct pinning_frame){REFRESH_NS, 0, 60, 0.5, true, 0}, 100, 0);
    assert_true(pinning.pin == PIN_CAP && pinning.pinned_ns > NS_PER_S);
}

static void the_cap_follows_the_speed(void **state)
{
    static const struct {
        const char *fps;
        double speed;
        uint32_t vsync_uhz;
        double cap;
        bool outruns;
    } cases[] = {
        {"60", 0.5, 0, 30, false},         {"125", 0.375, 0, 46.875, false},
        {"60", 2, 0, 120, true},           {"off", 2, 0, 0, false},
        {"off", 1, 60000000, 0, false},    {"off", 0.5, 60000000, 30, false},
        {"144", 0.5, 60000000, 30, false}, {"30", 4, 60000000, 120, true},
        {"0.01", 0.01, 0, FPS_MIN, false}, {"100000", 100, 0, FPS_MAX, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct options options = OPTIONS_DEFAULT;
        struct circumstances now = {.vsync_uhz = cases[i].vsync_uhz};
        assert_true(option_parse(option_named("fps"), &options, cases[i].fps));
        options.speed = cases[i].speed;
        assert_int_equal(options_cap(&options, now).num, options.fps.num);
        options.cap_follows_speed = true;
        assert_between(ratio_value(options_cap(&options, now)), cases[i].cap - 1e-9,
                       cases[i].cap + 1e-9);
        assert_int_equal(options_outrun_vsync(&options, now), cases[i].outruns);
    }
}

static void the_background_cap_stays_in_real_time(void **state)
{
    struct options options = OPTIONS_DEFAULT;
    options.cap_follows_speed = true;
    options.speed = 4;
    option_parse(option_named("fps"), &options, "60");
    option_parse(option_named("background-fps"), &options, "10");
    assert_true(ratio_value(options_cap(&options, (struct circumstances){.in_background = true})) ==
                10);
}

RUN_TESTS(TEST(vsync_is_told_by_the_swap_or_by_the_refresh_rate),
          TEST(a_limiter_a_cap_or_the_gpu_is_not_taken_for_vsync),
          TEST(the_rate_outlasts_a_hitch_but_not_vsync_itself),
          TEST(only_a_rate_at_the_cap_is_pinned_to_it), TEST(the_cap_follows_the_speed),
          TEST(the_background_cap_stays_in_real_time))
