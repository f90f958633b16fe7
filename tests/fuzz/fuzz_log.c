/* From a log's bytes to every view of it. */
#include <math.h>
#include <string.h>

#include "cli/report/views.h"
#include "fuzz.h"

static void check(const struct digest *digest)
{
    const struct figures *figures = &digest->figures;
    REQUIRE(figures->frames >= 1 && isfinite(figures->seconds) && figures->seconds >= 0);
    REQUIRE(isfinite(figures->fps_avg) && figures->fps_avg > 0);
    REQUIRE(0 < figures->min_ms && figures->min_ms <= figures->p50_ms);
    REQUIRE(figures->p50_ms <= figures->p99_ms && figures->p99_ms <= figures->max_ms);
    double longest_ms = 0;
    for (size_t i = 0; i < digest->point_count; i++)
        longest_ms = fmax(longest_ms, digest->points[i].ms);
    REQUIRE(longest_ms == figures->max_ms);
}

static void check_view(void (*view)(const struct digests *, FILE *), const struct digests *digests)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    view(digests, out);
    fclose(out);
    REQUIRE(size > 0 && strlen(text) == size && !strchr(text, '\033'));
    free(text);
}

static void view_page(const struct digests *digests, FILE *out)
{
    view_html(digests, out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct request request = {.from_s = size % 7 ? 0 : 0.02, .to_s = size % 11 ? INFINITY : 0.1};
    struct digests digests = {0};
    FILE *in = fmemopen((void *)data, size, "r");
    char *why = digests_add_stream(&digests, in, "log", &request);
    fclose(in);
    REQUIRE(why ? strncmp(why, "log:", 4) == 0 : digests.count > 0);
    for (size_t i = 0; i < digests.count; i++)
        check(digests.list[i]);
    if (!why) {
        check_view(view_text, &digests);
        check_view(view_json, &digests);
        check_view(view_page, &digests);
    }
    digests_free(&digests);
    free(why);
    return 0;
}
