#include "time/lockstep.h"
#include "unit.h"

#define DRAW_NS (7 * MS)

static struct probe_clock virtual;
static struct lockstep lockstep;
static int64_t real_ns;

/* The presenter draws while the driver naps. It keeps `lag` frames back. */
static int queued;
static int lag;
static int64_t drawn_ns;
static bool spins;
static int64_t cpu_ns;
static int64_t starved_until_ns;

static struct real_time fake_now(void)
{
    return (struct real_time){real_ns += 50};
}

static struct thread_state fake_look(int32_t thread)
{
    return (struct thread_state){thread == 2 && (spins || queued > lag), cpu_ns};
}

static int32_t no_helper(int32_t thread)
{
    return 0;
}

static void fake_nap(void)
{
    real_ns += 100 * US;
    if (real_ns < starved_until_ns)
        return;
    cpu_ns += spins || queued > lag ? 100 * US : 0;
    drawn_ns += queued > lag ? 100 * US : 0;
    if (drawn_ns < DRAW_NS)
        return;
    lockstep_present_begins(&lockstep, (struct game_time){0});
    lockstep_present_ends(&lockstep);
    drawn_ns = 0;
    queued--;
}

static const struct observer observer = {.look = fake_look, .find_helper = no_helper};
static const struct probe_clock_user driver = {
    .clock = &virtual, .id = 1, .now = fake_now, .nap = fake_nap, .observer = &observer};

static void start(int frames_queued, int frames_kept)
{
    virtual = (struct probe_clock){.driver = 1, .presenter = 2};
    lockstep = (struct lockstep){0};
    queued = frames_queued;
    lag = frames_kept;
    spins = false;
    assert_int_equal(lockstep_end_frame(&lockstep, &driver), FRAME_GOES_ON);
}

/* Returns the real time that they took. */
static int64_t play(int frames)
{
    int64_t before_ns = real_ns;
    for (int i = 0; i < frames; i++) {
        uint32_t presents = lockstep.presents;
        queued++;
        assert_int_equal(lockstep_end_frame(&lockstep, &driver), FRAME_SHOWN);
        assert_int_equal(lockstep.presents, presents + 1);
        assert_int_equal(queued, lag);
    }
    return real_ns - before_ns;
}

static void a_queue_is_drained_and_then_each_frame_has_one_present(void **state)
{
    for (int kept = 0; kept <= 1; kept++) {
        for (int frames = 1; frames <= 3; frames++) {
            start(frames, kept);
            assert_between(play(50), 50 * DRAW_NS, 51 * DRAW_NS);
        }
    }
}

static void a_presenter_that_is_starved_is_waited_for(void **state)
{
    start(1, 0);
    starved_until_ns = real_ns + 5 * NS_PER_S;
    play(1);

    starved_until_ns = real_ns + 5 * NS_PER_S;
    queued++;
    lockstep_yield(&lockstep, &driver);
    assert_int_equal(queued, 0);
}

static void a_loop_that_does_not_draw_is_soon_left_to_run(void **state)
{
    for (int spinning = 0; spinning <= 1; spinning++) {
        start(1, 0);
        spins = spinning;
        int64_t before_ns = real_ns;
        for (int i = 0; i < 100; i++)
            assert_int_equal(lockstep_end_frame(&lockstep, &driver),
                             i < 3 ? FRAME_GOES_ON : FRAME_UNSHOWN);
        assert_between(real_ns - before_ns, 0, 2200 * MS);
    }
}

static void the_clock_waits_for_the_present_unless_the_limiter_comes_first(void **state)
{
    start(1, 0);
    queued++;
    lockstep_before_moving(&lockstep, &driver);
    assert_int_equal(queued, 0);
    assert_int_equal(lockstep_end_frame(&lockstep, &driver), FRAME_SHOWN);

    lockstep_before_moving(&lockstep, &driver);
    play(1);
    int64_t before_ns = real_ns;
    lockstep_before_moving(&lockstep, &driver);
    assert_between(real_ns - before_ns, 0, MS);
}

static void yielding_lets_the_presenter_draw_but_not_spin_for_ever(void **state)
{
    start(0, 0);
    queued++;
    lockstep_yield(&lockstep, &driver);
    assert_int_equal(queued, 0);
    lockstep_end_frame(&lockstep, &driver);

    spins = true;
    int64_t before_ns = real_ns;
    for (int i = 0; i < 50; i++) {
        lockstep_yield(&lockstep, &driver);
        play(1);
    }
    assert_between(real_ns - before_ns, 0, 51 * DRAW_NS + 170 * MS);
}

static void an_irregular_beat_is_replaced(void **state)
{
    static struct voter voter;
    uint32_t steady = 0;
    start(0, 0);
    for (uint32_t frame = 1; frame <= 6; frame++) {
        uint32_t erratic = habits_note(&voter.habits, ACT_READ, 0x101);
        steady = habits_note(&voter.habits, ACT_WAKE, 0x201);
        voter.beat = erratic;
        play(1);
        lockstep_check_beat(&lockstep, &voter, frame);
        assert_int_equal(voter.beat, erratic);
    }
    assert_int_equal(lockstep_end_frame(&lockstep, &driver), FRAME_GOES_ON);
    lockstep_check_beat(&lockstep, &voter, 6);
    assert_int_equal(voter.beat, steady);
}

/* The game's limiter reads the clock, waits once, and checks the clock twice. Its presenter polls,
 * so it wakes nobody. */
static struct limiter_keys {
    uint32_t before;
    uint32_t wait;
    uint32_t check;
    uint32_t after;
} keys;
static struct election election;
static struct voter player;

static void act(enum act kind, uint32_t place, uint32_t *key)
{
    election.presents = lockstep.presents;
    *key = habits_note(&player.habits, kind, place);
    if (*key != player.beat || !election_beat(&election, &player, (struct real_time){real_ns}))
        return;
    lockstep_end_frame(&lockstep, &driver);
    election.presents = lockstep.presents;
    lockstep_check_beat(&lockstep, &player, election.presents);
    election_wait_ended(&player, (struct real_time){real_ns});
}

static void play_limited(int frames, int64_t work_ns)
{
    for (int i = 0; i < frames; i++) {
        real_ns += work_ns;
        queued++;
        act(ACT_READ, 0x101, &keys.before);
        act(ACT_WAIT, 0x201, &keys.wait);
        act(ACT_READ, 0x301, &keys.check);
        act(ACT_READ, 0x301, &keys.check);
        act(ACT_READ, 0x401, &keys.after);
    }
}

/* The election has counted one frame of the game's, and `frames_queued` more are still to show. */
static void elect(const uint32_t *beat, int frames_queued)
{
    start(0, 0);
    lockstep = (struct lockstep){0};
    election = (struct election){.winner = 1};
    player = (struct voter){.id = 1};
    play_limited(1, 0);
    queued = frames_queued;
    player.beat = *beat;
}

static void every_run_comes_to_the_same_beat_outside_the_limiter(void **state)
{
    const uint32_t *beats[] = {&keys.before, &keys.wait, &keys.check, &keys.after};
    for (size_t i = 0; i < COUNT_OF(beats); i++) {
        for (int frames_queued = 0; frames_queued <= 3; frames_queued++) {
            for (int64_t stall_ns = 0; stall_ns <= MS; stall_ns += MS) {
                elect(beats[i], frames_queued);
                play_limited(2, stall_ns);
                play_limited(6, US);
                for (int frame = 0; frame < 30; frame++) {
                    assert_int_equal(player.beat, keys.before);
                    play_limited(1, US);
                    assert_int_equal(queued, 0);
                }
            }
        }
    }
}

static void a_new_beat_is_not_blamed_for_the_frames_before_it(void **state)
{
    elect(&keys.before, 0);
    play_limited(30, US);
    player.beat = 0;
    play_limited(3, US);
    lockstep.beat = keys.wait;
    lockstep.presents += queued;
    queued = 0;
    player.beat = keys.before;
    play_limited(10, US);
    assert_int_equal(player.beat, keys.before);
}

static void a_presenter_that_polls_is_kept_in_step_before_there_is_a_beat(void **state)
{
    start(0, 0);
    lockstep = (struct lockstep){0};
    for (int i = 0; i < 10; i++) {
        queued++;
        lockstep_note_limiter(&lockstep, &(struct voter){0});
        lockstep_before_moving(&lockstep, &driver);
        assert_int_equal(queued, 0);
    }
}

RUN_TESTS(TEST(a_queue_is_drained_and_then_each_frame_has_one_present),
          TEST(a_presenter_that_is_starved_is_waited_for),
          TEST(a_loop_that_does_not_draw_is_soon_left_to_run),
          TEST(the_clock_waits_for_the_present_unless_the_limiter_comes_first),
          TEST(yielding_lets_the_presenter_draw_but_not_spin_for_ever),
          TEST(an_irregular_beat_is_replaced),
          TEST(every_run_comes_to_the_same_beat_outside_the_limiter),
          TEST(a_new_beat_is_not_blamed_for_the_frames_before_it),
          TEST(a_presenter_that_polls_is_kept_in_step_before_there_is_a_beat))
