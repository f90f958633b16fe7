/* The cap, on a fake clock. */
#include "time/pacer.h"
#include "unit.h"

#define PERIOD_60 16666667

struct machine {
    int64_t refresh_ns; /* the swap blocks until the next multiple of this */
    int64_t gpu_ns;     /* the GPU draws for this long after the flush */
    bool no_fences;
    bool finish;
    int64_t own_period_ns; /* the game sleeps out the rest of this, after each frame */
    bool own_grid;         /* to a running deadline */
};

static struct {
    struct pacer pacer;
    enum pace pace;
    struct machine machine;
    int64_t now_ns;
    int64_t own_deadline_ns;
    int64_t presented_ns; /* when the last picture could be seen */
    int64_t interval_ns;
    int64_t age_ns;
    int looks;
} sim;

static struct real_time now(void)
{
    return (struct real_time){sim.now_ns};
}

static void pass(int64_t until_ns)
{
    sim.now_ns = max64(sim.now_ns, until_ns);
}

static void frame(int64_t work_ns)
{
    const struct machine *machine = &sim.machine;
    int64_t began_ns = sim.now_ns;
    sim.now_ns += work_ns;
    int64_t drawn_ns = max64(sim.now_ns, sim.presented_ns) + machine->gpu_ns;
    int64_t fence_ns = machine->no_fences || sim.pace != PACE_AUTO ? 0 : drawn_ns;
    struct real_time due = pacer_ready(&sim.pacer, sim.pace, now());
    for (sim.looks = 0; sim.now_ns < min64(fence_ns, due.ns); sim.looks++)
        pass(min64(pacer_next_look(&sim.pacer, now()).ns, due.ns));
    pacer_drawn(&sim.pacer, now(), sim.now_ns >= fence_ns);
    pass(due.ns);

    pass(sim.presented_ns); /* the driver queues one frame */
    int64_t shown_ns = max64(sim.now_ns, drawn_ns);
    if (machine->refresh_ns)
        shown_ns = (shown_ns / machine->refresh_ns + 1) * machine->refresh_ns;
    if (machine->refresh_ns || machine->finish)
        pass(shown_ns);
    sim.interval_ns = shown_ns - sim.presented_ns;
    sim.age_ns = shown_ns - began_ns;
    sim.presented_ns = shown_ns;
    pass(pacer_presented(&sim.pacer, sim.pace, now()).ns);

    bool on_grid = machine->own_grid && sim.now_ns < sim.own_deadline_ns + machine->own_period_ns;
    pass(sim.own_deadline_ns);
    sim.own_deadline_ns = (on_grid ? sim.own_deadline_ns : sim.now_ns) + machine->own_period_ns;
}

static void start_on(struct machine machine, enum pace pace, struct ratio fps, int64_t work_ns)
{
    static uint64_t seed = 6; /* for the phase against the monitor */
    sim = (__typeof__(sim)){
        .pace = pace, .machine = machine, .now_ns = random_between(&seed, NS_PER_S, 2 * NS_PER_S)};
    pacer_set_cap(&sim.pacer, fps);
    for (int i = 0; i < 400; i++)
        frame(work_ns);
}

static void start(enum pace pace, struct ratio fps, int64_t work_ns)
{
    start_on((struct machine){0}, pace, fps, work_ns);
}

struct stretch {
    double fps;
    int64_t shortest_ns;
    int64_t longest_ns;
    int64_t oldest_ns;
    int64_t mean_age_ns;
};

static struct stretch play(int frames, int64_t least_work_ns, int64_t most_work_ns)
{
    uint64_t seed = 7;
    int64_t first_ns = sim.presented_ns;
    struct stretch seen = {.shortest_ns = INT64_MAX};
    for (int i = 0; i < frames; i++) {
        frame(random_between(&seed, least_work_ns, most_work_ns));
        seen.shortest_ns = min64(seen.shortest_ns, sim.interval_ns);
        seen.longest_ns = max64(seen.longest_ns, sim.interval_ns);
        seen.oldest_ns = max64(seen.oldest_ns, sim.age_ns);
        seen.mean_age_ns += sim.age_ns / frames;
    }
    seen.fps = frames * 1e9 / (double)(sim.presented_ns - first_ns);
    return seen;
}

static void the_grid_carries_the_remainder(void **state)
{
    for (enum pace pace = PACE_AUTO; pace <= PACE_LATENCY; pace++) {
        start(pace, (struct ratio){60000, 1001}, MS);
        int64_t first_ns = sim.presented_ns;
        for (int i = 0; i < 60000; i++)
            frame(MS);
        assert_between(sim.presented_ns - first_ns, 1001 * NS_PER_S - 1, 1001 * NS_PER_S + 1);
    }
}

static void each_mode_waits_where_it_says(void **state)
{
    start(PACE_SMOOTH, (struct ratio){60, 1}, 2 * MS);
    frame(10 * MS);
    assert_between(sim.interval_ns, PERIOD_60 - 1, PERIOD_60);
    assert_between(sim.age_ns, PERIOD_60 - 1, PERIOD_60);

    start(PACE_LATENCY, (struct ratio){60, 1}, 2 * MS);
    frame(10 * MS);
    assert_between(sim.interval_ns, PERIOD_60 + 8 * MS - 1, PERIOD_60 + 8 * MS);
    assert_int_equal(sim.age_ns, 10 * MS);

    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    assert_between(sim.age_ns, 2 * MS, 2.5 * MS);
    for (int i = 0; i < 200; i++) {
        frame(i % 2 ? 10 * MS : 2 * MS);
        if (i > 20) {
            assert_between(sim.interval_ns, PERIOD_60 - 1, PERIOD_60);
            assert_between(sim.age_ns, 0, 11 * MS);
        }
    }
}

static void no_burst_after_a_hitch_or_a_suspend(void **state)
{
    const int64_t stalls_ns[] = {40 * MS, 200 * MS, 3600 * NS_PER_S};
    for (enum pace pace = PACE_AUTO; pace <= PACE_LATENCY; pace++) {
        for (size_t i = 0; i < COUNT_OF(stalls_ns); i++) {
            start(pace, (struct ratio){60, 1}, 2 * MS);
            frame(stalls_ns[i]);
            for (int after = 0; after < 20; after++) {
                frame(2 * MS);
                assert_between(sim.interval_ns, PERIOD_60 - 1, PERIOD_60 + 2 * MS);
            }
        }
    }
}

static void a_slow_game_is_never_held(void **state)
{
    for (enum pace pace = PACE_AUTO; pace <= PACE_LATENCY; pace++) {
        for (int64_t work_ns = 17 * MS; work_ns < 60 * MS; work_ns += 3 * MS) {
            start(pace, (struct ratio){60, 1}, work_ns);
            for (int i = 0; i < 200; i++) {
                frame(work_ns);
                assert_int_equal(sim.interval_ns, work_ns);
            }
        }
    }
}

static void the_spin_is_learnt_and_bounded(void **state)
{
    struct real_time until = {NS_PER_S};
    start(PACE_SMOOTH, (struct ratio){60, 1}, MS);
    for (int i = 0; i < 300; i++)
        pacer_woke(&sim.pacer, 20 * MS);
    assert_between(until.ns - pacer_wake_time(&sim.pacer, until).ns, 100 * US, MS);
    for (int i = 0; i < 300; i++)
        pacer_woke(&sim.pacer, 30 * US);
    assert_between(until.ns - pacer_wake_time(&sim.pacer, until).ns, 30 * US, 50 * US);
}

static void varying_work_gives_even_frames(void **state)
{
    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    play(200, 2 * MS, 8 * MS);
    struct stretch seen = play(5000, 2 * MS, 8 * MS);
    assert_between(seen.longest_ns - seen.shortest_ns, 0, 100 * US);
    assert_between(seen.oldest_ns, 8 * MS, 9 * MS);
}

static void a_new_scene_is_learnt_and_an_old_one_forgotten(void **state)
{
    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    play(6, 9 * MS, 9 * MS);
    assert_between(play(200, 9 * MS, 9 * MS).longest_ns, 0, PERIOD_60);
    assert_between(play(SAMPLES_MAX, 2 * MS, 2 * MS).longest_ns, 0, PERIOD_60);
    assert_between(play(10, 2 * MS, 2 * MS).oldest_ns, 2 * MS, 2.5 * MS);
}

static void rare_spikes_add_no_lag(void **state)
{
    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    for (int i = 0; i < 20; i++) {
        frame(12 * MS);
        frame(2 * MS);
        assert_between(play(35 + i % 3 * 5, 2 * MS, 2 * MS).oldest_ns, 2 * MS, 2.5 * MS);
    }
}

static void a_late_frame_is_made_up_for_gently(void **state)
{
    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    int64_t first_ns = sim.presented_ns;
    frame(11 * MS);
    assert_between(play(9, 2 * MS, 2 * MS).shortest_ns, PERIOD_60 - 4.5 * MS, PERIOD_60);
    assert_between(sim.presented_ns - first_ns, 10 * PERIOD_60 - 10, 10 * PERIOD_60);
}

static void a_heavier_scene_makes_one_frame_late(void **state)
{
    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    frame(8 * MS);
    assert_between(play(50, 8 * MS, 8 * MS).longest_ns, 0, PERIOD_60);
}

static void spikes_that_recur_are_foreseen(void **state)
{
    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    for (int i = 0; i < 20; i++) {
        struct stretch between = play(59 + i % 2, 2 * MS, 2 * MS);
        frame(12 * MS);
        assert_between(between.mean_age_ns, 2 * MS, 3 * MS);
        if (i > 3)
            assert_between(sim.interval_ns, PERIOD_60 - 1, PERIOD_60);
    }
}

static void a_new_cap_holds_within_a_frame(void **state)
{
    const int64_t caps[] = {30, 144, 10, 240, 0, 60};
    for (enum pace pace = PACE_AUTO; pace <= PACE_LATENCY; pace++) {
        start(pace, (struct ratio){60, 1}, MS);
        int64_t old_ns = PERIOD_60;
        for (size_t i = 0; i < COUNT_OF(caps); i++) {
            int64_t new_ns = caps[i] ? NS_PER_S / caps[i] : MS;
            pacer_set_cap(&sim.pacer, (struct ratio){caps[i], 1});
            frame(MS);
            assert_between(sim.interval_ns, min64(old_ns, new_ns) - MS, max64(old_ns, new_ns) + MS);
            frame(MS);
            assert_between(sim.interval_ns, new_ns - MS, new_ns + MS);
            struct stretch seen = play(50, MS, MS);
            assert_between(seen.shortest_ns, new_ns, new_ns + 1);
            assert_between(seen.longest_ns, new_ns, new_ns + 1);
            old_ns = new_ns;
        }
    }
}

static void a_swap_that_blocks_costs_no_rate_and_no_lag(void **state)
{
    const int64_t caps[] = {30, 57, 59, 60, 61, 72, 141, 144, 145, 240};
    for (int round = 0; round < 200; round++) {
        int64_t hz = round % 2 ? 60 : 144;
        int64_t cap = caps[round / 2 % COUNT_OF(caps)];
        struct machine machine = {.refresh_ns = NS_PER_S / hz, .gpu_ns = round % 3 * MS};
        start_on(machine, PACE_AUTO, (struct ratio){cap, 1}, 3 * MS);
        struct stretch seen = play(2000, 2 * MS, 3 * MS);
        assert_between(seen.fps / (double)min64(cap, hz), 0.998, 1.002);
        /* A picture waits for the next refresh, and no longer. */
        assert_between(seen.oldest_ns, 0, 4 * MS + machine.gpu_ns * 1.25 + machine.refresh_ns);
        if (cap > hz)
            assert_between(seen.mean_age_ns, 0, machine.refresh_ns);
    }
}

static void a_late_gpu_is_part_of_the_work(void **state)
{
    for (int variant = 0; variant < 4; variant++) {
        struct machine machine = {
            .gpu_ns = 5 * MS, .no_fences = variant & 1, .finish = variant & 2};
        start_on(machine, PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
        struct stretch seen = play(1000, 2 * MS, 2 * MS);
        assert_between(seen.fps, 59.99, 60.01);
        assert_between(seen.oldest_ns, 7 * MS, 8 * MS);
        assert_between(sim.looks, 0, 5);
    }
}

static void a_gpu_that_varies_gives_even_frames(void **state)
{
    uint64_t seed = 8;
    int uneven = 0;
    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    for (int i = 0; i < 1100; i++) {
        sim.machine.gpu_ns = random_between(&seed, 2 * MS, 8 * MS);
        frame(2 * MS);
        uneven += i >= 100 && sim.interval_ns > PERIOD_60;
    }
    assert_between(uneven, 0, 5);
    assert_between(sim.age_ns, 10 * MS, 13 * MS);
}

static void a_game_that_is_slow_on_average_loses_no_rate(void **state)
{
    for (int64_t least_ns = 5 * MS; least_ns <= 15 * MS; least_ns += 5 * MS) {
        start(PACE_AUTO, (struct ratio){0, 1}, 0);
        double alone = play(5000, least_ns, 35 * MS).fps;
        start(PACE_AUTO, (struct ratio){60, 1}, 20 * MS);
        assert_between(play(5000, least_ns, 35 * MS).fps / alone, 0.985, 1);
    }
}

static void no_burst_when_a_slow_scene_ends(void **state)
{
    for (int frames = 1; frames < 40; frames++) {
        int64_t work_ns = frames < 20 ? 80 * MS : 19 * MS;
        start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
        play(frames, work_ns, work_ns);
        assert_between(play(20, 2 * MS, 2 * MS).shortest_ns, PERIOD_60 - 1, PERIOD_60);
    }
}

static void a_slow_gpu_loses_no_rate(void **state)
{
    start_on((struct machine){.gpu_ns = 20 * MS}, PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    assert_between(play(1000, 2 * MS, 2 * MS).fps, 49.99, 50.01);
}

static void no_beating_against_the_games_own_limiter(void **state)
{
    for (int round = 0; round < 12; round++) {
        int64_t cap = 59 + round % 3;
        int64_t period_ns = NS_PER_S / min64(cap, 60);
        int64_t jitter_ns = round < 6 ? 0 : 300 * US;
        struct machine machine = {.own_period_ns = PERIOD_60, .own_grid = round % 2};
        start_on(machine, PACE_AUTO, (struct ratio){cap, 1}, 3 * MS);
        struct stretch seen = play(5000, 3 * MS, 3 * MS + jitter_ns);
        assert_between(seen.fps / (double)min64(cap, 60), 0.999, 1.001);
        assert_between(seen.shortest_ns, period_ns - jitter_ns - US, period_ns + US);
        assert_between(seen.longest_ns, period_ns, period_ns + jitter_ns + US);
    }
}

static void a_cap_that_changes_during_a_wait_moves_its_end_and_the_grid(void **state)
{
    static const struct {
        int64_t fps, end_ms;
    } cases[] = {{1, 2000}, {2, 1500}, {100, 1100}, {0, 1100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pacer pacer = {0};
        pacer_set_cap(&pacer, (struct ratio){1, 1});
        struct real_time end = pacer_ready(&pacer, PACE_SMOOTH, (struct real_time){1000 * MS});
        assert_int_equal(end.ns, 1000 * MS); /* A first frame does not wait. */
        end = pacer_ready(&pacer, PACE_SMOOTH, pacer_presented(&pacer, PACE_SMOOTH, end));
        end = pacer_recap(&pacer, (struct ratio){cases[i].fps, 1}, end,
                          (struct real_time){1100 * MS});
        assert_int_equal(end.ns, cases[i].end_ms * MS);
        pacer_presented(&pacer, PACE_SMOOTH, end);
        assert_int_equal(pacer_ready(&pacer, PACE_SMOOTH, end).ns,
                         end.ns + (cases[i].fps ? NS_PER_S / cases[i].fps : 0));
    }
}

RUN_TESTS(TEST(a_cap_that_changes_during_a_wait_moves_its_end_and_the_grid),
          TEST(the_grid_carries_the_remainder), TEST(each_mode_waits_where_it_says),
          TEST(no_burst_after_a_hitch_or_a_suspend), TEST(a_slow_game_is_never_held),
          TEST(the_spin_is_learnt_and_bounded), TEST(varying_work_gives_even_frames),
          TEST(a_new_scene_is_learnt_and_an_old_one_forgotten), TEST(rare_spikes_add_no_lag),
          TEST(a_late_frame_is_made_up_for_gently), TEST(a_heavier_scene_makes_one_frame_late),
          TEST(spikes_that_recur_are_foreseen), TEST(a_new_cap_holds_within_a_frame),
          TEST(a_swap_that_blocks_costs_no_rate_and_no_lag), TEST(a_late_gpu_is_part_of_the_work),
          TEST(a_gpu_that_varies_gives_even_frames),
          TEST(a_game_that_is_slow_on_average_loses_no_rate), TEST(no_burst_when_a_slow_scene_ends),
          TEST(a_slow_gpu_loses_no_rate), TEST(no_beating_against_the_games_own_limiter))
