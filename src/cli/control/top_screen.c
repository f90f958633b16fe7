#include "cli/control/top_screen.h"

#include <glib.h>
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "analysis/frames/figures.h"
#include "cli/control/game_status.h"

#define COLUMNS_MAX 512
#define LINE_END "\033[K\n"

/* A flow prints pairs of a label and a value, and wraps them to the terminal's width. */
struct flow {
    FILE *out;
    struct look look;
    int width;
    int column;
    int lines;
};

static void end_line(struct flow *flow)
{
    fputs(LINE_END, flow->out);
    flow->column = 0;
    flow->lines++;
}

static void put_pair(struct flow *flow, const char *first, enum tint tint, const char *second,
                     enum tint second_tint)
{
    int length = (int)(strlen(first) + 1 + strlen(second));
    if (flow->column > 0 && flow->column + 2 + length >= flow->width)
        end_line(flow);
    chart_tint(flow->out, flow->look, tint);
    flow->column += fprintf(flow->out, "%s%s ", flow->column ? "  " : "", first);
    chart_tint(flow->out, flow->look, second_tint);
    flow->column += fprintf(flow->out, "%s", second);
    chart_tint(flow->out, flow->look, TINT_NONE);
}

static void put_figure(struct flow *flow, const char *label, const char *form, double value)
{
    char text[32] = "-";
    if (!isnan(value))
        snprintf(text, sizeof(text), form, value);
    put_pair(flow, label, TINT_DIM, text, TINT_BOLD);
}

static void put_head(struct flow *flow, const struct top_view *view,
                     const struct history_figures *figures)
{
    struct game_status status = game_status_read(view->game->page);
    put_pair(flow, view->game->name, TINT_BOLD, status.api, TINT_NONE);
    put_figure(flow, "pid", "%.0f", view->game->pid);
    put_figure(flow, "cap", status.cap > 0 ? "%.5g" : "off", status.cap);
    if (status.cap_cause)
        put_pair(flow, "for", TINT_DIM, status.cap_cause, TINT_BOLD);
    put_figure(flow, "speed", "x%.3g", status.speed);
    if (status.is_logging)
        put_pair(flow, "log", TINT_DIM, "on", TINT_BOLD);
    if (status.is_paused)
        put_pair(flow, "PAUSED", TINT_BAD, "", TINT_NONE);
    end_line(flow);
    put_figure(flow, "FPS", "%.1f", status.fps);
    put_figure(flow, "average", "%.1f", figures->fps_avg);
    put_figure(flow, "1% low", "%.1f", figures->fps_low_1);
    put_figure(flow, "0.1% low", "%.1f", figures->fps_low_01);
    put_figure(flow, "longest", "%.1f ms", figures->max_ms);
    put_figure(flow, "frames", "%.0f", (double)status.frames);
    end_line(flow);
}

static void put_keys(struct flow *flow, const struct top_view *view)
{
    static const char *const keys[][2] = {
        {"+ -", "cap"}, {"u", "no cap"}, {"] [", "speed"}, {"1", "x1"},   {"space", "pause"},
        {".", "step"},  {"l", "log"},    {"r", "reset"},   {"q", "quit"},
    };
    for (size_t i = view->game ? 0 : COUNT_OF(keys) - 1; i < COUNT_OF(keys); i++)
        put_pair(flow, keys[i][0], TINT_BOLD, keys[i][1], TINT_DIM);
    if (view->game_count > 1)
        put_pair(flow, "tab", TINT_BOLD, "next game", TINT_DIM);
    end_line(flow);
}

static void put_graph(struct flow *flow, const struct top_view *view,
                      const struct history_figures *figures, int rows)
{
    double values[COLUMNS_MAX];
    bool is_bad[COLUMNS_MAX];
    int columns = (int)min64(flow->width - CHART_MARGIN - 1, COLUMNS_MAX);
    if (rows < 2 || columns < 4)
        return;
    history_columns(&view->history, values, columns);
    for (int i = 0; i < columns; i++)
        is_bad[i] = figures_is_stutter(values[i], figures->median_ms);
    chart_tint(flow->out, flow->look, TINT_DIM);
    fprintf(flow->out, "%.*s" LINE_END, flow->width - 1, "Frame time in ms, over the last 10 s");
    double top = chart_top(fmax(fmax(figures->max_ms, figures->median_ms * 1.5), 0.1), rows - 1);
    chart_draw(flow->out, flow->look,
               &(struct chart){values, is_bad, columns, rows - 1, top, LINE_END});
}

static int lines_of_keys(const struct top_view *view, int width)
{
    char scratch[1024];
    struct flow flow = {.out = fmemopen(scratch, sizeof(scratch), "w"), .width = width};
    if (flow.out) {
        put_keys(&flow, view);
        fclose(flow.out);
    }
    return flow.lines;
}

/* No newline follows the last line, because that would scroll the screen. */
static void show(const char *text, int rows)
{
    const char *end = text;
    for (int row = 0; row < rows && *end; row++)
        end += strcspn(end, "\n") + 1;
    printf("\033[H%.*s\033[J", (int)(end - text) - 1, text);
    fflush(stdout);
}

void top_screen_draw(const struct top_view *view)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_row || !size.ws_col)
        size = (struct winsize){.ws_row = 24, .ws_col = 80};
    g_autofree char *text = NULL;
    size_t length;
    struct flow flow = {open_memstream(&text, &length), view->look, size.ws_col, 0, 0};
    if (!flow.out)
        return;
    if (view->game) {
        struct history_figures figures = history_figures(&view->history);
        put_head(&flow, view, &figures);
        put_graph(&flow, view, &figures,
                  size.ws_row - flow.lines - 1 - lines_of_keys(view, flow.width));
    } else {
        fputs("Waiting for a game. Start one as: tickwarp GAME" LINE_END, flow.out);
    }
    chart_tint(flow.out, flow.look, TINT_BAD);
    fprintf(flow.out, "%s" LINE_END, view->notice ? view->notice : "");
    put_keys(&flow, view);
    if (fclose(flow.out) == 0)
        show(text, size.ws_row);
}
