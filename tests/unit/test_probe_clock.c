#include "time/probe_clock.h"
#include "unit.h"

#define START (100 * NS_PER_S)
#define STEP (10 * MS)

static struct probe_clock virtual;
static struct timeline timeline;
static struct probe_clock_thread threads[2];
static int64_t real_ns;
static bool presenter_works;
static int64_t presenter_starved_until_ns;

/* The other thread ticks every `tick_ns`, and runs whenever the presenter naps. */
static int64_t tick_ns;
static struct game_time tick_due;
static int ticks;
static bool is_awake;
static int64_t cpu_ns;
/* After each tick it waits for a processor, works, and is blocked, each for so long. */
static struct chore {
    int64_t starved_ns;
    int64_t work_ns;
    int64_t blocked_ns;
} chore, left;

static struct real_time fake_now(void)
{
    return (struct real_time){real_ns += 50};
}

static struct thread_state fake_look(int32_t thread)
{
    if (thread == 1)
        return (struct thread_state){presenter_works, max64(real_ns, presenter_starved_until_ns)};
    return (struct thread_state){left.starved_ns > 0 || left.work_ns > 0, cpu_ns};
}

static int32_t fake_find_helper(int32_t thread)
{
    return fake_look(2).can_run ? 2 : 0;
}

static bool never_naps(int32_t thread)
{
    return false;
}

static const struct observer observer = {fake_look, fake_find_helper, never_naps};

static void fake_nap(void);

static void do_nothing(void)
{
}

static const struct probe_clock_user presenter = {&virtual, &timeline, &threads[0], 1,         1,
                                                  fake_now, fake_nap,  &observer,   do_nothing};
static const struct probe_clock_user other = {&virtual, &timeline, &threads[1], 2,         1,
                                              fake_now, fake_nap,  &observer,   do_nothing};

static struct moment now(void)
{
    return timeline_read(&timeline, fake_now);
}

/* Returns whether some of the chore was left to do. */
static bool do_chore(int64_t span_ns)
{
    int64_t *part = left.starved_ns > 0 ? &left.starved_ns
                    : left.work_ns > 0  ? &left.work_ns
                                        : &left.blocked_ns;
    if (*part <= 0)
        return false;
    *part -= span_ns;
    cpu_ns += part == &left.work_ns ? span_ns : 0;
    return true;
}

static void fake_nap(void)
{
    const struct real_time never = {NS_FOREVER};
    real_ns += 20 * US;
    if (do_chore(20 * US) || !tick_ns)
        return;
    if (is_awake) {
        is_awake = false;
        tick_due.ns = now().game.ns + tick_ns;
    } else if (probe_clock_wait_expire(&other, WAIT_SLEEP, tick_due, never)) {
        ticks++;
        is_awake = true;
        left = chore;
        return;
    }
    probe_clock_wait_span(&other, now(), tick_due, never);
}

static struct probe_clock_frame frame(void)
{
    probe_clock_present(&presenter, presenter.id);
    struct probe_clock_frame drawn = probe_clock_end_frame(&presenter);
    probe_clock_step(&presenter, STEP);
    return drawn;
}

static void start(bool skips)
{
    virtual = (struct probe_clock){.skips = skips};
    threads[0] = threads[1] = (struct probe_clock_thread){0};
    real_ns = 5000 * NS_PER_S;
    tick_ns = ticks = 0;
    presenter_works = is_awake = false;
    presenter_starved_until_ns = 0;
    chore = left = (struct chore){0};
    timeline_init(&timeline);
    probe_clock_start_at(&virtual, &timeline, (struct game_time){START - STEP});
    frame();
}

static int64_t read_at(uintptr_t site)
{
    struct moment moment = now();
    probe_clock_read(&presenter, moment, (struct call_site){.stack = (void *)site});
    return moment.game.ns;
}

/* Returns the real time that it took. */
static int64_t wait_as(const struct probe_clock_user *user, enum wait_kind kind, int64_t span_ns)
{
    struct moment begun = now();
    struct game_time deadline = {begun.game.ns + span_ns};
    struct real_time due = probe_clock_wait_begin(user, kind, begun, deadline);
    do
        real_ns += probe_clock_wait_span(user, now(), deadline, due);
    while (!probe_clock_wait_expire(user, kind, deadline, due));
    return real_ns - begun.real.ns;
}

static void real_time_does_not_move_it(void **state)
{
    uint64_t seed = 1;
    start(false);
    for (int i = 0; i < 100; i++) {
        real_ns += random_between(&seed, 0, 3 * NS_PER_S);
        assert_int_equal(read_at(1), START + i * STEP);
        frame();
    }
}

static void a_heeded_sleep_takes_game_time_alone(void **state)
{
    start(false);
    assert_between(wait_as(&presenter, WAIT_SLEEP, 33 * MS), 0, 10 * US);
    assert_int_equal(frame().wait_kinds, 1 << WAIT_SLEEP);
    assert_int_equal(now().game.ns, START + 33 * MS);
}

static void a_running_deadline_is_skipped_however_far_ahead_it_gets(void **state)
{
    start(true);
    for (int i = 1; i <= 500; i++) {
        assert_between(wait_as(&presenter, WAIT_SLEEP, START + 33 * MS * i - read_at(1)), 0,
                       10 * US);
        frame();
    }
    assert_int_equal(now().game.ns, START + 500 * STEP);
    assert_int_equal(virtual.owed_ns, START + 33 * MS * 500);
}

static void a_limiter_that_rechecks_gets_its_time(void **state)
{
    start(true);
    while (read_at(1) < START + 33 * MS)
        wait_as(&presenter, WAIT_SLEEP, MS);
    assert_int_equal(frame().drawn.ns, START + 33 * MS);
}

static void read_for_each_object_and_spin(int64_t read_cost_ns)
{
    start(true);
    for (int i = 0; i < 10; i++) {
        int64_t begun_ns = read_at(1);
        for (int object = 0; object < 4000; object++) {
            real_ns += read_cost_ns;
            assert_int_equal(read_at(2), begun_ns);
        }
        while (read_at(3) < begun_ns + 33 * MS) {
        }
        struct probe_clock_frame drawn = frame();
        assert_between(drawn.drawn.ns - begun_ns, 33 * MS, 33 * MS + 50 * US);
        assert_int_equal(drawn.wait_kinds, 1 << WAIT_SPIN);
    }
}

static void a_spin_gets_its_time_and_other_reads_none(void **state)
{
    read_for_each_object_and_spin(0);
    read_for_each_object_and_spin(900);
}

static void a_wait_for_something_else_is_given_real_time(void **state)
{
    start(true);
    assert_between(wait_as(&presenter, WAIT_SYNC, 2 * NS_PER_S), 2 * NS_PER_S, 2001 * MS);
    frame();
    for (int i = 0; i < 6; i++) {
        assert_between(wait_as(&presenter, WAIT_DESCRIPTOR, 5 * MS), i < 3 ? 5 * MS : 0,
                       i < 3 ? 6 * MS : 10 * US);
        frame();
    }
    /* One that ends early shows that they are no limiter. */
    probe_clock_wait_begin(&presenter, WAIT_DESCRIPTOR, now(),
                           (struct game_time){now().game.ns + MS});
    assert_between(wait_as(&presenter, WAIT_DESCRIPTOR, 5 * MS), 5 * MS, 6 * MS);
}

static void start_ticking(struct chore each_tick)
{
    start(false);
    chore = each_tick;
    tick_ns = 3 * MS;
    tick_due.ns = START + tick_ns;
    fake_nap();
}

/* Returns the real time that they took. */
static int64_t play(int frames)
{
    int64_t before_ns = real_ns;
    for (int i = 0; i < frames; i++)
        frame();
    return real_ns - before_ns;
}

static void another_thread_gets_every_tick(void **state)
{
    start_ticking((struct chore){0});
    assert_between(play(30), 0, 10 * MS);
    assert_int_equal(ticks, 100);
}

static void a_slow_or_starved_thread_gets_every_tick(void **state)
{
    const struct chore chores[] = {
        {.work_ns = 200 * MS}, {.starved_ns = 3 * NS_PER_S}, {NS_PER_S, 200 * MS, 20 * MS}};
    for (size_t i = 0; i < COUNT_OF(chores); i++) {
        start_ticking(chores[i]);
        play(3);
        assert_int_equal(ticks, 10);
    }
}

static void a_thread_that_is_starved_in_its_sleep_gets_its_tick(void **state)
{
    start_ticking((struct chore){0});
    real_ns += 3 * NS_PER_S;
    left.starved_ns = 3 * NS_PER_S;
    play(3);
    assert_int_equal(ticks, 10);
}

static void a_new_thread_gets_to_its_first_wait_before_the_clock_moves(void **state)
{
    start(false);
    tick_ns = 3 * MS;
    is_awake = true;
    left.starved_ns = NS_PER_S;
    probe_clock_note_spawn(&presenter);
    play(3);
    assert_int_equal(ticks, 10);
}

static void a_thread_that_keeps_waiting_for_the_driver_soon_costs_little(void **state)
{
    const struct chore chores[] = {{.work_ns = NS_FOREVER}, {.blocked_ns = NS_FOREVER}};
    for (size_t i = 0; i < COUNT_OF(chores); i++) {
        start_ticking(chores[i]);
        for (int frames = 0; frames < 50; frames++) {
            assert_between(play(1), 0, frames < 3 ? 1100 * MS : 4 * MS);
            left = (struct chore){0};
            fake_nap();
        }
        assert_int_equal(ticks, 50);
    }
}

static void a_stall_does_not_make_a_spin_of_many_reads(void **state)
{
    start(false);
    for (int object = 0; object < 1000; object++) {
        real_ns += object == 500 ? 3 * NS_PER_S : 0;
        assert_int_equal(read_at(1), START);
    }
}

static void a_sleeper_that_is_gone_holds_one_frame_briefly(void **state)
{
    start(false);
    probe_clock_wait_span(&other, now(), (struct game_time){START + MS}, fake_now());
    int64_t before_ns = real_ns;
    for (int i = 0; i < 10; i++)
        frame();
    assert_between(real_ns - before_ns, 0, 60 * MS);
    assert_int_equal(now().game.ns, START + 10 * STEP);
}

static void only_a_blocked_presenter_lets_others_move_the_clock(void **state)
{
    start(false);
    assert_between(wait_as(&other, WAIT_SLEEP, 5 * MS), 100 * MS, 160 * MS);
    assert_int_equal(frame().wait_kinds, WAITED_ELSEWHERE);
    presenter_works = true;
    assert_between(wait_as(&other, WAIT_SLEEP, 5 * MS), 1900 * MS, 2100 * MS);
}

static void a_starved_presenter_is_not_taken_to_be_stuck(void **state)
{
    start(false);
    presenter_works = true;
    presenter_starved_until_ns = real_ns + 5 * NS_PER_S;
    assert_between(wait_as(&other, WAIT_SLEEP, 5 * MS), 6900 * MS, 7100 * MS);
}

static void the_first_thread_drives_before_the_first_frame(void **state)
{
    start(false);
    virtual.driver = virtual.presenter = 0;
    presenter_works = true;
    assert_between(wait_as(&other, WAIT_SLEEP, 5 * MS), 1900 * MS, 2100 * MS);
}

static void a_presenter_that_polls_for_frames_takes_no_game_time(void **state)
{
    start(false);
    probe_clock_present(&presenter, other.id);
    for (int i = 0; i < 500; i++)
        assert_between(wait_as(&presenter, WAIT_SLEEP, MS), MS, 2 * MS);
    assert_int_equal(now().game.ns, START);
    assert_between(wait_as(&other, WAIT_SLEEP, 33 * MS), 0, 10 * US);
    assert_int_equal(probe_clock_end_frame(&other).wait_kinds, 1 << WAIT_SLEEP);
    assert_int_equal(now().game.ns, START + 33 * MS);
}

static void a_running_clock_is_taken_and_handed_back_without_a_step(void **state)
{
    start(false);
    timeline_init(&timeline);
    timeline_set_speed(&timeline, 0.5, fake_now);
    int64_t before_ns = now().game.ns;
    probe_clock_start(&virtual, &timeline, fake_now);
    real_ns += NS_PER_S;
    frame();
    probe_clock_stop(&virtual, &timeline, fake_now);
    real_ns += 2 * NS_PER_S;
    assert_between(now().game.ns - before_ns, STEP + NS_PER_S, STEP + NS_PER_S + 10 * US);
}

RUN_TESTS(TEST(real_time_does_not_move_it), TEST(a_heeded_sleep_takes_game_time_alone),
          TEST(a_running_deadline_is_skipped_however_far_ahead_it_gets),
          TEST(a_limiter_that_rechecks_gets_its_time),
          TEST(a_spin_gets_its_time_and_other_reads_none),
          TEST(a_wait_for_something_else_is_given_real_time), TEST(another_thread_gets_every_tick),
          TEST(a_slow_or_starved_thread_gets_every_tick),
          TEST(a_thread_that_is_starved_in_its_sleep_gets_its_tick),
          TEST(a_new_thread_gets_to_its_first_wait_before_the_clock_moves),
          TEST(a_thread_that_keeps_waiting_for_the_driver_soon_costs_little),
          TEST(a_stall_does_not_make_a_spin_of_many_reads),
          TEST(a_starved_presenter_is_not_taken_to_be_stuck),
          TEST(the_first_thread_drives_before_the_first_frame),
          TEST(a_sleeper_that_is_gone_holds_one_frame_briefly),
          TEST(only_a_blocked_presenter_lets_others_move_the_clock),
          TEST(a_presenter_that_polls_for_frames_takes_no_game_time),
          TEST(a_running_clock_is_taken_and_handed_back_without_a_step))
