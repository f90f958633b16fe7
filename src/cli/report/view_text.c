#include <math.h>
#include <string.h>
#include <sys/ioctl.h>

#include "base/units.h"
#include "cli/report/notes.h"
#include "cli/report/table.h"
#include "cli/report/views.h"
#include "cli/util/chart.h"
#include "cli/util/memory.h"
#include "cli/util/utf8.h"

#define USUAL_WIDTH 100
#define WIDTH_MIN (LABEL_WIDTH + VALUE_WIDTH + DIFFERENCE_WIDTH)
#define WIDTH_MAX 160
#define LABEL_WIDTH 26
#define VALUE_WIDTH 10
#define DIFFERENCE_WIDTH 8
#define GRAPH_ROWS 6
#define ERROR_GRAPH_ROWS 3
/* The graph reaches at least this high, so that an error too small to see looks small. */
#define ERROR_TOP_MIN_MS 1
#define PAUSE_MARK "="
#define GRAPHS_MAX 8
#define BARS_MAX 14
#define RANGE_WIDTH 19
#define BAR_GROUP_MIN 22
#define COUNT_WIDTH 9
#define EVENTS_LISTED 6

struct screen {
    FILE *out;
    struct look look;
    int width;
    const struct summaries *summaries;
};

static void tint(const struct screen *screen, enum tint tint)
{
    chart_tint(screen->out, screen->look, tint);
}

static void put_wrapped(const struct screen *screen, const char *words)
{
    g_autofree char *clean = utf8_clean(words);
    for (const char *at = clean; *at; at += strspn(at, " ")) {
        int room = screen->width - 3;
        int length = (int)strnlen(at, (size_t)room + 1);
        while (length > room || (length > 0 && at[length] && at[length] != ' '))
            length--;
        length = length ? length : (int)strcspn(at, " ");
        fprintf(screen->out, "   %.*s\n", length, at);
        at += length;
    }
}

static void put_legend(const struct screen *screen, const struct run_summary *summary)
{
    g_autofree char *name = utf8_clean(summary->name);
    tint(screen, TINT_BOLD);
    fprintf(screen->out, "%-2s %s", summary->label, name);
    tint(screen, TINT_DIM);
    fprintf(screen->out, " (%s%s)", layout_tool_name(summary->tool),
            summary->is_sampled ? ", sampled" : "");
    tint(screen, TINT_NONE);
    putc('\n', screen->out);
    for (guint i = 0; i < summary->notes->len; i++)
        put_wrapped(screen, summary->notes->pdata[i]);
}

static int difference_width(const struct screen *screen, size_t run)
{
    return screen->summaries->list[run]->reference ? DIFFERENCE_WIDTH : 0;
}

static void put_table_row(const struct screen *screen, const struct table_row *row, size_t from,
                          size_t to)
{
    int padding = 0; /* It is put off until the next cell, so that no line ends in blanks. */
    fprintf(screen->out, "%-*s", LABEL_WIDTH, row->label);
    for (size_t run = from; run < to; run++) {
        struct table_cell cell = table_cell(screen->summaries->list[run], row);
        fprintf(screen->out, " %*s", padding + VALUE_WIDTH - 1, cell.value);
        padding = *cell.difference ? 0 : difference_width(screen, run);
        if (!*cell.difference)
            continue;
        tint(screen, cell.verdict ? (cell.verdict > 0 ? TINT_GOOD : TINT_BAD) : TINT_DIM);
        fprintf(screen->out, " %*s", DIFFERENCE_WIDTH - 1, cell.difference);
        tint(screen, TINT_NONE);
    }
    putc('\n', screen->out);
}

/* Prints a table of as many runs as fit side by side. Returns the first run that did not fit. */
static size_t put_table(const struct screen *screen, size_t from)
{
    size_t to = from;
    int used = LABEL_WIDTH;
    tint(screen, TINT_BOLD);
    fprintf(screen->out, "\n%*s", LABEL_WIDTH, "");
    for (; to < screen->summaries->count; to++) {
        used += VALUE_WIDTH + difference_width(screen, to);
        if (used > screen->width)
            break;
        const struct run_summary *summary = screen->summaries->list[to];
        fprintf(screen->out, "%*s", VALUE_WIDTH, summary->label);
        if (summary->reference)
            fprintf(screen->out, "%*s%s", DIFFERENCE_WIDTH - (int)strlen(summary->reference->label),
                    "vs ", summary->reference->label);
    }
    tint(screen, TINT_NONE);
    putc('\n', screen->out);
    for (const struct table_row *row = table_rows; row->label; row++) {
        if (table_has_row(screen->summaries, row, from, to))
            put_table_row(screen, row, from, to);
    }
    return to;
}

static void explain_animation_error(const struct screen *screen)
{
    bool is_explained = false;
    for (size_t run = 0; run < screen->summaries->count && !is_explained; run++)
        is_explained = screen->summaries->list[run]->error_count > 0;
    if (is_explained)
        put_wrapped(screen, NOTE_ANIMATION_ERROR);
    for (size_t run = 0; run < screen->summaries->count; run++) {
        const struct run_summary *summary = screen->summaries->list[run];
        const char *why = notes_why_no_animation_error(&summary->figures);
        if (!why)
            continue;
        g_autofree char *line = format("%s's animation error is unknown: %s", summary->label, why);
        put_wrapped(screen, line);
    }
}

static void put_stutters(const struct screen *screen, const struct figures *figures)
{
    struct point longest[EVENTS_LISTED];
    size_t count = figures_longest_stutters(figures, longest, EVENTS_LISTED);
    const char *title = figures->stutters > EVENTS_LISTED ? "Longest stutters:" : "Stutters:";
    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s %.1f ms at %.2f s", i ? "," : title, longest[i].ms,
                               longest[i].at_s);
    put_wrapped(screen, list->str);
}

static void put_pauses(const struct screen *screen, const struct run_summary *summary)
{
    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < summary->pause_count && i < EVENTS_LISTED; i++) {
        struct point pause = summary->pauses[i];
        g_string_append_printf(list, "%s %.2f to %.2f s", i ? "," : "Paused (" PAUSE_MARK "):",
                               fmax(pause.at_s - pause.ms / 1e3, 0), pause.at_s);
    }
    if (summary->pause_count > EVENTS_LISTED)
        g_string_append(list, ", and more");
    put_wrapped(screen, list->str);
}

static void put_settings(const struct screen *screen, const struct run_summary *summary)
{
    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < summary->setting_count && i < EVENTS_LISTED; i++) {
        struct run_setting setting = summary->settings[i];
        g_autofree char *cap = setting.cap > 0 ? format("cap %g", setting.cap) : format("no cap");
        g_string_append_printf(list, "%s %.2f s: %s, speed x%g", i ? "; from" : "From",
                               setting.from_s, cap, setting.speed);
    }
    if (summary->setting_count > EVENTS_LISTED)
        g_string_append_printf(list, "; %zu more changes", summary->setting_count - EVENTS_LISTED);
    put_wrapped(screen, list->str);
}

static void put_pause_marks(const struct screen *screen, const bool *is_paused, int columns)
{
    while (columns > 0 && !is_paused[columns - 1])
        columns--;
    if (columns == 0)
        return;
    fprintf(screen->out, "%*s", CHART_MARGIN, "paused ");
    for (int column = 0; column < columns; column++)
        fputs(is_paused[column] ? PAUSE_MARK : " ", screen->out);
    putc('\n', screen->out);
}

static void put_time_axis(const struct screen *screen, const struct run_summary *summary)
{
    tint(screen, TINT_DIM);
    int used = fprintf(screen->out, "%*s%.4g s", CHART_MARGIN, "", summary->from_s);
    fprintf(screen->out, "%*.2f s", screen->width - used - 2, summary->to_s);
    tint(screen, TINT_NONE);
    putc('\n', screen->out);
}

static void put_graph(const struct screen *screen, const struct run_summary *summary, double top)
{
    double values[WIDTH_MAX];
    bool is_bad[WIDTH_MAX] = {0};
    bool is_paused[WIDTH_MAX] = {0};
    bool has_frame[WIDTH_MAX] = {0};
    int columns = screen->width - CHART_MARGIN;
    struct plot_axis axis = {summary->from_s, summary->to_s, columns};
    plot_fill_columns(axis, summary->points, summary->point_count, values);
    plot_mark_columns(axis, summary->figures.kept_stutters, summary->figures.kept_stutter_count,
                      is_bad);
    plot_mark_columns(axis, summary->pauses, summary->pause_count, is_paused);
    plot_mark_columns(axis, summary->points, summary->point_count, has_frame);
    for (int column = 0; column < columns; column++) {
        if (is_paused[column] && !has_frame[column])
            values[column] = NAN;
    }
    fprintf(screen->out, "\n%s: the longest frame of each moment, in ms%s\n", summary->label,
            summary->figures.max_ms > top ? "; cut at the top" : "");
    chart_draw(screen->out, screen->look,
               &(struct chart){values, is_bad, columns, GRAPH_ROWS, top, "\n"});
    tint(screen, TINT_DIM);
    put_pause_marks(screen, is_paused, columns);
    put_time_axis(screen, summary);
    put_stutters(screen, &summary->figures);
    put_pauses(screen, summary);
    put_settings(screen, summary);
}

/* The graphs share one scale, which is chosen so that a few spikes do not flatten the rest. */
static void put_graphs(const struct screen *screen, size_t count)
{
    double highest = 0;
    for (size_t run = 0; run < count; run++) {
        const struct figures *figures = &screen->summaries->list[run]->figures;
        double room_ms = fmax(5 * figures->p50_ms, 1.5 * figures->p95_ms);
        highest = fmax(highest, fmax(fmin(figures->max_ms, room_ms), 1.2 * figures->p50_ms));
    }
    for (size_t run = 0; run < count; run++)
        put_graph(screen, screen->summaries->list[run], chart_top(highest, GRAPH_ROWS));
}

static void put_error_graph(const struct screen *screen, const struct run_summary *summary,
                            double top)
{
    double values[WIDTH_MAX];
    bool is_bad[WIDTH_MAX] = {0};
    int columns = screen->width - CHART_MARGIN;
    double largest =
        plot_fill_error_columns((struct plot_axis){summary->from_s, summary->to_s, columns},
                                summary->errors, summary->error_count, values);
    fprintf(screen->out, "\n%s: the largest animation error of each moment, in ms%s\n",
            summary->label, largest > top ? "; cut at the top" : "");
    chart_draw(screen->out, screen->look,
               &(struct chart){values, is_bad, columns, ERROR_GRAPH_ROWS, top, "\n"});
    put_time_axis(screen, summary);
}

static void put_error_graphs(const struct screen *screen, size_t count)
{
    double highest = ERROR_TOP_MIN_MS;
    for (size_t run = 0; run < count; run++)
        highest = fmax(highest, screen->summaries->list[run]->figures.animation_p99_ms);
    for (size_t run = 0; run < count; run++) {
        const struct run_summary *summary = screen->summaries->list[run];
        if (summary->error_count > 0)
            put_error_graph(screen, summary, chart_top(highest, ERROR_GRAPH_ROWS));
    }
}

static void put_bar(const struct screen *screen, struct histogram_bars bars, int bar, size_t from,
                    size_t to)
{
    int bar_width = (screen->width - RANGE_WIDTH) / (int)(to - from) - COUNT_WIDTH - 1;
    fprintf(screen->out, "%8.4g to %-7.4g", histogram_bar_start_ms(bars, bar),
            histogram_bar_start_ms(bars, bar + 1));
    for (size_t run = from, padding = 0; run < to; run++) {
        const struct run_summary *summary = screen->summaries->list[run];
        double frames = histogram_bar_frames(&summary->histogram, bars, bar);
        fprintf(screen->out, "%*.0f%s", (int)padding + COUNT_WIDTH, frames, frames > 0 ? " " : "");
        padding = (size_t)(bar_width + (frames == 0) -
                           chart_bar(screen->out, screen->look, frames / summary->timed_frames,
                                     bar_width));
    }
    putc('\n', screen->out);
}

static void put_histograms(const struct screen *screen, size_t count)
{
    struct histogram_bars bars = summaries_histogram_bars(screen->summaries, count, BARS_MAX);
    size_t side_by_side = (size_t)((screen->width - RANGE_WIDTH) / BAR_GROUP_MIN);
    for (size_t from = 0; from < count; from += side_by_side) {
        size_t to = MIN(from + side_by_side, count);
        fprintf(screen->out, "\n%-*s", RANGE_WIDTH, "Frames by ms");
        for (size_t run = from; run < to; run++)
            fprintf(screen->out, "%*s",
                    run == from ? COUNT_WIDTH : (screen->width - RANGE_WIDTH) / (int)(to - from),
                    screen->summaries->list[run]->label);
        putc('\n', screen->out);
        for (int bar = 0; bar < bars.count; bar++)
            put_bar(screen, bars, bar, from, to);
    }
}

void view_text(const struct summaries *summaries, FILE *out)
{
    struct winsize size = {0};
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        size.ws_col = USUAL_WIDTH;
    struct screen screen = {out, chart_look(out),
                            (int)clamp64(size.ws_col - 1, WIDTH_MIN, WIDTH_MAX), summaries};
    for (size_t run = 0; run < summaries->count; run++)
        put_legend(&screen, summaries->list[run]);
    for (size_t run = 0; run < summaries->count;)
        run = put_table(&screen, run);
    explain_animation_error(&screen);
    size_t drawn = MIN(summaries->count, GRAPHS_MAX);
    put_graphs(&screen, drawn);
    put_error_graphs(&screen, drawn);
    put_histograms(&screen, drawn);
    if (drawn < summaries->count)
        fprintf(out,
                "\nOnly the first %zu runs are drawn; --program and --window choose, and --html "
                "shows more.\n",
                drawn);
}
