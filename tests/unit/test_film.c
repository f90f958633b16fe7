#include <stdlib.h>
#include <string.h>

#include "ipc/film.h"
#include "unit.h"

static struct film film;
static struct probe_clock virtual;
static int64_t game_ns;

static void start(const struct take *takes, uint32_t count)
{
    memset(&film, 0, offsetof(struct film, stills));
    memcpy(film.takes, takes, count * sizeof(*takes));
    film.take_count = count;
    virtual.owed_ns = game_ns = 0;
}

/* Returns the frame's length. */
static int64_t play(int64_t waited_ns)
{
    struct probe_clock_frame frame = {{game_ns}, {game_ns + waited_ns}, 0};
    film_next_still(&film, frame.drawn);
    int64_t length_ns = max64(film_frame(&film, frame, (struct real_time){1}), waited_ns);
    game_ns += length_ns;
    film_advance(&film, &virtual, (struct game_time){game_ns}, (struct real_time){game_ns});
    return length_ns;
}

static void takes_follow_each_other_by_frames_time_and_debt(void **state)
{
    start((struct take[]){{.kind = TAKE_HEED, .step_ns = 10 * MS, .frames = 3},
                          {.kind = TAKE_SKIP,
                           .step_ns = 5 * MS,
                           .length_ns = 100 * MS,
                           .still_ns = 25 * MS,
                           .shoots = true},
                          {.kind = TAKE_REPAY, .step_ns = 50 * MS}},
          3);
    virtual.owed_ns = 300 * MS;
    while (film_take(&film)) {
        assert_int_equal(virtual.skips, film.take > 0);
        play(0);
    }
    assert_int_equal(film.frames, 3 + 20 + 4);
    assert_int_equal(film.shot_count, 20);
    assert_int_equal(film.still_count, 4);
    assert_int_equal(film.shots[0].number, 3);
}

static void a_natural_take_leaves_the_pace_to_a_limiter_if_there_is_one(void **state)
{
    start(&(struct take){.kind = TAKE_NATURAL}, 1);
    for (int i = 0; i < 50; i++)
        assert_int_equal(play(4 * MS), 4 * MS);
    for (int i = 0; i < 20; i++)
        play(MS);
    assert_int_equal(play(MS), NS_PER_S / USUAL_FPS);
}

static void an_endless_script_ends_when_time_is_up_and_never_overflows(void **state)
{
    start(&(struct take){.kind = TAKE_SKIP, .step_ns = MS, .still_ns = MS, .shoots = true}, 1);
    film.give_up_ns = 10 * NS_PER_S;
    while (film_take(&film))
        play(0);
    assert_int_equal(film.shot_count, FILM_SHOTS);
    assert_int_equal(film.still_count, FILM_STILLS);
}

static void it_follows_one_window_until_that_is_replaced(void **state)
{
    start(&(struct take){0}, 1);
    for (int i = 0; i < 10; i++) {
        assert_true(film_follows(&film, 7, 1));
        play(0);
        assert_false(film_follows(&film, 7, 2) || film_follows(&film, 8, 1));
    }
    film_follows(&film, 7, 2);
    assert_true(film_follows(&film, 7, 2));
}

static void pictures_of_any_size_keep_their_colour_and_way_up(void **state)
{
    static const int sizes[][2] = {{1, 2}, {3, 500}, {64, 48}, {333, 78}, {PICTURE_SIDE_MAX, 2}};
    static struct still still;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t bytes = (size_t)sizes[i][0] * (size_t)sizes[i][1] * 4;
        uint8_t *rgba = calloc(bytes, 1);
        struct picture picture = {rgba, sizes[i][0], sizes[i][1]};
        struct thumb thumb;
        memset(rgba + bytes / 2, 255, bytes / 2);
        picture_to_thumb(&picture, &thumb);
        picture_to_still(&picture, &still);
        assert_int_equal(thumb.cells[0], 255 * THUMB_LEVEL);
        assert_int_equal(thumb.cells[THUMB_CELLS - 1], 0);
        assert_true(still.width == STILL_WIDTH || still.height == STILL_HEIGHT ||
                    ((int)still.width == picture.width && (int)still.height == picture.height));
        assert_int_equal(still.rgb[2], still.height > 1 ? 255 : 127);
        free(rgba);
    }
}

RUN_TESTS(TEST(takes_follow_each_other_by_frames_time_and_debt),
          TEST(a_natural_take_leaves_the_pace_to_a_limiter_if_there_is_one),
          TEST(an_endless_script_ends_when_time_is_up_and_never_overflows),
          TEST(it_follows_one_window_until_that_is_replaced),
          TEST(pictures_of_any_size_keep_their_colour_and_way_up))
