#include "cli/logs/layout.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/logs/cells.h"
#include "cli/logs/numbers.h"

/* The semicolon is first so that it wins for a single column, where a comma is a decimal mark. */
#define SEPARATORS ";,\t|"

/* Where a header has two names for one column, the earlier one in this list is used. */
static const struct {
    const char *key;
    enum column column;
    double unit_ms;
} names[] = {
    {"msbetweenpresents", COLUMN_FRAMETIME, 1},
    {"frametime", COLUMN_FRAMETIME, 0},
    {"frametimes", COLUMN_FRAMETIME, 0},
    {"frametimems", COLUMN_FRAMETIME, 1},
    {"frametimesms", COLUMN_FRAMETIME, 1},
    {"frametimeus", COLUMN_FRAMETIME, 1e-3},
    {"frametimesus", COLUMN_FRAMETIME, 1e-3},
    {"frametimens", COLUMN_FRAMETIME, 1e-6},
    {"frametimeseconds", COLUMN_FRAMETIME, 1e3},
    {"msbetweenappstart", COLUMN_FRAMETIME, 1},
    {"fps", COLUMN_FPS, 0},
    {"framerate", COLUMN_FPS, 0},
    {"frameratefps", COLUMN_FPS, 0},
    {"elapsed", COLUMN_ELAPSED, 0},
    {"timestamp", COLUMN_TIMESTAMP, 0},
    {"datetime", COLUMN_TIMESTAMP, 0},
    {"time", COLUMN_TIMESTAMP, 0},
    {"gamedt", COLUMN_GAME_DT, 0},
    {"work", COLUMN_WORK, 0},
    {"wait", COLUMN_WAIT, 0},
    {"swap", COLUMN_SWAP, 0},
    {"cap", COLUMN_CAP, 0},
    {"speed", COLUMN_SPEED, 0},
    {"window", COLUMN_WINDOW, 0},
    {"paused", COLUMN_PAUSED, 0},
    {"application", COLUMN_PROGRAM, 0},
    {"processid", COLUMN_PID, 0},
    {"swapchainaddress", COLUMN_SWAP_CHAIN, 0},
    {"cpubusy", COLUMN_CPU_BUSY, 0},
    {"mscpubusy", COLUMN_CPU_BUSY, 0},
    {"cpuwait", COLUMN_CPU_WAIT, 0},
    {"mscpuwait", COLUMN_CPU_WAIT, 0},
    {"msanimationerror", COLUMN_ANIMATION_ERROR, 0},
    {"animationerror", COLUMN_ANIMATION_ERROR, 0},
    {"frame", COLUMN_FRAME_NUMBER, 0},
    {"timems", COLUMN_RUNNING_MS, 0},
};

const char *layout_tool_name(enum tool tool)
{
    static const char *const tools[] = {"plain",      "tickwarp",    "MangoHud",
                                        "PresentMon", "Afterburner", "Fraps"};
    return tools[tool];
}

static struct layout empty_layout(char separator)
{
    struct layout layout = {.separator = separator};
    for (int i = 0; i < COLUMN_COUNT; i++)
        layout.columns[i] = -1;
    return layout;
}

/* Returns the index of the first cell with this key, starting at `from`; or -1. */
static int find_cell(const struct cells *cells, const char *key, int from)
{
    char found[CELL_KEY_MAX];
    for (int i = from; i < cells->count && i < CELLS_MAX; i++) {
        if (strcmp(cell_key(cells_get(cells, i), found), key) == 0)
            return i;
    }
    return -1;
}

static void find_named_columns(struct layout *layout, const struct cells *cells)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        enum column column = names[i].column;
        if (layout_has(layout, column))
            continue;
        int index = layout->columns[column] = find_cell(cells, names[i].key, 0);
        if (column == COLUMN_FRAMETIME && index >= 0) {
            layout->unit_ms = names[i].unit_ms;
            layout->columns[COLUMN_SECOND_FRAMETIME] = find_cell(cells, names[i].key, index + 1);
        }
    }
}

static bool choose_main_column(struct layout *layout)
{
    if (layout_has(layout, COLUMN_FRAMETIME))
        layout->main_column = COLUMN_FRAMETIME;
    else if (layout_has(layout, COLUMN_FPS))
        layout->main_column = COLUMN_FPS;
    else if (layout_has(layout, COLUMN_CPU_BUSY) && layout_has(layout, COLUMN_CPU_WAIT))
        layout->main_column = COLUMN_CPU_WAIT;
    else if (layout_has(layout, COLUMN_FRAME_NUMBER) && layout_has(layout, COLUMN_RUNNING_MS))
        layout->main_column = COLUMN_RUNNING_MS;
    else
        return false;
    return true;
}

/* Afterburner's two unnamed columns are found by what its line of names has in them. */
static void find_afterburner_columns(struct layout *layout, const struct cells *cells)
{
    for (int i = layout->width - 1; i >= 0; i--) {
        if (number_read(cells_get(cells, i), NULL) == AFTERBURNER_NAMES)
            layout->columns[COLUMN_LINE_TYPE] = i;
        if (!isnan(number_read_time_of_day(cells_get(cells, i))))
            layout->columns[COLUMN_TIME_OF_DAY] = i;
    }
    if (layout->columns[COLUMN_TIME_OF_DAY] == 1 && !layout_has(layout, COLUMN_LINE_TYPE))
        layout->columns[COLUMN_LINE_TYPE] = 0;
}

static enum tool tool_of(const struct layout *layout)
{
    bool is_ours = layout_has(layout, COLUMN_FRAMETIME);
    for (int column = COLUMN_GAME_DT; column <= COLUMN_SPEED; column++)
        is_ours &= layout_has(layout, (enum column)column);
    if (is_ours)
        return TOOL_TICKWARP;
    if (layout_has(layout, COLUMN_LINE_TYPE))
        return TOOL_AFTERBURNER;
    if (layout->main_column == COLUMN_RUNNING_MS)
        return TOOL_FRAPS;
    if (layout_has(layout, COLUMN_SWAP_CHAIN) || layout->main_column == COLUMN_CPU_WAIT)
        return TOOL_PRESENTMON;
    /* Other tools name the application too, but PresentMon writes neither of these columns. */
    if (layout_has(layout, COLUMN_PROGRAM) && !layout_has(layout, COLUMN_FPS) &&
        !layout_has(layout, COLUMN_TIMESTAMP))
        return TOOL_PRESENTMON;
    if (layout_has(layout, COLUMN_FPS) && layout_has(layout, COLUMN_ELAPSED))
        return TOOL_MANGOHUD;
    return TOOL_UNKNOWN;
}

static int count_numbers(const struct cells *cells, int from, int to)
{
    int count = 0;
    for (int i = from; i < to; i++)
        count += !isnan(number_read(cells_get(cells, i), NULL));
    return count;
}

/* A line can name a rate and still be no header: "FPS,60" is a remark, and Afterburner gives each
 * sensor's unit, which may be "FPS", on a line with the sensor's range. */
static bool has_values(const struct layout *layout, const struct cells *cells)
{
    int numbers = count_numbers(cells, 0, layout->width);
    if (layout->tool != TOOL_AFTERBURNER)
        return layout->tool == TOOL_UNKNOWN && numbers > 0;
    double type = number_read(cells_get(cells, layout->columns[COLUMN_LINE_TYPE]), NULL);
    return numbers > (type == AFTERBURNER_NAMES ? 1 : 0);
}

static bool read_header(struct layout *layout, const struct cells *cells)
{
    find_named_columns(layout, cells);
    if (!choose_main_column(layout))
        return false;
    layout->width = cells->count;
    while (!*cells_get(cells, layout->width - 1))
        layout->width--;
    if (layout->width >= 3)
        find_afterburner_columns(layout, cells);
    layout->tool = tool_of(layout);
    if (has_values(layout, cells))
        return false;
    if (layout->tool != TOOL_UNKNOWN || layout_has(layout, COLUMN_ELAPSED))
        layout->columns[COLUMN_TIMESTAMP] = -1;
    /* In Afterburner's logs the first frame time is the tool's own, and any other is a user's. */
    if (layout->tool == TOOL_AFTERBURNER)
        layout->columns[COLUMN_SECOND_FRAMETIME] = -1;
    if (layout->tool != TOOL_UNKNOWN && layout->tool != TOOL_MANGOHUD && !layout->unit_ms)
        layout->unit_ms = 1;
    return true;
}

/* Of the separators that make the line a header, the one that gives the most cells is right. */
bool layout_from_header(struct layout *layout, const char *line)
{
    struct cells cells;
    int most_cells = 0;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        struct layout found = empty_layout(*separator);
        cells_split(&cells, line, *separator);
        if (cells.count > most_cells && read_header(&found, &cells)) {
            *layout = found;
            most_cells = cells.count;
        }
    }
    return most_cells > 0;
}

/* MangoHud's columns were the rate, the CPU's load, the GPU's load and the elapsed time. */
bool layout_from_unnamed_row(struct layout *layout, const char *line, enum tool tool)
{
    struct cells cells;
    int count = tool == TOOL_MANGOHUD ? 4 : 1;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        cells_split(&cells, line, *separator);
        int first = 0;
        while (first < cells.count && !*cells_get(&cells, first))
            first++;
        int width = first + count;
        if (count_numbers(&cells, first, width) < count || !cells_are_empty_from(&cells, width))
            continue;
        *layout = empty_layout(*separator);
        layout->tool = tool;
        layout->width = width;
        layout->main_column = tool == TOOL_MANGOHUD ? COLUMN_FPS : COLUMN_FRAMETIME;
        layout->columns[layout->main_column] = first;
        layout->columns[COLUMN_ELAPSED] = tool == TOOL_MANGOHUD ? width - 1 : -1;
        return true;
    }
    return false;
}

bool layout_is_title(const struct layout *layout, const char *row_below)
{
    struct cells cells;
    cells_split(&cells, row_below, layout->separator);
    return (layout->tool == TOOL_UNKNOWN || layout->tool == TOOL_FRAPS) && layout->width > 1 &&
           count_numbers(&cells, 0, 1) == 1 && cells_are_empty_from(&cells, 1);
}

bool layout_is_system_header(const char *line)
{
    char key[CELL_KEY_MAX];
    return text_starts_with(cell_key(line, key), "oscpugpu");
}
