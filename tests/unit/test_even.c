/* `even-dt` on a fake clock, and the search for a game's dt read. */
#include "time/dt_read.h"
#include "time/even.h"
#include "time/stepper.h"
#include "unit.h"

#define PERIOD 16666667

static int64_t real_ns;
static struct timeline timeline;
static struct stepper stepper;
static int64_t last_ns;
static int64_t first_real_ns;
static int64_t first_game_ns;

static struct real_time fake_clock(void)
{
    return (struct real_time){real_ns};
}

static int64_t read_clock(void)
{
    even_follow(&timeline, timeline_read(&timeline, fake_clock), fake_clock);
    struct moment now = timeline_read(&timeline, fake_clock);
    stepper_clock_read(&stepper, &timeline, now, fake_clock);
    return now.game.ns;
}

static void end_frame(struct even_period period, int64_t max_dt_ns)
{
    struct even_step step = even_next_step(&timeline, period, max_dt_ns, fake_clock);
    real_ns += step.delay_ns;
    assert_true(stepper_frame(&stepper, &timeline, step.dt_ns, max_dt_ns, fake_clock));
}

static void start(double speed)
{
    real_ns = NS_PER_S;
    stepper = (struct stepper){0};
    timeline_init(&timeline);
    timeline_bend(&timeline, (int64_t[EPOCH_COUNT]){0});
    timeline_set_speed(&timeline, speed, fake_clock);
    end_frame((struct even_period){PERIOD, false}, 0);
    first_real_ns = real_ns;
    first_game_ns = last_ns = read_clock();
}

/* Plays a frame of this real length, which reads the clock after `early_ns`. Returns its dt. */
static int64_t frame(int64_t length_ns, int64_t early_ns, struct even_period period,
                     int64_t max_dt_ns)
{
    real_ns += early_ns;
    int64_t dt_ns = read_clock() - last_ns;
    last_ns += dt_ns;
    real_ns += length_ns - early_ns;
    end_frame(period, max_dt_ns);
    return dt_ns;
}

static double lag_in_periods(double speed)
{
    return ((double)(real_ns - first_real_ns) - (double)(read_clock() - first_game_ns) / speed) /
           PERIOD;
}

static void a_limiter_that_spins_keeps_its_rate(void **state)
{
    struct even_period period = {5 * MS, false};
    start(1);
    for (int i = 0; i < 200; i++) {
        for (int64_t until_ns = read_clock() + 3 * MS; i > 0 && read_clock() < until_ns;)
            real_ns += US;
        real_ns += period.ns - (real_ns - first_real_ns) % period.ns;
        end_frame(period, 0);
    }
    assert_between(real_ns - first_real_ns, 200 * period.ns, 205 * period.ns);
}

static void ten_minutes_at_the_cap_give_one_period_each(void **state)
{
    uint64_t seed = 1;
    struct even_period cap = {PERIOD, false};
    start(1);
    frame(PERIOD, 0, cap, 0);
    for (int i = 0; i < 36000; i++) {
        int64_t late_ns = i % 100 ? 0 : 10 * MS;
        assert_int_equal(frame(PERIOD + late_ns, random_between(&seed, 0, 4 * MS), cap, 0), PERIOD);
        assert_int_equal(frame(PERIOD - late_ns, random_between(&seed, 0, 4 * MS), cap, 0), PERIOD);
    }
    assert_between(lag_in_periods(1), -0.01, 0.01);
}

static void a_game_that_misses_the_cap_keeps_its_speed(void **state)
{
    static const double speeds[] = {1, 0.25, 3};
    uint64_t seed = 2;
    for (size_t s = 0; s < COUNT_OF(speeds); s++) {
        int64_t step_ns = (int64_t)(PERIOD * speeds[s] + 0.5);
        start(speeds[s]);
        frame(PERIOD, 0, (struct even_period){PERIOD, false}, 0);
        for (int i = 0; i < 20000; i++) {
            int64_t length_ns = random_between(&seed, 5 * MS, i % 50 ? 40 * MS : 900 * MS);
            int64_t dt_ns = frame(length_ns, random_between(&seed, 0, length_ns),
                                  (struct even_period){PERIOD, false}, 0);
            assert_true(dt_ns > 0 && dt_ns % step_ns == 0);
            assert_between(lag_in_periods(speeds[s]), -2, 2);
        }
    }
}

static void the_clock_follows_through_a_long_frame(void **state)
{
    start(1);
    for (int ms = 0; ms < 900; ms++) {
        real_ns += MS;
        assert_between(lag_in_periods(1), 0, 2);
    }
}

static void quick_frames_cannot_run_ahead(void **state)
{
    start(1);
    for (int i = 0; i < 100; i++) {
        frame(MS, 0, (struct even_period){PERIOD, false}, 0);
        assert_between(lag_in_periods(1), -2, 0);
    }
}

static void max_dt_still_limits_a_hitch(void **state)
{
    struct even_period cap = {PERIOD, false};
    start(1);
    frame(PERIOD, 0, cap, 40 * MS);
    frame(500 * MS, 0, cap, 40 * MS);
    assert_int_equal(frame(PERIOD, 0, cap, 40 * MS), 2 * PERIOD);
    assert_int_equal(frame(PERIOD, 0, cap, 40 * MS), PERIOD);
}

static void vsync_gives_the_period_where_no_cap_does(void **state)
{
    const int64_t refresh_ns = 16683333;
    uint64_t seed = 3;
    for (int64_t cap_ns = 0; cap_ns <= PERIOD / 2; cap_ns += PERIOD / 2) {
        struct even_cadence cadence = {0};
        int64_t jitter_ns = 0;
        start(1);
        for (int i = 0; i < 36000; i++) {
            int64_t length_ns = refresh_ns - jitter_ns;
            length_ns += jitter_ns = random_between(&seed, 0, 200 * US);
            struct even_period period = even_find_period(&cadence, length_ns, 10 * MS, cap_ns);
            period.ns = period.ns ? period.ns : PERIOD;
            int64_t dt_ns = frame(length_ns, random_between(&seed, 0, 4 * MS), period, 0);
            if (i > 200)
                assert_between(dt_ns, refresh_ns - 50 * US, refresh_ns + 50 * US);
        }
        assert_between(lag_in_periods(1), -0.5, 0.5);
    }
}

static void unsteady_or_slow_frames_are_not_taken_for_vsync(void **state)
{
    struct even_cadence unsteady = {0};
    struct even_cadence slow = {0};
    uint64_t seed = 4;
    for (int i = 0; i < 300; i++) {
        int64_t length_ns = random_between(&seed, 5 * MS, 15 * MS);
        assert_true(even_find_period(&unsteady, length_ns, MS, 0).ns == 0 || i < 30);
        assert_int_equal(even_find_period(&slow, 25 * MS, MS, PERIOD).ns, PERIOD);
    }
}

static void note(struct dt_read *search, uint32_t site, int64_t after_ns)
{
    real_ns += after_ns;
    dt_read_note(search, site, (struct moment){{real_ns}, {real_ns}, 1, 0});
}

static void the_dt_read_is_the_one_before_the_work(void **state)
{
    struct dt_read search = {0};
    for (int i = 0; i < 40; i++) {
        note(&search, 1, MS);
        dt_read_note_wait(&search);
        for (int spin = 0; spin < 50; spin++)
            note(&search, 3, spin ? US : 20 * MS);
        note(&search, 5, US);
        int64_t read_ns = real_ns;
        /* Now and then the stretch after a library's read is the longer one. */
        note(&search, 7, i % 5 == 4 ? MS : 3 * MS);
        real_ns += 2 * MS;
        assert_int_equal(dt_read_end_frame(&search, fake_clock()).time.ns, read_ns);
    }
    assert_int_equal(dt_read_end_frame(&search, fake_clock()).time.ns, 0);
}

static void a_gap_in_a_spin_is_no_work_and_its_end_is_marked(void **state)
{
    for (int64_t work_ns = 10 * US; work_ns <= MS; work_ns *= 100) {
        struct dt_read search = {0};
        note(&search, 1, MS);
        int64_t first_ns = real_ns;
        note(&search, 1, work_ns);
        for (int spin = 0; spin < 500; spin++)
            note(&search, 1, spin == 300 ? 4 * MS : US);
        int64_t spun_ns = real_ns;
        real_ns += 100 * US;
        struct found_read found = dt_read_end_frame(&search, fake_clock());
        assert_int_equal(found.time.ns, work_ns == MS ? first_ns : spun_ns);
        assert_int_equal(found.before_spin.ns, first_ns);
    }
}

RUN_TESTS(TEST(a_limiter_that_spins_keeps_its_rate),
          TEST(a_gap_in_a_spin_is_no_work_and_its_end_is_marked),
          TEST(ten_minutes_at_the_cap_give_one_period_each),
          TEST(a_game_that_misses_the_cap_keeps_its_speed),
          TEST(the_clock_follows_through_a_long_frame), TEST(quick_frames_cannot_run_ahead),
          TEST(max_dt_still_limits_a_hitch), TEST(vsync_gives_the_period_where_no_cap_does),
          TEST(unsteady_or_slow_frames_are_not_taken_for_vsync),
          TEST(the_dt_read_is_the_one_before_the_work))
