/* A clock that frames drive, on a fake real clock. */
#include "time/stepper.h"
#include "unit.h"

static struct timeline timeline;
static struct stepper presenter;
static int64_t fake_ns;

static struct real_time fake_now(void)
{
    return (struct real_time){fake_ns};
}

static struct real_time ticking_now(void)
{
    return (struct real_time){fake_ns += US};
}

static struct moment now(void)
{
    return timeline_read(&timeline, fake_now);
}

static int64_t read_as(struct stepper *thread)
{
    struct moment moment = now();
    stepper_clock_read(thread, &timeline, moment, fake_now);
    return moment.game.ns;
}

static void present(int64_t dt_ns, int64_t max_dt_ns)
{
    stepper_frame(&presenter, &timeline, dt_ns, max_dt_ns, fake_now);
}

static void start(int64_t dt_ns, int64_t max_dt_ns)
{
    fake_ns = 100 * NS_PER_S;
    presenter = (struct stepper){0};
    timeline_init(&timeline);
    present(dt_ns, max_dt_ns);
}

static void a_step_that_finds_the_timeline_locked_can_be_tried_again(void **state)
{
    start(10 * MS, 0);
    int64_t before_ns = now().game.ns;
    int64_t ticket = timeline_lock(&timeline, fake_now);
    assert_false(stepper_frame(&presenter, &timeline, 10 * MS, 0, ticking_now));
    timeline_unlock(&timeline, ticket);
    assert_true(stepper_frame(&presenter, &timeline, 10 * MS, 0, fake_now));
    assert_int_equal(now().game.ns, before_ns + 10 * MS);
}

static void dt_is_exact_and_max_dt_never_passed(void **state)
{
    uint64_t seed = 11;
    for (int clamps = 0; clamps < 2; clamps++) {
        start(clamps ? 0 : 50 * MS, clamps ? 50 * MS : 0);
        int64_t last_ns = read_as(&presenter);
        for (int i = 0; i < 5000; i++) {
            int64_t before_ns = random_between(&seed, 0, i % 7 ? 10 * MS : 3000 * MS);
            int64_t after_ns = random_between(&seed, 0, i % 5 ? 10 * MS : 3000 * MS);
            fake_ns += before_ns;
            present(clamps ? 0 : 50 * MS, clamps ? 50 * MS : 0);
            fake_ns += after_ns;
            int64_t dt_ns = read_as(&presenter) - last_ns;
            last_ns += dt_ns;
            assert_between(dt_ns, clamps ? 0 : 50 * MS, 50 * MS);
            if (clamps && i % 7 > 1 && i % 5 > 1)
                assert_int_equal(dt_ns, before_ns + after_ns);
        }
    }
}

static void max_dt_holds_for_a_hitch_between_a_limiters_read_and_the_games(void **state)
{
    uint64_t seed = 12;
    start(0, 50 * MS);
    int64_t last_ns = read_as(&presenter);
    stepper_note_usual_read(&presenter, &timeline, fake_now);
    for (int i = 0; i < 5000; i++) {
        int64_t work_ns = random_between(&seed, 0, i % 7 ? 20 * MS : 300 * MS);
        int64_t sleep_ns = random_between(&seed, 0, i % 5 ? 20 * MS : 300 * MS);
        fake_ns += work_ns;
        present(0, 50 * MS);
        read_as(&presenter);
        fake_ns += sleep_ns;
        int64_t dt_ns = read_as(&presenter) - last_ns;
        stepper_note_usual_read(&presenter, &timeline, fake_now);
        last_ns += dt_ns;
        assert_between(dt_ns, 0, 50 * MS);
        if (i % 7 > 1 && i % 5 > 1)
            assert_int_equal(dt_ns, work_ns + sleep_ns);
    }
}

static void max_dt_loses_no_time_to_a_usual_read_that_some_frames_skip(void **state)
{
    start(0, 17 * MS);
    int64_t last_ns = read_as(&presenter);
    for (int i = 0; i < 1000; i++) {
        if (i % 3 < 2) {
            read_as(&presenter);
            stepper_note_usual_read(&presenter, &timeline, fake_now);
        }
        fake_ns += 11 * MS;
        present(0, 17 * MS);
        int64_t dt_ns = read_as(&presenter) - last_ns;
        last_ns += dt_ns;
        if (i > 3)
            assert_int_equal(dt_ns, 11 * MS);
    }
}

/* The real time until another thread's wait ends, with no frame coming. */
static int64_t wait_elsewhere(int64_t span_ns)
{
    struct moment from = now();
    struct game_time deadline = {from.game.ns + span_ns};
    while (now().game.ns < deadline.ns) {
        fake_ns += MS;
        stepper_still_waiting(&timeline, now(), deadline,
                              (struct real_time){from.real.ns + span_ns}, fake_now);
    }
    return fake_ns - from.real.ns;
}

static void frames_that_depend_on_a_wait_soon_get_it_at_once(void **state)
{
    start(10 * MS, 0);
    assert_between(wait_elsewhere(2 * MS), 1000 * MS, 1010 * MS);
    for (int i = 0; i < 4; i++) {
        present(10 * MS, 0);
        wait_elsewhere(2 * MS);
    }
    present(10 * MS, 0);
    assert_int_equal(wait_elsewhere(2 * MS), 2 * MS);
    for (int i = 0; i < 20; i++)
        present(10 * MS, 0);
    assert_between(wait_elsewhere(2 * MS), 1000 * MS, 1010 * MS);
}

/* Returns the real time that a spin for this much game time takes. */
static int64_t spin_as(struct stepper *thread, int64_t span_ns)
{
    int64_t began_ns = fake_ns;
    for (int64_t end_ns = now().game.ns + span_ns; read_as(thread) < end_ns;)
        fake_ns += US;
    return fake_ns - began_ns;
}

static void a_spin_gets_out_on_any_thread(void **state)
{
    start(10 * MS, 0);
    assert_between(spin_as(&(struct stepper){0}, 50 * MS), 150 * MS, 152 * MS);
    start(10 * MS, 0);
    assert_between(spin_as(&presenter, 50 * MS), 70 * MS, 72 * MS);
}

static void only_the_first_spin_has_to_prove_itself(void **state)
{
    start(10 * MS, 0);
    spin_as(&presenter, 5 * MS);
    for (int i = 0; i < 10; i++)
        present(10 * MS, 0);
    assert_between(spin_as(&presenter, 5 * MS), 5 * MS, 7 * MS);
}

static void a_profiler_does_not_move_the_clock(void **state)
{
    start(10 * MS, 0);
    for (int frame = 0; frame < 20; frame++) {
        int64_t start_ns = now().game.ns;
        for (int i = 0; i < 1500; i++, fake_ns += 10 * US)
            assert_int_equal(read_as(&presenter), start_ns);
        present(10 * MS, 0);
    }
}

static int64_t wait_as_presenter(struct game_time deadline)
{
    struct moment from = now();
    fake_ns = stepper_wait_end(&presenter, from, deadline).ns;
    stepper_wait_fell_short(&presenter, &timeline,
                            (struct shortfall){deadline, deadline.ns - from.game.ns}, fake_now);
    return fake_ns - from.real.ns;
}

static void a_running_deadline_costs_one_period_a_frame(void **state)
{
    start(10 * MS, 0);
    struct game_time deadline = now().game;
    for (int i = 0; i < 100; i++) {
        deadline.ns += 33 * MS;
        int64_t waited_ns = wait_as_presenter(deadline);
        assert_between(waited_ns, 33 * MS, i < 2 ? 60 * MS : 33 * MS + 1);
        present(10 * MS, 0);
    }
}

static void an_unrelated_wait_keeps_its_length(void **state)
{
    start(10 * MS, 0);
    wait_as_presenter((struct game_time){read_as(&presenter) + 500 * MS});
    int64_t waited_ns = wait_as_presenter((struct game_time){read_as(&presenter) + 400 * MS});
    assert_between(waited_ns, 400 * MS, 401 * MS);
}

static void only_the_latest_presenter_drives(void **state)
{
    struct stepper other = {0};
    start(10 * MS, 0);
    assert_true(stepper_drives(&presenter, &timeline) && !stepper_drives(&other, &timeline));
    stepper_frame(&other, &timeline, 10 * MS, 0, fake_now);
    assert_true(!stepper_drives(&presenter, &timeline) && stepper_drives(&other, &timeline));
}

RUN_TESTS(TEST(a_step_that_finds_the_timeline_locked_can_be_tried_again),
          TEST(dt_is_exact_and_max_dt_never_passed),
          TEST(max_dt_holds_for_a_hitch_between_a_limiters_read_and_the_games),
          TEST(max_dt_loses_no_time_to_a_usual_read_that_some_frames_skip),
          TEST(frames_that_depend_on_a_wait_soon_get_it_at_once),
          TEST(a_spin_gets_out_on_any_thread), TEST(only_the_first_spin_has_to_prove_itself),
          TEST(a_profiler_does_not_move_the_clock),
          TEST(a_running_deadline_costs_one_period_a_frame),
          TEST(an_unrelated_wait_keeps_its_length), TEST(only_the_latest_presenter_drives))
