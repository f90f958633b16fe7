/* Reads any bytes as a log, and checks its figures and each view of it. */
#include <math.h>
#include <string.h>

#include "cli/report/views.h"
#include "fuzz.h"

static void check(const struct run_summary *summary)
{
    const struct figures *figures = &summary->figures;
    REQUIRE(figures->frames >= 1 && isfinite(figures->seconds) && figures->seconds >= 0);
    REQUIRE(isfinite(figures->fps_avg) && figures->fps_avg > 0);
    REQUIRE(0 < figures->min_ms && figures->min_ms <= figures->p50_ms);
    REQUIRE(figures->p50_ms <= figures->p99_ms && figures->p99_ms <= figures->max_ms);
    double longest_ms = 0;
    for (size_t i = 0; i < summary->point_count; i++)
        longest_ms = fmax(longest_ms, summary->points[i].ms);
    REQUIRE(longest_ms == figures->max_ms);
}

static void check_view(void (*view)(const struct summaries *, FILE *),
                       const struct summaries *summaries)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    view(summaries, out);
    fclose(out);
    REQUIRE(size > 0 && strlen(text) == size && !strchr(text, '\033'));
    free(text);
}

static void view_page(const struct summaries *summaries, FILE *out)
{
    view_html(summaries, out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct request request = {.from_s = size % 7 ? 0 : 0.02, .to_s = size % 11 ? INFINITY : 0.1};
    struct summaries summaries = {0};
    FILE *in = fmemopen((void *)data, size, "r");
    char *why = summaries_add_stream(&summaries, in, "log", &request);
    fclose(in);
    REQUIRE(why ? strncmp(why, "log:", 4) == 0 : summaries.count > 0);
    for (size_t i = 0; i < summaries.count; i++)
        check(summaries.list[i]);
    if (!why) {
        check_view(view_text, &summaries);
        check_view(view_json, &summaries);
        check_view(view_page, &summaries);
    }
    summaries_free(&summaries);
    free(why);
    return 0;
}
