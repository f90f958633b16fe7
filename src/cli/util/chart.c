#include "cli/util/chart.h"

#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/units.h"

#define EIGHTHS 8

struct look chart_look(FILE *out)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if (!isatty(fileno(out)) || (terminal && strcmp(terminal, "dumb") == 0))
        return (struct look){false, false};
    setlocale(LC_CTYPE, "");
    return (struct look){!no_colour || !*no_colour, strcmp(nl_langinfo(CODESET), "UTF-8") == 0};
}

void chart_tint(FILE *out, struct look look, enum tint tint)
{
    static const char *const codes[] = {"", ";2", ";1", ";36", ";32", ";31"};
    if (look.has_colour)
        fprintf(out, "\033[0%sm", codes[tint]);
}

static double round_up(double value)
{
    static const double rounds[] = {1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10};
    double unit = pow(10, floor(log10(fmax(value, 1e-6))));
    size_t i = 0;
    while (i < COUNT_OF(rounds) - 1 && rounds[i] * unit < value)
        i++;
    return rounds[i] * unit;
}

double chart_top(double highest, int rows)
{
    return round_up(highest / rows) * rows;
}

static int eighths_in(const struct chart *chart, int column, int row)
{
    double value = chart->values[column];
    if (isnan(value))
        return 0;
    double height = fmax(round(fmin(value / chart->top, 1) * chart->rows * EIGHTHS), 1);
    return (int)clamp64((int64_t)height - (int64_t)row * EIGHTHS, 0, EIGHTHS);
}

static void draw_row(FILE *out, struct look look, const struct chart *chart, int row)
{
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int end = chart->columns;
    while (end > 0 && eighths_in(chart, end - 1, row) == 0)
        end--;
    enum tint tint = TINT_DIM;
    for (int column = 0; column < end; column++) {
        int eighths = eighths_in(chart, column, row);
        enum tint wanted = chart->is_bad && chart->is_bad[column] ? TINT_BAD : TINT_BAR;
        if (eighths && wanted != tint)
            chart_tint(out, look, tint = wanted);
        if (look.has_blocks)
            fputs(blocks[eighths], out);
        else
            putc(" __...###"[eighths], out);
    }
}

void chart_draw(FILE *out, struct look look, const struct chart *chart)
{
    for (int row = chart->rows - 1; row >= 0; row--) {
        chart_tint(out, look, TINT_DIM);
        if ((chart->rows - 1 - row) % 2 == 0)
            fprintf(out, "%*.4g ", CHART_MARGIN - 2, chart->top * (row + 1) / chart->rows);
        else
            fprintf(out, "%*s", CHART_MARGIN - 1, "");
        fputs(look.has_blocks ? "│" : "|", out);
        draw_row(out, look, chart, row);
        chart_tint(out, look, TINT_NONE);
        fputs(chart->line_end, out);
    }
}

int chart_bar(FILE *out, struct look look, double share, int width)
{
    static const char *const ends[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int eighths = share > 0 ? (int)fmax(round(share * width * EIGHTHS), 1) : 0;
    chart_tint(out, look, TINT_BAR);
    for (int i = 0; i < eighths / EIGHTHS; i++)
        fputs(look.has_blocks ? "█" : "#", out);
    if (eighths % EIGHTHS)
        fputs(look.has_blocks ? ends[eighths % EIGHTHS] : ".", out);
    chart_tint(out, look, TINT_NONE);
    return (eighths + EIGHTHS - 1) / EIGHTHS;
}
