/* Bars made of characters, for a terminal. */
#ifndef TICKWARP_CLI_UTIL_CHART_H
#define TICKWARP_CLI_UTIL_CHART_H

#include <stdbool.h>
#include <stdio.h>

/* How a stream may be drawn on. All false is plain ASCII. */
struct look {
    bool has_colour;
    bool has_blocks;
};

enum tint {
    TINT_NONE,
    TINT_DIM,
    TINT_BOLD,
    TINT_BAR,
    TINT_GOOD,
    TINT_BAD,
};

/* Colour needs a terminal and no NO_COLOR, and blocks a terminal and a UTF-8 locale. */
struct look chart_look(FILE *out);

void chart_tint(FILE *out, struct look look, enum tint tint);

#define CHART_MARGIN 9

struct chart {
    const double *values; /* one a column; NAN leaves a gap */
    const bool *is_bad;   /* for each column; may be NULL */
    int columns;
    int rows;
    double top;
    const char *line_end;
};

/* Upright bars, with a scale in ms in the first CHART_MARGIN characters. */
void chart_draw(FILE *out, struct look look, const struct chart *chart);

/* A bar along the line, of `share` of `width`. It shows if that is anything above 0. Returns its
 * length. */
int chart_bar(FILE *out, struct look look, double share, int width);

/* A top that is at least this high, and gives each row a round share. */
double chart_top(double highest, int rows);

#endif
