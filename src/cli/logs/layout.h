/* Works out from a header line which tool wrote a log, and where its columns are. */
#pragma once

#include <stdbool.h>

enum tool {
    TOOL_UNKNOWN, /* a bare column, or any other table of frame times */
    TOOL_TICKWARP,
    TOOL_MANGOHUD,
    TOOL_PRESENTMON,
    TOOL_AFTERBURNER,
    TOOL_FRAPS,
};

enum column {
    COLUMN_FRAMETIME,
    COLUMN_SECOND_FRAMETIME, /* another column of the same name */
    COLUMN_FPS,
    COLUMN_ELAPSED,
    COLUMN_TIMESTAMP, /* a time of day, in a table of no known tool */
    /* tickwarp's. */
    COLUMN_GAME_DT,
    COLUMN_WORK,
    COLUMN_WAIT,
    COLUMN_SWAP,
    COLUMN_CAP,
    COLUMN_SPEED,
    COLUMN_WINDOW, /* the first release did not write these two */
    COLUMN_PAUSED,
    /* PresentMon's. The first three are in the order of enum source_part. */
    COLUMN_PROGRAM,
    COLUMN_PID,
    COLUMN_SWAP_CHAIN,
    COLUMN_CPU_BUSY,
    COLUMN_CPU_WAIT,
    COLUMN_ANIMATION_ERROR,
    /* Fraps's. */
    COLUMN_FRAME_NUMBER,
    COLUMN_RUNNING_MS,
    /* Afterburner begins every line with these two, and gives them no names. */
    COLUMN_LINE_TYPE,
    COLUMN_TIME_OF_DAY,
    COLUMN_COUNT,
};

/* Afterburner's types of line. 0 and 1 name the program and the GPU. */
enum {
    AFTERBURNER_NAMES = 2,
    AFTERBURNER_UNITS = 3,
    AFTERBURNER_SAMPLE = 80,
};

struct layout {
    enum tool tool;
    char separator;
    int columns[COLUMN_COUNT]; /* each one's index, or -1 */
    enum column main_column;   /* the one that a frame's length comes from */
    int width;                 /* the number of cells up to the last name */
    double unit_ms;            /* of the frame times; 0 if the header does not say */
};

static inline bool layout_has(const struct layout *layout, enum column column)
{
    return layout->columns[column] >= 0;
}

static inline bool layout_has_time_of_day(const struct layout *layout)
{
    return layout->tool == TOOL_AFTERBURNER || layout_has(layout, COLUMN_TIMESTAMP);
}

/* Both return false, and leave `layout` alone, if the line is not of their kind. A header names
 * some measure of a frame's length. An unnamed row is a single number for TOOL_UNKNOWN, and for
 * TOOL_MANGOHUD a row of its first versions, which wrote no names. */
bool layout_from_header(struct layout *layout, const char *line);
bool layout_from_unnamed_row(struct layout *layout, const char *line, enum tool tool);

/* Whether a header of several cells is really a title, because the row below is a single number. */
bool layout_is_title(const struct layout *layout, const char *row_below);

/* Whether the line is the "os,cpu,gpu..." that begins MangoHud's logs and ours. */
bool layout_is_system_header(const char *line);

const char *layout_tool_name(enum tool tool);
