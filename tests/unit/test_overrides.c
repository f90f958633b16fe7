#include <stdio.h>
#include <string.h>

#include "ipc/pause.h"
#include "ipc/recent.h"
#include "options/overrides.h"
#include "unit.h"

static struct overrides overrides;

static bool set(enum author author, const char *name, const char *value)
{
    return overrides_set(&overrides, author, option_named(name), value);
}

static struct options applied(void)
{
    struct options options = OPTIONS_DEFAULT;
    option_parse(option_named("fps"), &options, "60");
    option_parse(option_named("hitch"), &options, "10ms@1s");
    overrides_apply(&overrides, &options);
    return options;
}

static void a_command_beats_the_profile_which_beats_the_launch(void **state)
{
    overrides = (struct overrides){0};
    set(AUTHOR_COMMAND, "fps", "30");
    set(AUTHOR_PROFILE, "fps", "45");
    assert_int_equal(applied().fps.num, 30);
    set(AUTHOR_COMMAND, "fps", NULL);
    assert_int_equal(applied().fps.num, 45);
    set(AUTHOR_PROFILE, "fps", NULL);
    assert_int_equal(applied().fps.num, 60);
    set(AUTHOR_PROFILE, "hitch", "");
    assert_true(applied().hitch.length_ns == 0 && applied().hitch.period_ns == 0);
}

static void a_value_with_no_room_changes_nothing(void **state)
{
    char path[3000] = "";
    memset(path, 'a', sizeof(path) - 1);
    overrides = (struct overrides){0};
    assert_true(set(AUTHOR_PROFILE, "log", path) && set(AUTHOR_COMMAND, "log", "b"));
    assert_false(set(AUTHOR_COMMAND, "log", path));
    assert_string_equal(applied().log, "b");
    assert_true(set(AUTHOR_PROFILE, "log", path + 1));
}

static void any_changes_read_back_as_from_a_table(void **state)
{
    char model[2][OPTION_COUNT][8] = {0};
    uint64_t seed = 2;
    overrides = (struct overrides){0};
    for (int round = 0; round < 5000; round++) {
        int64_t who = random_between(&seed, 0, 1);
        int64_t option = random_between(&seed, 0, 20);
        enum author author = who ? AUTHOR_COMMAND : AUTHOR_PROFILE;
        char *value = model[who][option];
        const char *found = overrides_get(&overrides, author, &option_specs[option]);
        assert_string_equal(found ? found : "", value);
        snprintf(value, sizeof(model[0][0]), "%.*s", (int)random_between(&seed, 0, 6), "1=3456");
        assert_true(
            overrides_set(&overrides, author, &option_specs[option], *value ? value : NULL));
    }
}

static void rubbish_in_the_page_leaves_options_in_range(void **state)
{
    static const char *const pieces[] = {"cfps=", "pspeed=", "cdt=", "c=", "9", "/0", "-", "x", ""};
    static struct shared_overrides shared;
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        char *text = shared.copies[0].text;
        memset(text, round % 2 ? '9' : 0xff, OVERRIDES_SIZE);
        for (size_t at = 0; at < 400;) {
            const char *piece = pieces[random_between(&seed, 0, COUNT_OF(pieces) - 1)];
            at += (size_t)sprintf(text + at, "%s", piece) + !*piece;
            text[at] = 'c';
        }
        uint32_t serial;
        assert_true(overrides_read(&shared, &overrides, &serial));
        struct options options = applied();
        assert_true(rate_is_valid(options.fps) && timeline_speed_valid(options.speed));
        set(AUTHOR_COMMAND, "fps", "1");
    }
}

static void steps_add_up_and_are_each_taken_once(void **state)
{
    struct pause pause = {0};
    assert_false(pause_take_step(&pause));
    pause_add_steps(&pause, 2);
    pause_add_steps(&pause, 3);
    int taken = 0;
    while (pause_take_step(&pause))
        taken++;
    assert_true(taken == 5 && pause_is_holding(&pause));
    pause_toggle(&pause);
    assert_false(pause_is_on(&pause));
}

static void the_recent_rate_is_frames_over_time_and_falls_in_silence(void **state)
{
    static struct recent recent;
    struct real_time now = {NS_PER_S};
    assert_true(recent_fps(&recent, now) < 0);
    for (int i = 0; i < 3000; i++) {
        now.ns += i % 2 ? MS : 4 * MS;
        recent_add(&recent, i % 2 ? MS : 4 * MS, now);
    }
    assert_between(recent_fps(&recent, now), 399, 401);
    assert_between(recent_fps(&recent, (struct real_time){now.ns + 250 * MS}), 199, 201);
    assert_true(recent_fps(&recent, (struct real_time){now.ns + NS_PER_S}) == 0);
}

RUN_TESTS(TEST(a_command_beats_the_profile_which_beats_the_launch),
          TEST(a_value_with_no_room_changes_nothing), TEST(any_changes_read_back_as_from_a_table),
          TEST(rubbish_in_the_page_leaves_options_in_range),
          TEST(steps_add_up_and_are_each_taken_once),
          TEST(the_recent_rate_is_frames_over_time_and_falls_in_silence))
