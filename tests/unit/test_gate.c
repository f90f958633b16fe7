/* A simulation thread, a queue and a presenter under a cap, on a fake clock. */
#include "time/gate.h"
#include "unit.h"

#define PERIOD 16666667
#define TICK (10 * US)
#define FRAMES_MAX 4096

struct game {
    int queue; /* frames that may have been handed over and not yet presented */
    int64_t least_sim_ns;
    int64_t most_sim_ns;
    int64_t draw_ns;
    bool holds_lock;   /* The presenter cannot draw while the simulation waits at the gate. */
    bool is_unrelated; /* The presenter needs no frames from the thread that is held. */
};

static struct {
    struct game game;
    struct gate gate;
    struct pacer pacer;
    uint64_t seed;
    int64_t now_ns;

    enum {
        AT_GATE,
        SIMULATING,
        HANDING_OVER
    } sim;
    int64_t sim_since_ns;
    int64_t sim_until_ns;
    int64_t held_ns;
    int64_t input_ns[FRAMES_MAX];
    int made;

    enum {
        IDLE,
        DRAWING,
        WAITING
    } presenter;
    int64_t presenter_until_ns;
    int64_t present_ns[FRAMES_MAX];
    int shown;
} rig;

static struct real_time now(void)
{
    return (struct real_time){rig.now_ns};
}

static void run_simulation(void)
{
    if (rig.sim == SIMULATING && rig.now_ns >= rig.sim_until_ns)
        rig.sim = HANDING_OVER;
    if (rig.sim == HANDING_OVER && rig.made - rig.shown < rig.game.queue) {
        rig.made++;
        rig.sim = AT_GATE;
        rig.sim_since_ns = rig.now_ns;
    }
    if (rig.sim != AT_GATE)
        return;
    if (gate_try(&rig.gate, (struct real_time){rig.sim_since_ns}, now()).until.ns) {
        rig.held_ns += TICK;
        return;
    }
    rig.input_ns[rig.made] = rig.now_ns;
    rig.sim_until_ns =
        rig.now_ns + random_between(&rig.seed, rig.game.least_sim_ns, rig.game.most_sim_ns);
    rig.sim = SIMULATING;
}

static void run_presenter(void)
{
    if (rig.now_ns < rig.presenter_until_ns)
        return;
    bool has_frame = rig.game.is_unrelated || rig.made > rig.shown;
    if (rig.presenter == IDLE && has_frame && !(rig.game.holds_lock && rig.sim == AT_GATE)) {
        rig.presenter = DRAWING;
        rig.presenter_until_ns = rig.now_ns + rig.game.draw_ns;
    } else if (rig.presenter == DRAWING) {
        gate_frame_ready(&rig.gate, now());
        rig.presenter_until_ns = pacer_ready(&rig.pacer, PACE_AUTO, now()).ns;
        pacer_drawn(&rig.pacer, now(), true);
        rig.presenter = WAITING;
    } else if (rig.presenter == WAITING) {
        rig.present_ns[rig.shown++] = rig.now_ns;
        struct real_time release = pacer_presented(&rig.pacer, PACE_AUTO, now());
        rig.presenter_until_ns = gate_presented(&rig.gate, &rig.pacer, true, release, now()).ns;
        rig.presenter = IDLE;
    }
}

struct stretch {
    double fps;
    int64_t oldest_ns;
    int64_t worst_error_ns;
    int uneven;
};

static struct stretch play(int frames)
{
    int first = rig.shown;
    int64_t give_up_ns = rig.now_ns + 4 * (int64_t)PERIOD * frames;
    for (; rig.shown < first + frames; rig.now_ns += TICK) {
        assert_true(rig.now_ns < give_up_ns);
        run_presenter();
        run_simulation();
    }
    struct stretch seen = {(frames - 1) * 1e9 /
                               (double)(rig.present_ns[rig.shown - 1] - rig.present_ns[first]),
                           0, 0, 0};
    for (int i = first + 1; i < rig.shown; i++) {
        int64_t interval_ns = rig.present_ns[i] - rig.present_ns[i - 1];
        int64_t error_ns = max64(interval_ns - PERIOD, PERIOD - interval_ns);
        seen.oldest_ns = max64(seen.oldest_ns, rig.present_ns[i] - rig.input_ns[i]);
        seen.worst_error_ns = max64(seen.worst_error_ns, error_ns);
        seen.uneven += error_ns > 3 * TICK;
    }
    return seen;
}

static void start(struct game game)
{
    memset(&rig, 0, sizeof(rig));
    rig.game = game;
    rig.now_ns = rig.sim_since_ns = NS_PER_S;
    pacer_set_cap(&rig.pacer, (struct ratio){60, 1});
}

static void the_queue_is_emptied_without_a_late_frame(void **state)
{
    for (int queue = 1; queue <= 4; queue++) {
        start((struct game){queue, 3 * MS, 3 * MS, MS, false, false});
        assert_int_equal(play(20).uneven, 0);
        struct stretch seen = play(300);
        assert_between(seen.oldest_ns, 4 * MS, 4.3 * MS);
        assert_int_equal(seen.uneven, 0);
    }
}

static void varying_work_gives_even_and_fresh_frames(void **state)
{
    start((struct game){2, 2 * MS, 8 * MS, MS, false, false});
    play(150);
    struct stretch seen = play(1000);
    assert_between(seen.oldest_ns, 9 * MS, 10 * MS);
    assert_between(seen.uneven, 0, 4);
}

static void a_game_that_needs_its_pipeline_loses_no_frame(void **state)
{
    static const int64_t work_ms[][2] = {{12, 12}, {15, 4}, {10, 8}, {16, 1}};
    for (size_t i = 0; i < COUNT_OF(work_ms); i++) {
        int64_t sim_ns = work_ms[i][0] * MS;
        start((struct game){2, sim_ns, sim_ns, work_ms[i][1] * MS, false, false});
        struct stretch seen = play(1800);
        assert_between(seen.fps, 59.98, 60.02);
        assert_between(seen.uneven, 0, i == 0 ? 0 : 50);
    }
}

static void a_heavy_scene_gets_the_pipeline_back_for_a_while(void **state)
{
    start((struct game){2, 3 * MS, 3 * MS, MS, false, false});
    play(100);
    rig.game = (struct game){2, 12 * MS, 12 * MS, 12 * MS, false, false};
    assert_between(play(200).fps, 59.6, 60.4);
    rig.game = (struct game){2, 3 * MS, 3 * MS, MS, false, false};
    play(30);
    assert_between(play(100).oldest_ns, 4 * MS, 4.3 * MS);
}

static void a_lock_that_the_presenter_needs_costs_few_frames(void **state)
{
    start((struct game){2, 3 * MS, 3 * MS, MS, true, false});
    assert_between(play(3000).fps, 59.6, 60.02);
}

static void a_thread_that_makes_no_frames_is_soon_left_alone(void **state)
{
    start((struct game){1000, 16 * MS, 16 * MS, MS, false, true});
    assert_int_equal(play(60).uneven, 0);
    rig.held_ns = 0;
    assert_int_equal(play(3000).uneven, 0);
    assert_int_equal(rig.held_ns, 0);
}

static void a_loop_that_stops_drawing_waits_only_once(void **state)
{
    start((struct game){2, 3 * MS, 3 * MS, MS, false, false});
    play(50);
    int64_t start_ns = rig.now_ns;
    for (int turn = 0; turn < 100; turn++) {
        struct real_time since = now();
        for (struct gate_wait wait; (wait = gate_try(&rig.gate, since, now())).until.ns;)
            rig.now_ns = wait.until.ns;
    }
    assert_between(rig.now_ns - start_ns, PERIOD, 3 * PERIOD);
}

static void a_lifted_thread_keeps_step_with_the_presents(void **state)
{
    struct gate gate = {0};
    struct real_time since = {NS_PER_S};
    int passed = 0;
    for (gate_count_frame(&gate); !gate_try_keeping_step(&gate, since, since).until.ns; passed++)
        gate_count_frame(&gate);
    assert_int_equal(passed, 3);
    gate.turn++;
    assert_int_equal(gate_try_keeping_step(&gate, since, since).until.ns, 0);
    gate_count_frame(&gate);
    struct real_time give_up = gate_try_keeping_step(&gate, since, since).until;
    assert_between(give_up.ns - since.ns, MS, 100 * MS);
    assert_int_equal(gate_try_keeping_step(&gate, since, give_up).until.ns, 0);
}

RUN_TESTS(TEST(the_queue_is_emptied_without_a_late_frame),
          TEST(varying_work_gives_even_and_fresh_frames),
          TEST(a_game_that_needs_its_pipeline_loses_no_frame),
          TEST(a_heavy_scene_gets_the_pipeline_back_for_a_while),
          TEST(a_lock_that_the_presenter_needs_costs_few_frames),
          TEST(a_thread_that_makes_no_frames_is_soon_left_alone),
          TEST(a_loop_that_stops_drawing_waits_only_once),
          TEST(a_lifted_thread_keeps_step_with_the_presents))
