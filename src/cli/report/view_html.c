#include <math.h>
#include <stdlib.h>

#include "cli/report/report_page.h"
#include "cli/report/table.h"
#include "cli/report/views.h"
#include "cli/util/html.h"
#include "cli/util/say.h"

/* With POINTS_MAX, these keep the page under 2 MiB. The last two are shared among its runs. */
#define RUNS_MAX 48
#define PAGE_STUTTERS 2400
#define PAGE_CHANGES 2400
#define PAGE_BINS 90
#define LISTED 12

static void put_legend(const struct digests *digests, size_t count, FILE *out)
{
    for (size_t run = 0; run < count; run++) {
        const struct digest *digest = digests->list[run];
        char letters[LETTERS_MAX];
        fprintf(out, "<p class=\"run c%zu\"><label><input type=\"checkbox\" checked><b>%s</b> ",
                run % 8, digest_letters(run, letters));
        html_text(out, digest->name);
        fprintf(out, " <span class=\"dim\">%s%s</span></label></p>\n",
                layout_tool_name(digest->tool), digest->is_sampled ? ", sampled" : "");
        for (int i = 0; i < digest->note_count; i++) {
            fputs("<p class=\"note dim\">", out);
            html_text(out, digest->notes[i]);
            fputs("</p>\n", out);
        }
    }
    if (count < digests->count)
        fprintf(out, "<p class=\"bad\">Only the first %zu of %zu runs are on this page.</p>\n",
                count, digests->count);
}

static void put_table(const struct digests *digests, size_t count, FILE *out)
{
    static const char *const verdicts[] = {"bad", "dim", "good"};
    fputs("<h2>Figures</h2>\n<div class=\"wide\"><table class=\"figures runs\">\n<tr><td>", out);
    for (size_t run = 0; run < count; run++) {
        char letters[LETTERS_MAX];
        fprintf(out, "<th scope=\"col\" class=\"c%zu\"><b>%s</b><td class=\"dim\">%s", run % 8,
                digest_letters(run, letters),
                table_heading(digests, run, (char[TABLE_CELL_MAX]){0}));
    }
    for (const struct table_row *row = table_rows; row->label; row++) {
        if (!table_has_row(digests, row, 0, count))
            continue;
        fprintf(out, "\n<tr><th scope=\"row\">%s", row->label);
        for (size_t run = 0; run < count; run++) {
            struct table_cell cell = table_cell(digests, row, run);
            fprintf(out, "<td>%s<td class=\"%s\">%s", cell.value, verdicts[cell.verdict + 1],
                    cell.difference);
        }
    }
    fputs("\n</table></div>\n", out);
}

static void put_stutter_links(const struct digests *digests, size_t count, FILE *out)
{
    for (size_t run = 0; run < count; run++) {
        const struct figures *figures = &digests->list[run]->figures;
        struct point worst[LISTED];
        char letters[LETTERS_MAX];
        size_t listed = figures_worst(figures, worst, LISTED);
        if (listed == 0)
            continue;
        fprintf(out, "<p class=\"jumps c%zu\"><b>%s</b> %s:", run % 8, digest_letters(run, letters),
                figures->stutters > LISTED ? "longest stutters" : "stutters");
        for (size_t i = 0; i < listed; i++)
            fprintf(out, " <button data-at=\"%.4f\" data-ms=\"%.4g\">%.0f ms at %.2f s</button>",
                    worst[i].at_s, worst[i].ms, worst[i].ms, worst[i].at_s);
        fputs("</p>\n", out);
    }
}

/* Each as the microseconds since the one before, and its ms. */
static void put_points(const char *key, const struct point *points, size_t count, FILE *out)
{
    double before_us = 0;
    fprintf(out, ",\n\"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        double at_us = round(points[i].at_s * 1e6);
        fprintf(out, "%s%.9g,%.5g", i ? "," : "", at_us - before_us, points[i].ms);
        before_us = at_us;
    }
    putc(']', out);
}

static void put_run_data(const struct digest *digest, size_t runs, struct binning binning,
                         FILE *out)
{
    struct point *points = allocate(NULL, POINTS_MAX + STUTTERS_KEPT, sizeof(*points));
    size_t count = shape_thin_again(digest->points, digest->point_count, points, POINTS_MAX / runs);
    fprintf(out, "{\"from\":%.9g,\"to\":%.9g,\"frames\":%.0f,\"sampled\":%d", digest->from_s,
            digest->to_s, digest->figures.frames, digest->is_sampled);
    put_points("points", points, count, out);
    put_points("stutters", points, figures_worst(&digest->figures, points, PAGE_STUTTERS / runs),
               out);
    free(points);
    fputs(",\n\"changes\":[", out);
    for (size_t i = 0; i < digest->change_count && i < PAGE_CHANGES / runs; i++) {
        const struct change *change = &digest->changes[i];
        fprintf(out, "%s[%.9g,%g,%g]", i ? "," : "", change->at_s, change->cap, change->speed);
    }
    fputs("],\n\"curve\":[", out);
    for (int i = 0; i < CURVE_POINTS; i++)
        fprintf(out, "%s%.5g", i ? "," : "", digest->figures.curve_ms[i]);
    fputs("],\n\"bins\":[", out);
    for (int bin = 0; bin < binning.count; bin++)
        fprintf(out, "%s%.0f", bin ? "," : "", shape_bin_frames(&digest->histogram, binning, bin));
    fputs("]}", out);
}

/* Numbers alone. No text from a log or a name gets near the script. */
static void put_data(const struct digests *digests, size_t count, FILE *out)
{
    struct binning binning = digests_binning(digests, count, PAGE_BINS);
    fprintf(out, "<script type=\"application/json\" id=\"data\">{\"curveSteps\":%d,\"edges\":[",
            CURVE_STEPS);
    for (int bin = 0; bin <= binning.count; bin++)
        fprintf(out, "%s%.6g", bin ? "," : "", shape_bin_start_ms(binning, bin));
    fputs("],\"runs\":[", out);
    for (size_t run = 0; run < count; run++) {
        fputs(run ? ",\n" : "\n", out);
        put_run_data(digests->list[run], count, binning, out);
    }
    fputs("]}</script>\n", out);
}

void view_html(const void *data, FILE *out)
{
    const struct digests *digests = data;
    size_t count = digests->count < RUNS_MAX ? digests->count : RUNS_MAX;
    char *title =
        format("Frame times: %s%s", digests->list[0]->file,
               digests->list[0]->file == digests->list[count - 1]->file ? "" : " and more");
    html_begin(out, title, REPORT_PAGE_CSS);
    free(title);
    fputs("<h1>Frame times</h1>\n", out);
    put_legend(digests, count, out);
    fputs(
        "<h2>Over time</h2>\n"
        "<noscript><p>The charts need JavaScript.</p></noscript>\n"
        "<p class=\"tools\"><button id=\"in\">Zoom in</button> <button id=\"out\">Zoom "
        "out</button> "
        "<button id=\"all\">Show all</button> <label><input type=\"checkbox\" id=\"log\"> "
        "Logarithmic</label> <span class=\"dim\">Drag or Ctrl+wheel to zoom; Shift+drag or arrow "
        "keys to move.</span></p>\n"
        "<div class=\"chart\" id=\"time\" tabindex=\"0\" role=\"img\" aria-label=\"Frame time over "
        "time\"></div>\n<p class=\"dim\" id=\"caption\"></p>\n",
        out);
    put_stutter_links(digests, count, out);
    fputs("<div class=\"pair\"><section><h2>Percentiles</h2><div class=\"chart\" id=\"curve\" "
          "role=\"img\" aria-label=\"Frame time by percentile\"></div></section>\n"
          "<section><h2>Histogram</h2><div class=\"chart\" id=\"histogram\" role=\"img\" "
          "aria-label=\"Share of frames by frame time\"></div></section></div>\n",
          out);
    put_table(digests, count, out);
    put_data(digests, count, out);
    fputs("<script>\n" REPORT_PAGE_CHART_JS REPORT_PAGE_JS "</script>\n", out);
    html_end(out);
}
