#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/demo/meter.h"
#include "cli/desktop/xvfb.h"
#include "cli/launch/launch.h"
#include "cli/launch/preload.h"
#include "cli/launch/summary.h"
#include "cli/settings/flags.h"
#include "cli/util/args.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"

#define TOUR_SECONDS 3
#define WATCH_SECONDS 10

/* How the game is built, as its own options say it. */
struct build {
    const char *limiter; /* NULL for its usual one */
    bool render_thread;
};

/* A caption gives its run's flags, up to a comma. The last is the longest. */
static const struct {
    const char *caption;
    struct build build;
} tour[] = {
    {.caption = "as shipped"},
    {.caption = "--fps 20"},
    {.caption = "--uncap --fps 60"},
    {.caption = "--uncap --fps 60, on a port", .build = {"sleep-and-spin", true}},
    {.caption = "--speed 0.5"},
    {.caption = "--hitch 250ms@1s"},
    {.caption = "--hitch 250ms@1s --max-dt 50ms"},
};

struct demo {
    char *game;
    /* Each run lasts this long: 0 is until the window closes, and -1 is not chosen yet. */
    double seconds;
    struct build build; /* as the user chose it */
    struct launch launch;
    int status; /* of the last run, as from waitpid */
};

static const char *take_value(char ***words)
{
    const char *equals = strchr(*(*words)++, '=');
    if (equals)
        return equals + 1;
    return **words ? *(*words)++ : "";
}

static bool take_seconds(struct demo *demo, char ***words)
{
    const char *value = take_value(words);
    if (args_read_number(&demo->seconds, value, 0, INFINITY))
        return true;
    say("bad value '%s' for --seconds: it takes a number, or 0 to run until the window closes",
        value);
    return false;
}

static bool take_words(struct demo *demo, char **words)
{
    bool fine = true;
    while (fine && *words) {
        if (text_equals(*words, strcspn(*words, "="), "--seconds")) {
            fine = take_seconds(demo, &words);
        } else if (text_equals(*words, strcspn(*words, "="), "--limiter")) {
            demo->build.limiter = take_value(&words);
        } else if (strcmp(*words, "--render-thread") == 0) {
            demo->build.render_thread = true;
            words++;
        } else if (**words == '-' || flags_is_rate(*words)) {
            fine = flags_take(&words, "seconds", NULL);
        } else {
            say("the demo takes options only, and '%s' is none", *words);
            fine = false;
        }
    }
    return fine && flags_collect(&demo->launch.options) &&
           flags_settle_paths(&demo->launch.options);
}

/* Returns the options in force, written as flags, in a new string. */
static char *describe_options(void)
{
    GString *text = g_string_new(NULL);
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        const char *value = getenv(spec->variable);
        if (!value || !*value || option_id(spec) == OPTION_QUIET ||
            option_id(spec) == OPTION_VERBOSE)
            continue;
        g_string_append_printf(text, "%s--%s", text->len ? " " : "", spec->name);
        const char *shown = value[0] == '/' ? text_basename(value) : value;
        if (*shown && g_strcmp0(value, spec->bare) != 0)
            g_string_append_printf(text, " %s", shown);
    }
    return g_string_free(text, false);
}

/* Returns false if the run failed, or the user ended it. */
static bool run(struct demo *demo, const char *caption, struct build build,
                struct demo_meter *meter)
{
    int trace[2];
    if (pipe2(trace, O_CLOEXEC) != 0) {
        say("cannot make a pipe: %m");
        demo->status = W_EXITCODE(EXIT_FAILURE, 0);
        return false;
    }
    char *words[8] = {demo->game, "--trace", "--caption", (char *)caption};
    char **more = words + 4;
    if (build.render_thread || demo->build.render_thread)
        *more++ = "--render-thread";
    if (build.limiter || demo->build.limiter) {
        *more++ = "--limiter";
        *more = (char *)(build.limiter ? build.limiter : demo->build.limiter);
    }
    bool uncaps = demo->launch.options.uncap != UNCAP_OFF;
    int failure = launch_start(&demo->launch, words, trace[1]);
    close(trace[1]);
    bool whole = !failure && demo_meter_read(meter, trace[0], demo->seconds, uncaps);
    close(trace[0]); /* The game quits when nobody reads its trace. */
    demo->status = failure ? W_EXITCODE(failure, 0) : launch_wait(&demo->launch);
    return whole && demo->status == 0;
}

static void set_options(struct demo *demo, const char *caption, bool on)
{
    g_autofree char *given = g_strndup(caption, strcspn(caption, ","));
    g_auto(GStrv) flags = g_strsplit(given, "--", -1);
    for (char **flag = flags + 1; *flag; flag++) {
        const char *blank = strchr(g_strchomp(*flag), ' ');
        const struct option_spec *spec = option_find(*flag, strcspn(*flag, " "));
        const char *value = blank ? blank + 1 : spec->bare;
        setenv(spec->variable, on ? value : "", 1);
        if (on)
            option_parse(spec, &demo->launch.options, value);
    }
}

static void run_tour(struct demo *demo)
{
    const struct options plain = demo->launch.options;
    int width = (int)strlen(tour[COUNT_OF(tour) - 1].caption);
    for (size_t i = 0; i < COUNT_OF(tour); i++) {
        struct demo_meter meter;
        demo->launch.options = plain;
        set_options(demo, tour[i].caption, true);
        if (!run(demo, tour[i].caption, tour[i].build, &meter))
            return;
        set_options(demo, tour[i].caption, false);
        if (i == 0)
            demo_meter_print_heading(width);
        demo_meter_print(&meter, tour[i].caption, width);
    }
    puts("\nThe frame-locked runner follows the frame rate; the others follow the clock.\n"
         "The port draws on a render thread, and its limiter sleeps and then spins on the clock.\n"
         "A hitch carries delta-time bullets through their wall, unless --max-dt clamps it.\n"
         "Try your own: tickwarp demo --uncap --fps 144 --seconds 20");
}

static void run_once(struct demo *demo, const char *caption)
{
    struct demo_meter meter = {0};
    run(demo, caption, demo->build, &meter);
    if (meter.frames == 0)
        return;
    demo_meter_print_heading((int)strlen(caption));
    demo_meter_print(&meter, caption, (int)strlen(caption));
    summary_say(&demo->launch, demo->status);
}

int demo_main(char **words)
{
    struct demo demo = {.seconds = -1};
    if (!take_words(&demo, words))
        return EXIT_USAGE;
    demo.game = preload_locate("tickwarp-demo", ".");
    const char *display = getenv("DISPLAY");
    bool visible = display && *display;
    if (!demo.game || (!visible && !xvfb_start()))
        return EXIT_FAILURE;
    if (!visible && !demo.launch.options.quiet)
        say("there is no display, so the demo runs unseen, on Xvfb");

    char *options = describe_options();
    bool touring = !*options && demo.seconds != 0;
    if (demo.seconds < 0)
        demo.seconds = visible && !touring ? WATCH_SECONDS : TOUR_SECONDS;
    if (touring)
        run_tour(&demo);
    else
        run_once(&demo, *options ? options : tour[0].caption);
    xvfb_stop();
    exit_like(demo.status);
}
