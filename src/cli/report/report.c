#include "cli/report/report.h"

#include <math.h>
#include <stdlib.h>

#include "cli/report/views.h"
#include "cli/util/html.h"
#include "cli/util/say.h"

static bool meets(const struct digest *digest, const double thresholds[THRESHOLD_COUNT])
{
    const struct figures *figures = &digest->figures;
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
    bool fine = true;
    for (int i = 0; i < THRESHOLD_COUNT; i++) {
        /* As in the JSON, so that what equals a threshold there meets it. */
        double value = round(checks[i].value * 1e6) / 1e6;
        if (isnan(thresholds[i]) ||
            (i < MAX_FRAMETIME ? value >= thresholds[i] : value <= thresholds[i]))
            continue;
        fine = false;
        if (isnan(value))
            say("%s: %s cannot be known from this log, so %s is not met", digest->name,
                checks[i].what, checks[i].flag);
        else
            say("%s: %s is %.7g, which does not meet %s %g", digest->name, checks[i].what, value,
                checks[i].flag, thresholds[i]);
    }
    return fine;
}

int report_main(char **words)
{
    struct digests digests = {0};
    struct request request;
    if (!request_read(&request, words))
        return EXIT_USAGE;
    bool is_whole = true;
    for (char **file = request.files; *file; file++)
        is_whole &= !say_complaint(digests_add_file(&digests, *file, &request));
    if (digests.count == 0)
        return EXIT_USAGE;
    if (request.html)
        is_whole &= html_write(request.html, view_html, &digests);
    (request.json ? view_json : view_text)(&digests, stdout);
    is_whole &= say_flush();
    bool passes = true;
    for (size_t i = 0; i < digests.count; i++)
        passes &= meets(digests.list[i], request.thresholds);
    digests_free(&digests);
    if (!is_whole)
        return EXIT_USAGE;
    return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
