#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include "base/units.h"
#include "cli/report/table.h"
#include "cli/report/views.h"
#include "cli/util/chart.h"
#include "cli/util/say.h"
#include "cli/util/utf8.h"

#define USUAL_WIDTH 100
#define WIDTH_MIN 44
#define WIDTH_MAX 160
#define LABEL_WIDTH 23
#define VALUE_WIDTH 10
#define DIFFERENCE_WIDTH 8
#define GRAPH_ROWS 6
#define GRAPHS_MAX 8
#define BINS_MAX 14
#define RANGE_WIDTH 19
#define BAR_GROUP_MIN 22
#define COUNT_WIDTH 9
#define LISTED 6

struct text {
    FILE *out;
    struct look look;
    int width;
    const struct digests *digests;
};

static void tint(const struct text *text, enum tint tint)
{
    chart_tint(text->out, text->look, tint);
}

static void put_wrapped(const struct text *text, const char *words)
{
    char *clean = utf8_clean(words);
    for (const char *at = clean; *at; at += strspn(at, " ")) {
        int room = text->width - 3;
        int length = (int)strnlen(at, (size_t)room + 1);
        while (length > room || (length > 0 && at[length] && at[length] != ' '))
            length--;
        length = length ? length : (int)strcspn(at, " ");
        fprintf(text->out, "   %.*s\n", length, at);
        at += length;
    }
    free(clean);
}

static void put_legend(const struct text *text, size_t run)
{
    const struct digest *digest = text->digests->list[run];
    char letters[LETTERS_MAX];
    char *name = utf8_clean(digest->name);
    tint(text, TINT_BOLD);
    fprintf(text->out, "%-2s %s", digest_letters(run, letters), name);
    tint(text, TINT_DIM);
    fprintf(text->out, " (%s%s)", layout_tool_name(digest->tool),
            digest->is_sampled ? ", sampled" : "");
    tint(text, TINT_NONE);
    putc('\n', text->out);
    free(name);
    for (int i = 0; i < digest->note_count; i++)
        put_wrapped(text, digest->notes[i]);
}

static int difference_width(const struct text *text, size_t run)
{
    return table_reference(text->digests, run) == run ? 0 : DIFFERENCE_WIDTH;
}

static void put_table_row(const struct text *text, const struct table_row *row, size_t from,
                          size_t to)
{
    int owed = 0; /* blanks, which no line ends with */
    fprintf(text->out, "%-*s", LABEL_WIDTH, row->label);
    for (size_t run = from; run < to; run++) {
        struct table_cell cell = table_cell(text->digests, row, run);
        fprintf(text->out, " %*s", owed + VALUE_WIDTH - 1, cell.value);
        owed = *cell.difference ? 0 : difference_width(text, run);
        if (!*cell.difference)
            continue;
        tint(text, cell.verdict ? (cell.verdict > 0 ? TINT_GOOD : TINT_BAD) : TINT_DIM);
        fprintf(text->out, " %*s", DIFFERENCE_WIDTH - 1, cell.difference);
        tint(text, TINT_NONE);
    }
    putc('\n', text->out);
}

/* Of as many runs as fit side by side. Returns the first that did not. */
static size_t put_table(const struct text *text, size_t from)
{
    size_t to = from;
    int used = LABEL_WIDTH;
    tint(text, TINT_BOLD);
    fprintf(text->out, "\n%*s", LABEL_WIDTH, "");
    for (; to < text->digests->count; to++) {
        char letters[LETTERS_MAX];
        used += VALUE_WIDTH + difference_width(text, to);
        if (used > text->width)
            break;
        fprintf(text->out, "%*s%*s", VALUE_WIDTH, digest_letters(to, letters),
                difference_width(text, to),
                table_heading(text->digests, to, (char[TABLE_CELL_MAX]){0}));
    }
    tint(text, TINT_NONE);
    putc('\n', text->out);
    for (const struct table_row *row = table_rows; row->label; row++) {
        if (table_has_row(text->digests, row, from, to))
            put_table_row(text, row, from, to);
    }
    return to;
}

static void append(char **list, char *item)
{
    char *longer = format("%s%s", *list, item);
    free(*list);
    free(item);
    *list = longer;
}

static void put_events(const struct text *text, const struct digest *digest)
{
    struct point worst[LISTED];
    size_t count = figures_worst(&digest->figures, worst, LISTED);
    char *list =
        format("%s", digest->figures.stutters > LISTED ? "Longest stutters:" : "Stutters:");
    for (size_t i = 0; i < count; i++)
        append(&list, format("%s %.1f ms at %.2f s", i ? "," : "", worst[i].ms, worst[i].at_s));
    if (count > 0)
        put_wrapped(text, list);
    *list = '\0';
    for (size_t i = 0; i < digest->change_count && i < LISTED; i++) {
        char setting[64];
        table_change_text(&digest->changes[i], setting, sizeof(setting));
        append(&list,
               format("%s %.2f s: %s", i ? "; from" : "From", digest->changes[i].at_s, setting));
    }
    if (digest->change_count > LISTED)
        append(&list, format("; %zu more changes", digest->change_count - LISTED));
    put_wrapped(text, list);
    free(list);
}

static void put_graph(const struct text *text, size_t run, double top)
{
    const struct digest *digest = text->digests->list[run];
    double values[WIDTH_MAX];
    bool is_bad[WIDTH_MAX];
    int columns = text->width - CHART_MARGIN;
    shape_columns(digest->points, digest->point_count, digest->from_s, digest->to_s, values,
                  columns);
    shape_mark(digest->figures.worst, digest->figures.worst_count, digest->from_s, digest->to_s,
               is_bad, columns);
    char letters[LETTERS_MAX];
    fprintf(text->out, "\n%s: the longest frame of each moment, in ms%s\n",
            digest_letters(run, letters), digest->figures.max_ms > top ? "; cut at the top" : "");
    chart_draw(text->out, text->look,
               &(struct chart){values, is_bad, columns, GRAPH_ROWS, top, "\n"});
    tint(text, TINT_DIM);
    int used = fprintf(text->out, "%*s%.4g s", CHART_MARGIN, "", digest->from_s);
    fprintf(text->out, "%*.2f s", text->width - used - 2, digest->to_s);
    tint(text, TINT_NONE);
    putc('\n', text->out);
    put_events(text, digest);
}

/* On one scale, which a few spikes do not flatten. */
static void put_graphs(const struct text *text, size_t count)
{
    double highest = 0;
    for (size_t run = 0; run < count; run++) {
        const struct figures *figures = &text->digests->list[run]->figures;
        double room_ms = fmax(5 * figures->p50_ms, 1.5 * figures->p95_ms);
        highest = fmax(highest, fmax(fmin(figures->max_ms, room_ms), 1.2 * figures->p50_ms));
    }
    for (size_t run = 0; run < count; run++)
        put_graph(text, run, chart_top(highest, GRAPH_ROWS));
}

static void put_bin(const struct text *text, struct binning binning, int bin, size_t from,
                    size_t to)
{
    int bar_width = (text->width - RANGE_WIDTH) / (int)(to - from) - COUNT_WIDTH - 1;
    fprintf(text->out, "%8.4g to %-7.4g", shape_bin_start_ms(binning, bin),
            shape_bin_start_ms(binning, bin + 1));
    for (size_t run = from, owed = 0; run < to; run++) {
        const struct digest *digest = text->digests->list[run];
        double frames = shape_bin_frames(&digest->histogram, binning, bin);
        fprintf(text->out, "%*.0f%s", (int)owed + COUNT_WIDTH, frames, frames > 0 ? " " : "");
        owed =
            (size_t)(bar_width + (frames == 0) -
                     chart_bar(text->out, text->look, frames / digest->figures.frames, bar_width));
    }
    putc('\n', text->out);
}

static void put_histograms(const struct text *text, size_t count)
{
    struct binning binning = digests_binning(text->digests, count, BINS_MAX);
    size_t abreast = (size_t)((text->width - RANGE_WIDTH) / BAR_GROUP_MIN);
    for (size_t from = 0; from < count; from += abreast) {
        size_t to = from + abreast < count ? from + abreast : count;
        fprintf(text->out, "\n%-*s", RANGE_WIDTH, "Frames by ms");
        for (size_t run = from; run < to; run++) {
            char letters[LETTERS_MAX];
            fprintf(text->out, "%*s",
                    run == from ? COUNT_WIDTH : (text->width - RANGE_WIDTH) / (int)(to - from),
                    digest_letters(run, letters));
        }
        putc('\n', text->out);
        for (int bin = 0; bin < binning.count; bin++)
            put_bin(text, binning, bin, from, to);
    }
}

void view_text(const struct digests *digests, FILE *out)
{
    struct winsize size = {0};
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        size.ws_col = USUAL_WIDTH;
    struct text text = {out, chart_look(out), (int)clamp64(size.ws_col - 1, WIDTH_MIN, WIDTH_MAX),
                        digests};
    for (size_t run = 0; run < digests->count; run++)
        put_legend(&text, run);
    for (size_t run = 0; run < digests->count;)
        run = put_table(&text, run);
    size_t drawn = digests->count < GRAPHS_MAX ? digests->count : GRAPHS_MAX;
    put_graphs(&text, drawn);
    put_histograms(&text, drawn);
    if (drawn < digests->count)
        fprintf(out,
                "\nOnly the first %zu runs are drawn; --program chooses, and --html shows more.\n",
                drawn);
}
