#include "cli/report/request.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/util/args.h"
#include "cli/util/say.h"

static const char help[] =
    "See and compare frame times: from tickwarp, MangoHud, PresentMon, Afterburner or Fraps, or a\n"
    "bare column of them.\n"
    "\n"
    "Usage: tickwarp report [OPTIONS] LOG...\n"
    "\n"
    "Options:\n"
    "  --json               Print one JSON object instead of text.\n"
    "  --html FILE          Also write one self-contained page, with zoom.\n"
    "  --from TIME          Use only the frames that end after this: 10, 500ms, 1:30.\n"
    "  --to TIME            Use only the frames that end by this.\n"
    "  --program NAME       In a log of several programs, use only this one.\n"
    "  --window N           In a log of several windows, use only the one with this number.\n"
    "  --unit ms|us|s       The unit of frame times whose column does not say.\n"
    "\n"
    "Thresholds, which every run must meet:\n"
    "  --min-fps FPS        The average: frames over time.\n"
    "  --min-low FPS        The 1% low: 1000 over the 99th percentile frame time.\n"
    "  --min-low-01 FPS     The 0.1% low.\n"
    "  --max-frametime MS   The longest frame.\n"
    "  --max-jitter MS      The mean difference from one frame to the next.\n"
    "  --max-stutters N     Frames over twice as long, and 4 ms longer, than those around them.\n"
    "\n"
    "A LOG of - is standard input. The exit status is 1 if a threshold is not met, and 2 for a\n"
    "bad option or a log that cannot be read.\n";

static double unit_ms_of(const char *text)
{
    static const struct {
        const char *name;
        double ms;
    } units[] = {{"us", 1e-3}, {"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"min", 60e3}, {"h", 3600e3}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (text_is(text, units[i].name))
            return units[i].ms;
    }
    return 0;
}

static bool take_unit(void *field, const char *text)
{
    *(double *)field = unit_ms_of(text);
    return *(double *)field > 0 && *(double *)field <= 1e3;
}

static bool take_time(void *field, const char *text)
{
    double *seconds = field;
    struct ratio number;
    int parts = 0;
    for (*seconds = 0; parts++ < 3 && (text = text_read_ratio(text, &number)); text++) {
        *seconds = *seconds * 60 + ratio_value(number);
        if (text_is(text, ""))
            return true;
        if (*text != ':') {
            *seconds *= unit_ms_of(text) / 1e3;
            return parts == 1 && unit_ms_of(text) > 0;
        }
    }
    return false;
}

static bool take_number(void *field, const char *text)
{
    return args_read_number(field, text, 0, 1e9);
}

static bool take_window(void *field, const char *text)
{
    return args_read_number(field, text, 1, 1e9);
}

static bool take_ms(void *field, const char *text)
{
    struct ratio number;
    const char *unit = text_read_ratio(text, &number);
    if (unit)
        *(double *)field = ratio_value(number) * (text_is(unit, "") ? 1 : unit_ms_of(unit));
    return unit && (text_is(unit, "") || unit_ms_of(unit) > 0);
}

static bool take_text(void *field, const char *text)
{
    *(const char **)field = text;
    return *text;
}

#define AT(field) offsetof(struct request, field)
#define TIME "a time from the start of the run: 10, 2.5s, 500ms, 1:30", take_time
#define RATE "a number of frames a second", take_number
#define SPAN "a number of milliseconds", take_ms

static const struct arg args[] = {
    {"--json", NULL, arg_switch, AT(json)},
    {"--html", ARG_OUTPUT, AT(html)},
    {"--from", TIME, AT(from_s)},
    {"--to", TIME, AT(to_s)},
    {"--program", "a program's name, as in the log", take_text, AT(program)},
    {"--window", "a window's number, from 1", take_window, AT(window)},
    {"--unit", "ms, us or s", take_unit, AT(unit_ms)},
    {"--min-fps", RATE, AT(thresholds[MIN_FPS])},
    {"--min-low", RATE, AT(thresholds[MIN_LOW])},
    {"--min-low-01", RATE, AT(thresholds[MIN_LOW_01])},
    {"--max-frametime", SPAN, AT(thresholds[MAX_FRAMETIME])},
    {"--max-jitter", SPAN, AT(thresholds[MAX_JITTER])},
    {"--max-stutters", "a count", take_number, AT(thresholds[MAX_STUTTERS])},
    {0},
};

/* This catches "--html *.csv", where the user has forgotten the page's name. */
static bool would_overwrite_log(const struct request *request)
{
    struct stat page;
    if (!request->html || stat(request->html, &page) != 0 || !S_ISREG(page.st_mode) ||
        page.st_size == 0)
        return false;
    const char *dot = strrchr(request->html, '.');
    bool would = dot && (text_is(dot, ".csv") || text_is(dot, ".hml") || text_is(dot, ".tsv") ||
                         text_is(dot, ".txt") || text_is(dot, ".log"));
    for (char **file = request->files; *file; file++) {
        struct stat log;
        would |= stat(*file, &log) == 0 && log.st_dev == page.st_dev && log.st_ino == page.st_ino;
    }
    return would;
}

bool request_read(struct request *request, char **words)
{
    *request = (struct request){.to_s = INFINITY};
    for (int i = 0; i < THRESHOLD_COUNT; i++)
        request->thresholds[i] = NAN;
    request->files = args_gather(&(struct command){"report", help, args}, words, request);
    if (!request->files)
        return false;
    if (would_overwrite_log(request))
        say("--html would overwrite %s, which looks like a log; give the page a name of its own",
            request->html);
    else if (!*request->files)
        say("no log to read. Usage: tickwarp report [OPTIONS] LOG...; --help says more");
    else if (request->from_s >= request->to_s)
        say("--from %g s is not before --to %g s", request->from_s, request->to_s);
    else
        return true;
    return false;
}
