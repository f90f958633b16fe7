#include <math.h>

#include "shim/audio/tape.h"
#include "time/sound_pace.h"
#include "unit.h"

#define RATE 48000
#define FRAMES 4800

static struct tape tape;
static float out[FRAMES];

static void open_mono(void)
{
    assert_true(tape_open(&tape, (struct pcm_format){PCM_F32, 1, RATE, false}));
}

static void add_tone(double hz, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        float sample = (float)sin(2 * M_PI * hz * (double)tape.added / RATE);
        assert_true(tape_add(&tape, (void *[]){&sample}, 0, 1));
    }
}

static size_t play(double speed, size_t count)
{
    return tape_play(&tape, (struct tape_motion){speed, false}, (void *[]){out}, count);
}

static double peak(size_t from, size_t to)
{
    double most = 0;
    for (size_t i = from; i < to; i++)
        most = fmax(most, fabsf(out[i]));
    return most;
}

static void normal_speed_changes_no_sample_in_any_format(void **state)
{
    uint64_t seed = 1;
    for (int kind = 0; kind < 2 * PCM_F64; kind++) {
        struct pcm_format format = {PCM_U8 + kind / 2, 2, RATE, kind % 2};
        uint8_t in[2][1024] = {0};
        uint8_t back[2][1024] = {0};
        for (size_t i = 0; i < 64; i++) {
            float level = (float)random_between(&seed, -30000, 30000) / 32768;
            pcm_write(&format, (void *[]){in[0], in[1]}, i, (float[]){level, -level});
            float frame[2];
            pcm_read(&format, (void *[]){in[0], in[1]}, i, frame);
            assert_between(frame[1], -level - 0.004, -level + 0.004);
        }
        assert_true(tape_open(&tape, format));
        assert_true(tape_add(&tape, (void *[]){in[0], in[1]}, 0, 64));
        tape_finish(&tape);
        void *planes[] = {back[0], back[1]};
        struct tape_motion normal = {1, false};
        assert_int_equal(tape_play(&tape, normal, planes, (size_t)TAPE_REACH), TAPE_REACH);
        assert_int_equal(tape_play(&tape, normal, planes, 100), 64);
        assert_memory_equal(in, back, sizeof(in));
    }
}

static void the_pitch_follows_the_speed_however_the_sound_is_cut_up(void **state)
{
    static const double speeds[] = {0.1, 0.375, 0.5, 1.5, 2, 8};
    uint64_t seed = 2;
    for (size_t s = 0; s < COUNT_OF(speeds); s++) {
        open_mono();
        while (tape.played < FRAMES) {
            int64_t start = tape.played;
            int64_t count = random_between(&seed, 1, 300);
            add_tone(100, tape_lack(&tape, speeds[s], count));
            assert_int_equal(play(speeds[s], (size_t)count), count);
            for (int64_t i = 0; i < count; i++) {
                double at = (double)(start + i) * speeds[s] - TAPE_REACH;
                if (at > TAPE_REACH)
                    assert_between(out[i] - sin(2 * M_PI * 100 * at / RATE), -0.001, 0.001);
            }
        }
    }
}

static void a_tone_that_becomes_too_high_is_filtered_out(void **state)
{
    open_mono();
    add_tone(11000, 4 * (int64_t)FRAMES);
    assert_int_equal(play(4, FRAMES), FRAMES);
    assert_between(peak(100, FRAMES), 0, 0.05);
}

static void beyond_its_range_the_tape_moves_in_silence(void **state)
{
    static const struct tape_motion motions[] = {{0.05, false}, {9, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        open_mono();
        add_tone(1000, FRAMES);
        assert_int_equal(tape_play(&tape, motions[i], (void *[]){out}, 500), 500);
        assert_between(peak(0, 500), 0, 0);
        assert_between(tape.position / motions[i].speed, 499.99, 500.01);
    }
}

static void a_pause_fades_out_and_loses_nothing(void **state)
{
    open_mono();
    add_tone(100, FRAMES);
    play(1, 136);
    assert_int_equal(play(0, 1000), 1000);
    assert_between(out[0], 0.98, 1);
    assert_between(peak(200, 1000), 0, 0);
    assert_int_equal(tape_waiting(&tape), FRAMES - 136);
    assert_int_equal(tape_room(&tape, 0, (struct tape_device){FRAMES, 100, FRAMES}), 0);
    play(1, 1000);
    assert_between(out[0], 0, 0.02);
    assert_between(peak(200, 1000), 0.99, 1);
}

static void what_has_been_heard_goes_by_the_speed_at_which_it_was_played(void **state)
{
    open_mono();
    add_tone(100, FRAMES);
    play(2, 100);
    play(0, 100);
    play(0.5, 100);
    assert_between(tape_heard(&tape, 0), 250, 250);
    assert_between(tape_heard(&tape, 50), 225, 225);
    assert_between(tape_heard(&tape, 150), 200, 200);
    assert_between(tape_heard(&tape, 250), 100, 100);
    tape_discard(&tape, 250);
    assert_int_equal(tape.added, 100);
    assert_int_equal(play(1, 10), 0);
}

static void a_game_that_writes_whole_periods_fills_the_device(void **state)
{
    for (int percent = 1; percent <= 10000; percent += percent / 8 + 1) {
        double speed = percent / 100.0;
        struct tape_device device = {400, 100, 400};
        open_mono();
        while (tape_room(&tape, speed, device) >= device.period) {
            assert_between(tape_room(&tape, speed, device), 0, device.size);
            add_tone(100, device.period);
            device.room -= (int64_t)play(speed, (size_t)device.room);
        }
        assert_int_equal(device.room, 0);
        /* It can then sleep for as long as its buffer would have lasted. */
        assert_between(tape.added, device.size, 1e9);
    }
    tape_close(&tape);
}

static enum sound_pace judge_game(bool has_sound, int frames_per_call, int calls_until)
{
    struct sound_pace_judge judge = {0};
    enum sound_pace verdict = SOUND_UNKNOWN;
    for (int frame = 1; frame < 150; frame++) {
        uint32_t calls = (uint32_t)(min64(frame, calls_until) / frames_per_call);
        enum sound_pace pace = sound_pace_frame(&judge, (struct real_time){frame * (20 * MS)},
                                                (struct sound_evidence){has_sound, calls});
        verdict = pace == SOUND_UNKNOWN ? verdict : pace;
    }
    return verdict;
}

static void only_a_loop_that_keeps_calling_for_sound_is_paced_by_it(void **state)
{
    assert_int_equal(judge_game(true, 1, 1000), SOUND_PACES);
    assert_int_equal(judge_game(true, 3, 1000), SOUND_PACES);
    assert_int_equal(judge_game(true, 20, 1000), SOUND_PLAYS);
    assert_int_equal(judge_game(true, 1, 40), SOUND_UNKNOWN);
    assert_int_equal(judge_game(false, 1, 0), SOUND_ABSENT);
}

RUN_TESTS(TEST(normal_speed_changes_no_sample_in_any_format),
          TEST(the_pitch_follows_the_speed_however_the_sound_is_cut_up),
          TEST(a_tone_that_becomes_too_high_is_filtered_out),
          TEST(beyond_its_range_the_tape_moves_in_silence),
          TEST(a_pause_fades_out_and_loses_nothing),
          TEST(what_has_been_heard_goes_by_the_speed_at_which_it_was_played),
          TEST(a_game_that_writes_whole_periods_fills_the_device),
          TEST(only_a_loop_that_keeps_calling_for_sound_is_paced_by_it))
