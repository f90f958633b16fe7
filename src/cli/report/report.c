#include "cli/util/subcommands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/report/views.h"
#include "cli/util/html.h"
#include "cli/util/memory.h"
#include "cli/util/say.h"

static bool meets_thresholds(const struct run_summary *summary,
                             const double thresholds[THRESHOLD_COUNT])
{
    const struct figures *figures = &summary->figures;
    const struct {
        const char *flag;
        const char *what;
        double value;
    } checks[THRESHOLD_COUNT] = {
        [MIN_FPS] = {"--min-fps", "the average FPS", figures->fps_avg},
        [MIN_LOW] = {"--min-low", "the 1% low", figures->fps_low_1},
        [MIN_LOW_01] = {"--min-low-01", "the 0.1% low", figures->fps_low_01},
        [MAX_FRAMETIME] = {"--max-frametime", "the longest frame", figures->max_ms},
        [MAX_JITTER] = {"--max-jitter", "the jitter", figures->jitter_ms},
        [MAX_STUTTERS] = {"--max-stutters", "the count of stutters", figures->stutters},
    };
    bool meets_all = true;
    for (int i = 0; i < THRESHOLD_COUNT; i++) {
        /* The value is rounded as in the JSON, so that a figure which equals a threshold there
         * meets it. */
        double value = round(checks[i].value * 1e6) / 1e6;
        if (isnan(thresholds[i]) ||
            (i < MAX_FRAMETIME ? value >= thresholds[i] : value <= thresholds[i]))
            continue;
        meets_all = false;
        if (isnan(value))
            say("%s: %s cannot be known from this log, so %s is not met", summary->name,
                checks[i].what, checks[i].flag);
        else
            say("%s: %s is %.7g, which does not meet %s %g", summary->name, checks[i].what, value,
                checks[i].flag, thresholds[i]);
    }
    return meets_all;
}

/* Returns false, having said why, if the file gave no run. A pattern such as "*.csv" also catches
 * the summaries that MangoHud and Fraps write beside their logs, so among several files those are
 * no error. */
static bool add_file(struct summaries *summaries, const char *file, const struct request *request)
{
    bool is_stdin = strcmp(file, "-") == 0;
    if (!is_stdin && g_file_test(file, G_FILE_TEST_IS_DIR))
        return !say_complaint(
            format("%s is a directory; name the logs in it, as DIRECTORY/*.csv", file));
    FILE *in = is_stdin ? stdin : fopen(file, "re");
    if (!in)
        return !say_complaint(format("cannot read %s: %m", file));
    char *why = summaries_add_stream(summaries, in, file, request);
    if (!is_stdin)
        fclose(in);
    if (!summaries->was_summary_file || !request->files[1])
        return !say_complaint(why);
    say("passing over %s, which is a summary and not a log", file);
    free(why);
    return true;
}

int report_main(char **words)
{
    struct summaries summaries = {0};
    struct request request;
    if (!request_read(&request, words))
        return EXIT_USAGE;
    bool has_no_error = true;
    for (char **file = request.files; *file; file++)
        has_no_error &= add_file(&summaries, *file, &request);
    if (summaries.count == 0)
        return EXIT_USAGE;
    if (request.html)
        has_no_error &= html_write(request.html, view_html, &summaries);
    (request.json ? view_json : view_text)(&summaries, stdout);
    has_no_error &= say_flush();
    bool passes = true;
    for (size_t i = 0; i < summaries.count; i++)
        passes &= meets_thresholds(summaries.list[i], request.thresholds);
    summaries_free(&summaries);
    if (!has_no_error)
        return EXIT_USAGE;
    return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
