#include <string.h>

#include "options/variables.h"
#include "unit.h"

static struct options options;
static char why[256];

static enum variable_result apply(const char *entry)
{
    options = (struct options)OPTIONS_DEFAULT;
    return options_apply_variable(&options, entry, why, sizeof(why));
}

static void rates(void **state)
{
    static const struct {
        const char *entry;
        int64_t num, den;
    } cases[] = {
        {"TICKWARP_FPS=60", 60, 1},        {"TICKWARP_FPS=59.94", 5994, 100},
        {"TICKWARP_FPS=59,94", 5994, 100}, {"TICKWARP_FPS=60000/1001", 60000, 1001},
        {"TICKWARP_FPS=.5", 5, 10},        {"TICKWARP_FPS= 30 \r", 30, 1},
        {"TICKWARP_FPS=OFF", 0, 1},        {"TICKWARP_FPS=0", 0, 1},
        {"TICKWARP_FPS=", 0, 1},           {"TICKWARP_FPS=59.94005994005994", 59940059, 1000000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(apply(cases[i].entry), VARIABLE_FINE);
        assert_int_equal(options.fps.num, cases[i].num);
        assert_int_equal(options.fps.den, cases[i].den);
    }
}

static void bad_values_change_nothing_and_are_explained(void **state)
{
    static const char *const entries[] = {
        "TICKWARP_FPS=abc",       "TICKWARP_FPS=-1",         "TICKWARP_FPS=nan",
        "TICKWARP_FPS=1e9",       "TICKWARP_FPS=60/0",       "TICKWARP_FPS=60/",
        "TICKWARP_FPS=60fps",     "TICKWARP_FPS=0.0000001",  "TICKWARP_FPS=99999999999999999999",
        "TICKWARP_FPS=.",         "TICKWARP_FPS=1.2.3",      "TICKWARP_SPEED=0",
        "TICKWARP_SPEED=101",     "TICKWARP_SPEED=0.5%",     "TICKWARP_SPEED=inf",
        "TICKWARP_VSYNC=17",      "TICKWARP_VSYNC=1.5",      "TICKWARP_PACE=fast",
        "TICKWARP_UNCAP=2",       "TICKWARP_DT=16",          "TICKWARP_LOAD=5min",
        "TICKWARP_HITCH=2s@1s",   "TICKWARP_HITCH=@",        "TICKWARP_ONLY=,",
        "TICKWARP_FINISH=maybe",  "TICKWARP_FPS=refresh/0",  "TICKWARP_FPS=refresh/",
        "TICKWARP_FPS=refresh+1", "TICKWARP_FPS=refreshing", "TICKWARP_FPS=refresh-",
        "TICKWARP_FPS_LIST=30,x", "TICKWARP_FPS_LIST=,",
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        assert_int_equal(apply(entries[i]), VARIABLE_BAD);
        assert_non_null(strstr(why, strchr(entries[i], '=') + 1));
        assert_non_null(strstr(why, " takes "));
        assert_true(options.fps.num == 0 && options.speed == 1 &&
                    options.vsync.mode == VSYNC_UNSET);
    }
}

static void caps_by_the_refresh_rate(void **state)
{
    static const struct {
        const char *entry;
        double fps;
    } cases[] = {
        {"TICKWARP_FPS=refresh", 143.856},     {"TICKWARP_FPS=Refresh/2", 71.928},
        {"TICKWARP_FPS=refresh-3", 140.856},   {"TICKWARP_FPS= refresh / 3 - 0,5 ", 47.452},
        {"TICKWARP_FPS=refresh/2:30", 71.928}, {"TICKWARP_FPS=refresh/2-100", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(apply(cases[i].entry), VARIABLE_FINE);
        assert_between(ratio_value(rate_resolve(options.fps, 143856000)), cases[i].fps - 1e-9,
                       cases[i].fps + 1e-9);
        assert_int_equal(rate_resolve(options.fps, 0).num, 0);
    }
}

static double cap_when(bool on_battery, bool in_background)
{
    return ratio_value(
        options_cap(&options, (struct circumstances){on_battery, in_background, 0, 0}));
}

static void the_background_never_makes_a_game_faster(void **state)
{
    apply("TICKWARP_FPS=60:20");
    option_parse(option_named("background-fps"), &options, "30");
    assert_true(cap_when(false, false) == 60 && cap_when(false, true) == 30);
    assert_true(cap_when(true, false) == 20 && cap_when(true, true) == 20);
    option_parse(option_named("fps"), &options, "off");
    assert_true(cap_when(false, false) == 0 && cap_when(false, true) == 30);
}

static void speeds(void **state)
{
    apply("TICKWARP_SPEED=50%");
    assert_true(options.speed == 0.5);
    apply("TICKWARP_SPEED=0,01");
    assert_true(options.speed == 0.01);
    apply("TICKWARP_SPEED=1%");
    assert_true(options.speed == 0.01);
    apply("TICKWARP_SPEED=100");
    assert_true(options.speed == 100);
}

static void durations(void **state)
{
    static const struct {
        const char *entry;
        int64_t ns;
    } cases[] = {{"TICKWARP_DT=1/30", 33333333},
                 {"TICKWARP_DT=16ms", 16 * MS},
                 {"TICKWARP_DT=16,5 MS", 16500 * US},
                 {"TICKWARP_DT=0.02", 20 * MS},
                 {"TICKWARP_DT=2s", 2000 * MS},
                 {"TICKWARP_DT=250us", 250 * US},
                 {"TICKWARP_DT=off", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(apply(cases[i].entry), VARIABLE_FINE);
        assert_int_equal(options.dt_ns, cases[i].ns);
    }
    apply("TICKWARP_HITCH=250ms@5s");
    assert_true(options.hitch.length_ns == 250 * MS && options.hitch.period_ns == 5000 * MS);
}

static void lists_of_names(void **state)
{
    assert_true(options_list_names("a, My Game.exe ,b", "C:\\games\\my game.EXE"));
    assert_true(options_list_names(",game", "/opt/game"));
    assert_false(options_list_names("game", "/opt/game2"));
    assert_false(options_list_names("game2,opt", "/opt/game"));
}

static void switches_in_any_case(void **state)
{
    static const char *const words[] = {"0", "1", "Off", "ON", "nO", "Yes", "FALSE", "true"};
    const struct option_spec *spec = option_find("finish", 6);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        assert_true(option_parse(spec, &options, words[i]));
        assert_int_equal(options.finish, i % 2);
    }
}

static void uncap_lifts_vsync_unless_it_is_set(void **state)
{
    apply("TICKWARP_FPS=60");
    assert_int_equal(options_vsync(&options), VSYNC_UNSET);
    assert_false(options_bend_time(&options));
    apply("TICKWARP_UNCAP=1");
    assert_int_equal(options.uncap, UNCAP_AUTO);
    assert_int_equal(options_vsync(&options), VSYNC_OFF);
    options_apply_variable(&options, "TICKWARP_VSYNC=2", why, sizeof(why));
    assert_int_equal(options_vsync(&options), 2);
}

static void unknown_variables_get_the_nearest_name(void **state)
{
    static const char *const cases[][2] = {
        {"TICKWARP_CAP=1", "TICKWARP_FPS?"},        {"TICKWARP_MAXDT=1", "TICKWARP_MAX_DT?"},
        {"TICKWARP_FSP=1", "TICKWARP_FPS?"},        {"TICKWARP_FPS_LIMIT=1", "TICKWARP_FPS?"},
        {"TICKWARP_speed=1", "TICKWARP_SPEED?"},    {"TICKWARP_VERB=1", "TICKWARP_VERBOSE?"},
        {"TICKWARP_LOGFILE=1", "TICKWARP_LOG?"},    {"TICKWARP_SPED=1", "TICKWARP_SPEED?"},
        {"TICKWARP_UNCAPPED=1", "TICKWARP_UNCAP?"}, {"TICKWARP_V_SYNC=1", "TICKWARP_VSYNC?"},
        {"TICKWARP_SOUND=1", "TICKWARP_AUDIO?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(apply(cases[i][0]), VARIABLE_UNKNOWN);
        assert_string_equal(strrchr(why, ' ') + 1, cases[i][1]);
    }
    assert_int_equal(apply("TICKWARP_PAGE=x"), VARIABLE_FINE);
    assert_int_equal(apply("HOME=/"), VARIABLE_FINE);
}

static void every_variable_is_named_after_its_option(void **state)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        assert_true(text_is(spec->variable + strlen(OPTION_PREFIX), spec->name));
}

static void any_text_leaves_options_in_range(void **state)
{
    static const char alphabet[] = "00112599.,/% -eofn\xff";
    uint64_t seed = 1;
    options = (struct options)OPTIONS_DEFAULT;
    for (int round = 0; round < 20000; round++) {
        char text[24] = "";
        for (int64_t i = random_between(&seed, 0, 22) / (1 + round % 4); i-- > 0;)
            text[i] = alphabet[random_between(&seed, 0, sizeof(alphabet) - 2)];
        for (const struct option_spec *spec = option_specs; spec->name; spec++)
            option_parse(spec, &options, text);
        assert_true(timeline_speed_valid(options.speed));
        assert_between(options.fps.den, 1, NS_PER_S);
        assert_between(options.fps.num ? ratio_value(rate_resolve(options.fps, 0)) : 1, 0.01,
                       100000);
    }
}

static void the_rate_on_battery_is_the_same_in_any_order(void **state)
{
    static const struct {
        const char *entries[2];
        int fps; /* 0 for none */
    } cases[] = {
        {{"STRANGLE_FPS=40:20", "TICKWARP_FPS=50"}, 0},
        {{"STRANGLE_FPS=40:20", "STRANGLE_FPS_BATTERY=25"}, 25},
        {{"STRANGLE_FPS_BATTERY=25", "TICKWARP_FPS=50:30"}, 30},
        {{"TICKWARP_BATTERY_FPS=35", "TICKWARP_FPS=50:30"}, 35},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        struct options parsed = OPTIONS_DEFAULT;
        char complaint[256];
        for (size_t n = 0; n < 2; n++)
            options_apply_variable(&parsed, cases[i / 2].entries[(i + n) % 2], complaint,
                                   sizeof(complaint));
        assert_int_equal(parsed.battery.source ? parsed.battery.fps.num : 0, cases[i / 2].fps);
    }
}

RUN_TESTS(TEST(the_rate_on_battery_is_the_same_in_any_order), TEST(rates),
          TEST(caps_by_the_refresh_rate), TEST(the_background_never_makes_a_game_faster),
          TEST(bad_values_change_nothing_and_are_explained), TEST(speeds), TEST(durations),
          TEST(lists_of_names), TEST(switches_in_any_case),
          TEST(uncap_lifts_vsync_unless_it_is_set), TEST(unknown_variables_get_the_nearest_name),
          TEST(every_variable_is_named_after_its_option), TEST(any_text_leaves_options_in_range))
