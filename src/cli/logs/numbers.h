/* The numbers in cells, as tools and spreadsheets of any country write them. */
#ifndef TICKWARP_CLI_LOGS_NUMBERS_H
#define TICKWARP_CLI_LOGS_NUMBERS_H

#include "cli/logs/cells.h"

/* Which of '.' and ',' a file has for decimals. "1,234" does not tell. All zero is the start. */
struct decimals {
    char mark;    /* 0 until a number has told */
    char guessed; /* what was taken for it before that */
};

/* As a mark: there is none, so any that is seen parts thousands. */
#define NO_MARK '\xff'

/* NAN if the cell is not one finite number. Thousands may be grouped. */
double cell_number(const struct cells *cells, int index, struct decimals *decimals);

#define PLAIN_WIDTH_MAX 32

/* Nearly every line of a long log is so many plain numbers. With a width of 0, none is. */
struct plain_form {
    char separator;
    char mark;
    int width;
};

struct plain_form numbers_plain_form(char separator, const struct decimals *decimals, int width);

/* The quick way for such a line. Returns false for any other. */
bool numbers_of_plain_row(struct span line, struct plain_form form, double *out);

/* The seconds since midnight in a cell such as "24-10-2025 16:56:05"; or NAN. */
double cell_time_of_day(struct span cell);

#endif
