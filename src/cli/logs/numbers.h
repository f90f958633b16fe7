/* Reads the numbers in cells, as the tools and spreadsheets of any country write them. */
#pragma once

/* What is known of a file's decimal mark, '.' or ','. A number such as "16,5" settles it. One such
 * as "1,234" does not, and is read with decimals for the time being. Starts as all zero. */
struct decimal_mark {
    char known;
    char assumed;
};

/* As the known mark, this says that a number is whole, so that any mark in it groups thousands. */
#define DECIMAL_MARK_NONE '\x7f'

/* Returns NAN unless the cell is one finite number. Its thousands may be grouped. `mark` is
 * consulted and updated; it may be NULL for a cell that stands alone. */
double number_read(const char *cell, struct decimal_mark *mark);

/* Returns the seconds since midnight in a cell such as "24-10-2025 16:56:05", or NAN. */
double number_read_time_of_day(const char *cell);
