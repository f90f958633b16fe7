/* Where a simulation thread is held: at its beat, or at its look for input. */
#include "time/hold_place.h"
#include "unit.h"

#define NEAR (20 * US)
#define FAR (3 * MS)

/* Plays a frame, which has to wait exactly once. Returns whether that was at its input. */
static bool play(struct hold_place *place, int64_t look_ns)
{
    bool at_beat = hold_place_beat(place);
    bool at_input = hold_place_look(place, look_ns);
    assert_true(at_beat != at_input);
    return at_input;
}

static void the_first_frame_chooses_the_place(void **state)
{
    for (int is_far = 0; is_far < 2; is_far++) {
        struct hold_place place = {0};
        play(&place, is_far ? FAR : NEAR);
        assert_int_equal(play(&place, is_far ? FAR : NEAR), is_far);
    }
}

static void odd_frames_do_not_move_it(void **state)
{
    for (int is_far = 0; is_far < 2; is_far++) {
        struct hold_place place = {0};
        play(&place, is_far ? FAR : NEAR);
        for (int i = 0; i < 200; i++)
            assert_int_equal(play(&place, (i % 4 == 0) == is_far ? FAR : NEAR), is_far);
    }
}

static void a_lasting_change_moves_it(void **state)
{
    struct hold_place place = {0};
    for (int scene = 0; scene < 4; scene++) {
        for (int i = 0; i < 20; i++)
            play(&place, scene % 2 ? FAR : NEAR);
        assert_int_equal(play(&place, scene % 2 ? FAR : NEAR), scene % 2);
    }
}

static void a_thread_that_stops_looking_is_held_at_its_beat(void **state)
{
    struct hold_place place = {0};
    play(&place, FAR);
    assert_false(hold_place_beat(&place));
    for (int i = 0; i < 40; i++) {
        assert_true(hold_place_beat(&place));
        if (i % 2)
            assert_false(hold_place_look(&place, FAR));
    }
}

RUN_TESTS(TEST(the_first_frame_chooses_the_place), TEST(odd_frames_do_not_move_it),
          TEST(a_lasting_change_moves_it), TEST(a_thread_that_stops_looking_is_held_at_its_beat))
