/* Draws bar charts with characters, for a terminal. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* A look says what a stream can show. One that is all false is plain ASCII. */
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

/* Colour needs a terminal, with NO_COLOR unset. Blocks need a terminal and a UTF-8 locale. */
struct look chart_look(FILE *out);

void chart_tint(FILE *out, struct look look, enum tint tint);

#define CHART_MARGIN 9

struct chart {
    const double *values; /* one for each column, where NAN leaves a gap */
    const bool *is_bad;   /* for each column; may be NULL */
    int columns;
    int rows;
    double top;
    const char *line_end;
};

/* Draws upright bars, with a scale in ms in the first CHART_MARGIN characters of each line. */
void chart_draw(FILE *out, struct look look, const struct chart *chart);

/* Draws a horizontal bar that fills `share` of `width`, and returns its length. Any share above 0
 * is visible. */
int chart_bar(FILE *out, struct look look, double share, int width);

/* Returns a top for the scale that is at least `highest`, and gives each row a round step. */
double chart_top(double highest, int rows);
