/* Which thread is found to simulate, and where its frames begin. */
#include "time/election.h"
#include "unit.h"

enum {
    MAIN,
    RENDER,
    AUDIO,
    WORKER,
    CHILD,
    THREADS
};

static struct election election;
static struct voter voters[THREADS];
static int beats[THREADS];
static struct real_time now;

static void act(int thread, uint32_t key)
{
    struct voter *voter = &voters[thread];
    now.ns += 10 * US;
    if (!election_act(&election, voter, key) || !election_beat(&election, voter, now))
        return;
    beats[thread]++;
    election_beat_ended(&election, voter, now);
}

static void reads(int thread, uint32_t site)
{
    act(thread, habits_note_read(&voters[thread].habits, site << 8 | 1));
}

static void wakes(int thread)
{
    act(thread, habits_note(&voters[thread].habits, ACT_WAKE, 0x7701));
}

static void waits(int thread, enum wait_kind kind, int64_t span_ns, bool times_out)
{
    act(thread, habits_note_wait(&voters[thread].habits, 0x5501, kind, span_ns));
    election_wait_began(&voters[thread], now);
    if (times_out)
        habits_note_timeout(&voters[thread].habits, kind, span_ns);
    election_wait_ended(&voters[thread], now);
}

static void presents(int thread)
{
    election_present(&election, &voters[thread]);
}

static void simulates(int thread, bool limits)
{
    reads(thread, 1);
    now.ns += MS;
    wakes(thread);
    if (!limits)
        return;
    reads(thread, 2);
    waits(thread, WAIT_SLEEP, 30 * MS, true);
}

/* An audio thread that keeps step by chance, and a worker that idles between its jobs. */
static void run_bystanders(void)
{
    reads(AUDIO, 3);
    waits(AUDIO, WAIT_SLEEP, 16 * MS, true);
    for (int i = 0; i < 3; i++) {
        reads(WORKER, 4);
        waits(WORKER, WAIT_SYNC, 5 * MS, i < 2);
    }
    reads(WORKER, 5);
    wakes(WORKER);
}

static void start(enum presenter_load load)
{
    election = (struct election){.presenter_load = load, .frame_ns = 33 * MS};
    for (int i = 0; i < THREADS; i++) {
        voters[i] = (struct voter){.id = 100 + i, .is_first = i == MAIN};
        beats[i] = 0;
    }
}

static void play(int simulator, int presenter, bool limits, int frames)
{
    for (int i = 0; i < frames; i++) {
        simulates(simulator, limits);
        run_bystanders();
        reads(presenter, 9);
        presents(presenter);
    }
}

static void the_thread_that_feeds_the_presenter_wins(void **state)
{
    static const struct {
        int simulator, presenter;
        bool limits;
        enum presenter_load load;
    } games[] = {{MAIN, RENDER, true, PRESENTER_IDLE},
                 {MAIN, RENDER, false, PRESENTER_HELD},
                 {MAIN, RENDER, true, PRESENTER_BUSY},
                 {CHILD, MAIN, true, PRESENTER_IDLE}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        start(games[i].load);
        play(games[i].simulator, games[i].presenter, games[i].limits, ELECTION_FRAMES + 2);
        assert_true(election_simulates(&election, &voters[games[i].simulator]));
        beats[games[i].simulator] = 0;
        play(games[i].simulator, games[i].presenter, games[i].limits, 1000);
        assert_int_equal(beats[games[i].simulator], 1000);
        assert_int_equal(beats[AUDIO] + beats[WORKER], 0);
    }
}

static void a_game_of_one_thread_keeps_the_role(void **state)
{
    static const enum presenter_load loads[] = {PRESENTER_IDLE, PRESENTER_HELD, PRESENTER_BUSY};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        start(loads[i]);
        play(MAIN, MAIN, loads[i] == PRESENTER_IDLE, 200);
        assert_true(election_simulates(&election, &voters[MAIN]));
        assert_int_equal(beats[AUDIO] + beats[WORKER], 0);
    }
}

static void play_video(bool waits_until_due)
{
    for (int i = 0; i < 4 * ELECTION_FRAMES; i++) {
        simulates(MAIN, false);
        reads(RENDER, 8);
        waits(RENDER, WAIT_SYNC, 20 * MS, !waits_until_due);
        reads(RENDER, 9);
        waits(RENDER, WAIT_SYNC, 20 * MS, waits_until_due);
        presents(RENDER);
    }
}

static void a_presenter_that_waits_until_each_frame_is_due_keeps_the_role(void **state)
{
    start(PRESENTER_IDLE);
    play_video(true);
    assert_true(election_simulates(&election, &voters[RENDER]));
    election.is_paused = true;
    play_video(false);
    assert_true(election_simulates(&election, &voters[RENDER]));
    election.is_paused = false;
    play_video(false);
    assert_true(election_simulates(&election, &voters[MAIN]));
}

static void the_role_moves_between_menu_and_level(void **state)
{
    start(PRESENTER_IDLE);
    play(MAIN, MAIN, true, 50);
    play(CHILD, RENDER, true, 3 * ELECTION_FRAMES);
    assert_true(election_simulates(&election, &voters[CHILD]));
    play(MAIN, RENDER, true, 3 * ELECTION_FRAMES);
    assert_true(election_simulates(&election, &voters[MAIN]));
    play(MAIN, MAIN, true, 1);
    assert_int_equal(election.winner, 0);
}

static void a_thread_that_drifts_from_the_presents_is_barred_ever_longer(void **state)
{
    start(PRESENTER_IDLE);
    for (int frame = 0; frame < 20000; frame++) {
        for (int i = 0; i < (frame % ELECTION_FRAMES ? 1 : 2); i++)
            simulates(AUDIO, true);
        presents(MAIN);
    }
    assert_between(beats[AUDIO], 1, 2000);
}

static void a_thread_whose_cut_waits_gain_nothing_is_barred(void **state)
{
    for (int gains = 0; gains < 2; gains++) {
        start(PRESENTER_IDLE);
        play(MAIN, RENDER, true, 2 * ELECTION_FRAMES);
        election.frame_ns /= 1 + gains;
        for (int i = 0; i < 2 * ELECTION_FRAMES && election.winner == voters[MAIN].id; i++) {
            voters[MAIN].held_back++;
            play(MAIN, RENDER, true, 1);
        }
        assert_int_equal(election_simulates(&election, &voters[MAIN]), gains);
    }
}

static void the_turns_of_a_limiters_loop_are_no_frames(void **state)
{
    start(PRESENTER_IDLE);
    for (int frame = 0; frame < 120; frame++) {
        beats[MAIN] *= frame != 20;
        now.ns += MS;
        for (int turn = 0; turn < (frame < 20 ? 1 : 50); turn++) {
            reads(MAIN, 1);
            waits(MAIN, WAIT_SLEEP, 30 * MS, true);
        }
        reads(MAIN, 1);
        presents(RENDER);
    }
    assert_int_equal(beats[MAIN], 100);
}

static void the_first_frames_wait_for_a_likely_winner(void **state)
{
    start(PRESENTER_IDLE);
    play(MAIN, RENDER, true, 1);
    assert_true(election_is_open(&election, &voters[RENDER]));
    start(PRESENTER_IDLE);
    play(MAIN, MAIN, true, 1);
    assert_false(election_is_open(&election, &voters[MAIN]));
}

static void looks(int thread)
{
    uint32_t key = habits_note_input(&voters[thread].habits, 0x3301);
    if (!key)
        return;
    election_look(&voters[thread], key);
    act(thread, key);
}

/* It reads the clock twice at one place, so its look for input is its best beat. */
static void looks_and_simulates(void)
{
    looks(MAIN);
    reads(MAIN, 1);
    simulates(MAIN, false);
    presents(RENDER);
}

static void a_wake_inside_a_look_for_input_begins_no_frame(void **state)
{
    start(PRESENTER_HELD);
    for (int i = 0; i < 40; i++)
        looks_and_simulates();
    beats[MAIN] = 0;
    for (int i = 0; i < 4; i++) {
        looks(MAIN);
        act(MAIN, habits_note(&voters[MAIN].habits, ACT_WAKE, 0x9901));
        looks_and_simulates();
    }
    assert_int_equal(beats[MAIN], 4);
}

static void handling_messages_begins_no_frame(void **state)
{
    start(PRESENTER_HELD);
    for (int i = 0; i < 40; i++)
        looks_and_simulates();
    beats[MAIN] = 0;
    for (int i = 0; i < 100; i++) {
        for (int message = 0; message < i % 12; message++) {
            looks(MAIN);
            reads(MAIN, 7);
        }
        looks_and_simulates();
    }
    assert_int_equal(beats[MAIN], 100);
    assert_int_equal(voters[MAIN].beat, 0x3301 + 2 * ACT_INPUT);
}

static void a_look_stays_the_beat_when_the_games_reads_move(void **state)
{
    start(PRESENTER_HELD);
    for (int i = 0; i < 40; i++)
        looks_and_simulates();
    beats[MAIN] = 0;
    for (int i = 0; i < 100; i++) {
        looks(MAIN);
        reads(MAIN, 8);
        reads(MAIN, 8);
        presents(RENDER);
    }
    assert_int_equal(beats[MAIN], 99);
}

/* A presenter that is behind needs no waking. */
static void a_beat_after_a_wait_counts_however_soon_the_thread_runs_again(void **state)
{
    start(PRESENTER_IDLE);
    for (int frame = 0; frame < 120; frame++) {
        beats[MAIN] *= frame != 20;
        looks(MAIN);
        reads(MAIN, 1);
        now.ns += MS;
        presents(RENDER);
        reads(MAIN, 1);
        waits(MAIN, WAIT_SLEEP, 30 * MS, true);
        now.ns += frame % 10 == 0 ? MS : 0;
    }
    assert_int_equal(voters[MAIN].beat, 0x3301 + 2 * ACT_INPUT);
    assert_int_equal(beats[MAIN], 100);
}

static void a_built_in_server_does_not_take_the_role_from_a_starved_game(void **state)
{
    start(PRESENTER_IDLE);
    voters[CHILD].has_spawned = true;
    for (int frame = 0; frame < 100; frame++) {
        simulates(CHILD, true);
        play(MAIN, MAIN, true, 1);
    }
    assert_int_equal(beats[CHILD], 0);
}

static void a_beat_from_a_crowded_start_gives_way_to_the_best(void **state)
{
    start(PRESENTER_HELD);
    presents(RENDER);
    simulates(MAIN, false);
    for (uint32_t site = 100; site < 300; site++)
        reads(MAIN, site);
    for (int i = 0; i < ELECTION_FRAMES + 1; i++)
        looks_and_simulates();
    assert_int_equal(voters[MAIN].beat, 0x7701 + 2 * ACT_WAKE);
    for (int i = 0; i < 2 * ELECTION_FRAMES; i++)
        looks_and_simulates();
    assert_int_equal(voters[MAIN].beat, 0x3301 + 2 * ACT_INPUT);
}

/* Only the read in its loop of fixed steps comes once a frame. */
static void plays_fixed_steps(int steps, bool starts_jobs)
{
    looks(MAIN);
    reads(MAIN, 1);
    if (starts_jobs)
        wakes(MAIN);
    for (int i = 0; i < steps; i++)
        reads(MAIN, 2);
    simulates(MAIN, false);
    presents(RENDER);
}

static void a_second_fixed_step_begins_no_frame(void **state)
{
    start(PRESENTER_HELD);
    for (int i = 0; i < 3 * ELECTION_FRAMES; i++)
        plays_fixed_steps(1, true);
    assert_int_equal(voters[MAIN].beat, 2 << 8 | 1);
    for (int i = 0; i < 100; i++) {
        beats[MAIN] = 0;
        plays_fixed_steps((i + 2) % 3, true);
        assert_int_equal(beats[MAIN], 1);
    }
}

static void a_frame_without_a_fixed_step_has_its_beat(void **state)
{
    start(PRESENTER_HELD);
    for (int i = 0; i < 3 * ELECTION_FRAMES; i++)
        plays_fixed_steps(1, false);
    for (int i = 0; i < 100; i++) {
        beats[MAIN] = 0;
        plays_fixed_steps(i % 2, false);
        assert_int_equal(beats[MAIN], 1);
    }
}

static void a_look_later_in_the_frame_does_not_begin_it_again(void **state)
{
    start(PRESENTER_HELD);
    for (int i = 0; i < 6 * ELECTION_FRAMES; i++) {
        beats[MAIN] = 0;
        reads(MAIN, 2);
        looks(MAIN);
        wakes(MAIN);
        reads(MAIN, 1);
        reads(MAIN, 1);
        presents(RENDER);
        assert_true(beats[MAIN] == 1 || i < 2 * ELECTION_FRAMES);
    }
}

static void a_read_stays_the_beat_while_a_game_loads_without_input(void **state)
{
    start(PRESENTER_IDLE);
    for (int i = 0; i < 10 * ELECTION_FRAMES; i++) {
        if (i < 3 * ELECTION_FRAMES)
            looks(MAIN);
        beats[MAIN] = 0;
        simulates(MAIN, true);
        presents(RENDER);
        assert_true(beats[MAIN] == 1 || i < 2 * ELECTION_FRAMES);
    }
}

static void a_game_with_a_queue_keeps_the_role_while_it_loads_without_input(void **state)
{
    start(PRESENTER_IDLE);
    for (int i = 0; i < 10 * ELECTION_FRAMES; i += 2) {
        beats[MAIN] = 0;
        for (int queued = 0; queued < 2; queued++) {
            if (i < 4 * ELECTION_FRAMES)
                looks(MAIN);
            simulates(MAIN, true);
        }
        presents(RENDER);
        presents(RENDER);
        if (i > 2 * ELECTION_FRAMES)
            assert_true(election_simulates(&election, &voters[MAIN]) && beats[MAIN] > 0);
        if (i > 6 * ELECTION_FRAMES)
            assert_int_equal(beats[MAIN], 2);
    }
}

RUN_TESTS(TEST(a_second_fixed_step_begins_no_frame),
          TEST(a_frame_without_a_fixed_step_has_its_beat),
          TEST(a_look_later_in_the_frame_does_not_begin_it_again),
          TEST(a_game_with_a_queue_keeps_the_role_while_it_loads_without_input),
          TEST(a_read_stays_the_beat_while_a_game_loads_without_input),
          TEST(a_wake_inside_a_look_for_input_begins_no_frame),
          TEST(handling_messages_begins_no_frame),
          TEST(a_built_in_server_does_not_take_the_role_from_a_starved_game),
          TEST(a_beat_after_a_wait_counts_however_soon_the_thread_runs_again),
          TEST(a_look_stays_the_beat_when_the_games_reads_move),
          TEST(a_beat_from_a_crowded_start_gives_way_to_the_best),
          TEST(the_thread_that_feeds_the_presenter_wins), TEST(a_game_of_one_thread_keeps_the_role),
          TEST(a_presenter_that_waits_until_each_frame_is_due_keeps_the_role),
          TEST(the_role_moves_between_menu_and_level),
          TEST(a_thread_that_drifts_from_the_presents_is_barred_ever_longer),
          TEST(a_thread_whose_cut_waits_gain_nothing_is_barred),
          TEST(the_turns_of_a_limiters_loop_are_no_frames),
          TEST(the_first_frames_wait_for_a_likely_winner))
