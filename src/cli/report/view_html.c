#include <math.h>

#include "cli/pages/embedded.h"
#include "cli/report/notes.h"
#include "cli/report/table.h"
#include "cli/report/views.h"
#include "cli/util/html.h"
#include "cli/util/memory.h"

/* With POINTS_MAX and ERRORS_MAX, these keep the page under 2 MiB. The runs share the limits on
 * events. */
#define RUNS_MAX 48
#define PAGE_STUTTERS 2400
#define PAGE_PAUSES 2400
#define PAGE_SETTINGS 2400
#define COLOURS 8 /* as many as report.css has */
#define PAGE_BARS 90
#define EVENTS_LISTED 12

static void put_legend(const struct summaries *summaries, size_t count, FILE *out)
{
    for (size_t run = 0; run < count; run++) {
        const struct run_summary *summary = summaries->list[run];
        fprintf(out, "<p class=\"run c%zu\"><label><input type=\"checkbox\" checked><b>%s</b> ",
                run % COLOURS, summary->label);
        html_text(out, summary->name);
        fprintf(out, " <span class=\"dim\">%s%s</span></label></p>\n",
                layout_tool_name(summary->tool), summary->is_sampled ? ", sampled" : "");
        for (guint i = 0; i < summary->notes->len; i++) {
            fputs("<p class=\"note dim\">", out);
            html_text(out, summary->notes->pdata[i]);
            fputs("</p>\n", out);
        }
    }
    if (count < summaries->count)
        fprintf(out, "<p class=\"bad\">Only the first %zu of %zu runs are on this page.</p>\n",
                count, summaries->count);
}

static void put_table(const struct summaries *summaries, size_t count, FILE *out)
{
    static const char *const verdicts[] = {"bad", "dim", "good"};
    fputs("<h2>Figures</h2>\n<div class=\"wide\"><table class=\"figures runs\">\n<tr><td>", out);
    for (size_t run = 0; run < count; run++) {
        const struct run_summary *summary = summaries->list[run];
        fprintf(out, "<th scope=\"col\" class=\"c%zu\"><b>%s</b><td class=\"dim\">", run % COLOURS,
                summary->label);
        if (summary->reference)
            fprintf(out, "vs %s", summary->reference->label);
    }
    for (const struct table_row *row = table_rows; row->label; row++) {
        if (!table_has_row(summaries, row, 0, count))
            continue;
        fprintf(out, "\n<tr><th scope=\"row\">%s", row->label);
        for (size_t run = 0; run < count; run++) {
            struct table_cell cell = table_cell(summaries->list[run], row);
            fprintf(out, "<td>%s<td class=\"%s\">%s", cell.value, verdicts[cell.verdict + 1],
                    cell.difference);
        }
    }
    fputs("\n</table></div>\n", out);
}

static void put_stutter_links(const struct summaries *summaries, size_t count, FILE *out)
{
    for (size_t run = 0; run < count; run++) {
        const struct figures *figures = &summaries->list[run]->figures;
        struct point longest[EVENTS_LISTED];
        size_t listed = figures_longest_stutters(figures, longest, EVENTS_LISTED);
        if (listed == 0)
            continue;
        fprintf(out, "<p class=\"jumps c%zu\"><b>%s</b> %s:", run % COLOURS,
                summaries->list[run]->label,
                figures->stutters > EVENTS_LISTED ? "longest stutters" : "stutters");
        for (size_t i = 0; i < listed; i++)
            fprintf(out, " <button data-at=\"%.4f\" data-ms=\"%.4g\">%.0f ms at %.2f s</button>",
                    longest[i].at_s, longest[i].ms, longest[i].ms, longest[i].at_s);
        fputs("</p>\n", out);
    }
}

static void put_animation_error(const struct summaries *summaries, size_t count, FILE *out)
{
    bool has_chart = false;
    for (size_t run = 0; run < count; run++)
        has_chart |= summaries->list[run]->error_count > 0;
    if (has_chart)
        fputs("<h2>Animation error</h2>\n<p class=\"tools dim\">" NOTE_ANIMATION_ERROR "</p>\n"
              "<div class=\"chart\" id=\"animation\" role=\"img\" aria-label=\"Animation error "
              "over time\"></div>\n",
              out);
    for (size_t run = 0; run < count; run++) {
        const char *why = notes_why_no_animation_error(&summaries->list[run]->figures);
        if (why)
            fprintf(out, "<p class=\"tools dim\">%s's animation error is unknown: %s</p>\n",
                    summaries->list[run]->label, why);
    }
}

/* To keep the page small, each point is written as the microseconds since the one before, and
 * then its length in ms. */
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

static void put_run_data(const struct run_summary *summary, size_t runs, struct histogram_bars bars,
                         FILE *out)
{
    g_autofree struct point *points = allocate(NULL, POINTS_MAX + STUTTERS_KEPT, sizeof(*points));
    size_t count =
        plot_thin_points(summary->points, summary->point_count, points, POINTS_MAX / runs);
    fprintf(out, "{\"from\":%.9g,\"to\":%.9g,\"frames\":%.0f,\"sampled\":%d", summary->from_s,
            summary->to_s, summary->timed_frames, summary->is_sampled);
    put_points("points", points, count, out);
    put_points("stutters", points,
               figures_longest_stutters(&summary->figures, points, PAGE_STUTTERS / runs), out);
    put_points("pauses", summary->pauses, MIN(summary->pause_count, PAGE_PAUSES / runs), out);
    count = plot_thin_points(summary->errors, summary->error_count, points, ERRORS_MAX / runs);
    put_points("errors", points, count, out);
    put_points("errorGaps", summary->error_gaps, MIN(summary->error_gap_count, PAGE_PAUSES / runs),
               out);
    fputs(",\n\"settings\":[", out);
    for (size_t i = 0; i < summary->setting_count && i < PAGE_SETTINGS / runs; i++) {
        const struct run_setting *setting = &summary->settings[i];
        fprintf(out, "%s[%.9g,%g,%g]", i ? "," : "", setting->from_s, setting->cap, setting->speed);
    }
    fputs("],\n\"curve\":[", out);
    for (int i = 0; i < CURVE_POINTS; i++)
        fprintf(out, "%s%.5g", i ? "," : "", summary->figures.curve_ms[i]);
    fputs("],\n\"bars\":[", out);
    for (int bar = 0; bar < bars.count; bar++)
        fprintf(out, "%s%.0f", bar ? "," : "",
                histogram_bar_frames(&summary->histogram, bars, bar));
    fputs("]}", out);
}

/* The script's data is all numbers, so that no text from a log or a file name can reach it. */
static void put_data(const struct summaries *summaries, size_t count, FILE *out)
{
    struct histogram_bars bars = summaries_histogram_bars(summaries, count, PAGE_BARS);
    fprintf(out, "<script type=\"application/json\" id=\"data\">{\"curveSteps\":%d,\"edges\":[",
            CURVE_STEPS);
    for (int bar = 0; bar <= bars.count; bar++)
        fprintf(out, "%s%.6g", bar ? "," : "", histogram_bar_start_ms(bars, bar));
    fputs("],\"runs\":[", out);
    for (size_t run = 0; run < count; run++) {
        fputs(run ? ",\n" : "\n", out);
        put_run_data(summaries->list[run], count, bars, out);
    }
    fputs("]}</script>\n", out);
}

void view_html(const void *data, FILE *out)
{
    const struct summaries *summaries = data;
    size_t count = MIN(summaries->count, RUNS_MAX);
    g_autofree char *title =
        format("Frame times: %s%s", summaries->list[0]->file,
               summaries->list[0]->file == summaries->list[count - 1]->file ? "" : " and more");
    html_begin(out, title, EMBEDDED_REPORT_CSS);
    fputs("<h1>Frame times</h1>\n", out);
    put_legend(summaries, count, out);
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
    put_stutter_links(summaries, count, out);
    put_animation_error(summaries, count, out);
    fputs("<div class=\"pair\"><section><h2>Percentiles</h2><div class=\"chart\" id=\"curve\" "
          "role=\"img\" aria-label=\"Frame time by percentile\"></div></section>\n"
          "<section><h2>Histogram</h2><div class=\"chart\" id=\"histogram\" role=\"img\" "
          "aria-label=\"Share of frames by frame time\"></div></section></div>\n",
          out);
    put_table(summaries, count, out);
    put_data(summaries, count, out);
    fputs("<script>\n" EMBEDDED_REPORT_JS "</script>\n", out);
    html_end(out);
}
