/* Telling from a header line whose log it is, and where its columns are. */
#ifndef TICKWARP_CLI_LOGS_LAYOUT_H
#define TICKWARP_CLI_LOGS_LAYOUT_H

#include "cli/logs/numbers.h"

enum tool {
    TOOL_NONE, /* a bare column, or some other table with frame times */
    TOOL_TICKWARP,
    TOOL_MANGOHUD,
    TOOL_PRESENTMON,
    TOOL_AFTERBURNER,
};

enum column {
    COLUMN_FRAMETIME,
    COLUMN_FPS,
    COLUMN_ELAPSED,
    /* tickwarp's, in the order of struct frame_parts. */
    COLUMN_GAME_DT,
    COLUMN_WORK,
    COLUMN_WAIT,
    COLUMN_SWAP,
    COLUMN_CAP,
    COLUMN_SPEED,
    /* PresentMon's. */
    COLUMN_PROGRAM,
    COLUMN_PID,
    COLUMN_SWAP_CHAIN,
    /* Afterburner's, which have no names. */
    COLUMN_KIND,
    COLUMN_STAMP,
    COLUMN_TWIN, /* a second one of the frame time's name */
    COLUMN_COUNT,
};

struct layout {
    enum tool tool;
    char separator;
    int columns[COLUMN_COUNT]; /* -1 for those that it lacks */
    int width;                 /* up to the last name */
    double unit_ms;            /* of the frame time; 0 if its name does not say */
};

static inline bool layout_has(const struct layout *layout, enum column column)
{
    return layout->columns[column] >= 0;
}

/* Returns false, leaving `layout` alone, if the line names no frame time or rate. */
bool layout_of_header(struct layout *layout, struct span line);

/* The same for a line of numbers with no header above it: one frame time; or, with `is_mangohud`,
 * a row of its first versions. */
bool layout_of_row(struct layout *layout, struct span line, bool is_mangohud);

/* Whether what looked like a header has only one number in the row below, and so is a title. */
bool layout_is_title_of(const struct layout *layout, struct span row);

/* Whether it is the "os,cpu,gpu..." that begins MangoHud's logs and ours. */
bool layout_is_system_header(struct span line);

const char *layout_tool_name(enum tool tool);

#endif
