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

/* The quick way for a line of exactly `count` plain numbers, which is nearly every line of a long
 * log. Returns false for any other. */
bool numbers_of_plain_row(struct span line, char separator, const struct decimals *decimals,
                          double *out, int count);

/* The seconds since midnight in a cell such as "24-10-2025 16:56:05"; or NAN. */
double cell_time_of_day(struct span cell);

#endif
