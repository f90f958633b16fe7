/* Each line as a variable, as a word of ctl, and as an entry in a page's overrides. */
#include <string.h>

#include "cli/control/changes.h"
#include "cli/util/say.h"
#include "fuzz.h"
#include "options/overrides.h"

static void check(const struct options *options)
{
    REQUIRE(rate_is_valid(options->fps) && rate_is_valid(options->battery.fps));
    REQUIRE(timeline_speed_valid(options->speed) && timeline_speed_valid(options->fast_forward));
    REQUIRE(options->dt_ns >= 0 && options->max_dt_ns >= 0 && options->load_ns >= 0);
    REQUIRE(options->hitch.length_ns == 0 || options->hitch.length_ns < options->hitch.period_ns);
    REQUIRE(options->vsync.mode >= VSYNC_UNSET && options->vsync.mode <= 16);
    struct pacer pacer = {0};
    pacer_set_cap(&pacer,
                  options_cap(options, (struct circumstances){true, true, 59940060, 60000000}));
    REQUIRE(pacer.fps.num == 0 || (pacer.period_ns >= 10000 && pacer.period_ns <= 100 * NS_PER_S));
    if (options->only)
        options_list_names(options->only, "/games/Game.exe");
}

static void as_variables(char *const *lines)
{
    struct options options = OPTIONS_DEFAULT;
    for (; *lines; lines++) {
        char why[OPTION_WHY_MAX] = "";
        enum variable_result result = options_apply_variable(&options, *lines, why, sizeof(why));
        REQUIRE((result == VARIABLE_FINE) == !*why);
        check(&options);
    }
}

static void as_orders(char *const *lines)
{
    struct changes changes;
    char *why = changes_parse(&changes, lines);
    for (int i = 0; i < changes.count && !why; i++) {
        const struct change *change = &changes.list[i];
        if (change->verb == VERB_SET && *change->value)
            REQUIRE(option_parse(change->spec, &(struct options)OPTIONS_DEFAULT, change->value));
    }
    changes_free(&changes);
    free(why);
}

static void as_overrides(const char *text, size_t size)
{
    static struct shared_overrides shared;
    struct overrides overrides;
    struct options options = OPTIONS_DEFAULT;
    uint32_t serial;
    memset(shared.copies[0].text, 'c', OVERRIDES_SIZE);
    memcpy(shared.copies[0].text, text, size < OVERRIDES_SIZE ? size : OVERRIDES_SIZE);
    REQUIRE(overrides_read(&shared, &overrides, &serial));
    overrides_apply(&overrides, &options);
    check(&options);
    if (overrides_set(&overrides, AUTHOR_PROFILE, &option_specs[OPTION_DT], "1ms"))
        REQUIRE(overrides_get(&overrides, AUTHOR_PROFILE, &option_specs[OPTION_DT]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(allocate(NULL, size + 1, 1), data, size);
    char *lines[100] = {0};
    text[size] = '\0';
    char *rest = text;
    for (size_t i = 0; i < COUNT_OF(lines) - 1 && rest; i++)
        lines[i] = strsep(&rest, "\n");
    as_variables(lines);
    as_orders(lines);
    as_overrides(text, size + 1);
    free(text);
    return 0;
}
