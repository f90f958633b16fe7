#include "cli/logs/layout.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"

/* The first is also for a single column, in which a comma can only be decimal. */
#define SEPARATORS ";,\t|"

/* Of two names for a column, the earlier here is taken. */
static const struct {
    const char *name;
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
    {"elapsed", COLUMN_ELAPSED, 0},
    {"gamedt", COLUMN_GAME_DT, 0},
    {"work", COLUMN_WORK, 0},
    {"wait", COLUMN_WAIT, 0},
    {"swap", COLUMN_SWAP, 0},
    {"cap", COLUMN_CAP, 0},
    {"speed", COLUMN_SPEED, 0},
    {"application", COLUMN_PROGRAM, 0},
    {"processid", COLUMN_PID, 0},
    {"swapchainaddress", COLUMN_SWAP_CHAIN, 0},
};

const char *layout_tool_name(enum tool tool)
{
    static const char *const tools[] = {"plain", "tickwarp", "MangoHud", "PresentMon",
                                        "Afterburner"};
    return tools[tool];
}

static struct layout empty_layout(char separator)
{
    struct layout layout = {.separator = separator};
    for (int i = 0; i < COLUMN_COUNT; i++)
        layout.columns[i] = -1;
    return layout;
}

static void note_column(struct layout *layout, size_t ranks[COLUMN_COUNT], const char *name,
                        int index)
{
    size_t rank = 0;
    while (rank < COUNT_OF(names) && strcmp(name, names[rank].name) != 0)
        rank++;
    if (rank == COUNT_OF(names))
        return;
    enum column column = names[rank].column;
    bool is_first = !layout_has(layout, column) || rank < ranks[column];
    if (column == COLUMN_FRAMETIME && rank <= (is_first ? rank : ranks[column])) {
        layout->columns[COLUMN_TWIN] = is_first ? -1 : index;
        layout->unit_ms = names[rank].unit_ms;
    }
    if (is_first) {
        layout->columns[column] = index;
        ranks[column] = rank;
    }
}

static enum tool tool_of(const struct layout *layout)
{
    bool is_ours = layout_has(layout, COLUMN_FRAMETIME);
    for (int column = COLUMN_GAME_DT; column <= COLUMN_SPEED; column++)
        is_ours &= layout_has(layout, (enum column)column);
    if (is_ours)
        return TOOL_TICKWARP;
    if (layout_has(layout, COLUMN_KIND))
        return TOOL_AFTERBURNER;
    if (layout_has(layout, COLUMN_PROGRAM) || layout_has(layout, COLUMN_SWAP_CHAIN))
        return TOOL_PRESENTMON;
    return layout_has(layout, COLUMN_FPS) && layout_has(layout, COLUMN_ELAPSED) ? TOOL_MANGOHUD
                                                                                : TOOL_NONE;
}

static struct layout read_header(const struct cells *cells, char separator)
{
    struct layout layout = empty_layout(separator);
    size_t ranks[COLUMN_COUNT] = {0};
    bool has_numbers = false;
    for (int i = 0; i < min64(cells->count, CELLS_MAX); i++) {
        char name[CELL_NAME_MAX];
        struct span cell = cells_get(cells, i);
        cell_name(cell, name);
        note_column(&layout, ranks, name, i);
        layout.width = cell.length ? i + 1 : layout.width;
        /* Afterburner's lines begin with their kind, 2 for the names, and their time. */
        double number = cell_number(cells, i, &(struct decimals){0});
        has_numbers |= !isnan(number);
        if (number == 2 && !layout_has(&layout, COLUMN_KIND))
            layout.columns[COLUMN_KIND] = i;
        if (!isnan(cell_time_of_day(cell)) && !layout_has(&layout, COLUMN_STAMP))
            layout.columns[COLUMN_STAMP] = i;
    }
    if (layout.width < 3)
        layout.columns[COLUMN_KIND] = -1;
    else if (layout.columns[COLUMN_STAMP] == 1 && !layout_has(&layout, COLUMN_KIND))
        layout.columns[COLUMN_KIND] = 0;
    layout.tool = tool_of(&layout);
    if (layout.tool == TOOL_NONE && has_numbers)
        return empty_layout(separator); /* a remark, such as "FPS,60" */
    if (layout.tool == TOOL_AFTERBURNER)
        layout.columns[COLUMN_TWIN] = -1; /* the first is the tool's own */
    if (layout.tool != TOOL_NONE && layout.tool != TOOL_MANGOHUD && !layout.unit_ms)
        layout.unit_ms = 1;
    return layout;
}

bool layout_of_header(struct layout *layout, struct span line)
{
    struct cells cells;
    int most = 0;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        cells_split(&cells, line, *separator);
        if (cells.count <= most)
            continue;
        struct layout found = read_header(&cells, *separator);
        if (layout_has(&found, COLUMN_FRAMETIME) || layout_has(&found, COLUMN_FPS)) {
            *layout = found;
            most = cells.count;
        }
    }
    return most > 0;
}

static bool are_numbers(const struct cells *cells, int from, int to)
{
    for (int i = from; i < to; i++) {
        if (isnan(cell_number(cells, i, &(struct decimals){0})))
            return false;
    }
    return cells_end_at(cells, to);
}

bool layout_of_row(struct layout *layout, struct span line, bool is_mangohud)
{
    struct cells cells;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        cells_split(&cells, line, *separator);
        int first = 0;
        while (first < cells.count - 1 && cells_get(&cells, first).length == 0)
            first++;
        int width = first + (is_mangohud ? 4 : 1);
        if (!are_numbers(&cells, first, width))
            continue;
        *layout = empty_layout(*separator);
        layout->width = width;
        layout->tool = is_mangohud ? TOOL_MANGOHUD : TOOL_NONE;
        /* The rate, the loads of CPU and GPU, and microseconds. */
        layout->columns[is_mangohud ? COLUMN_FPS : COLUMN_FRAMETIME] = first;
        layout->columns[COLUMN_ELAPSED] = is_mangohud ? width - 1 : -1;
        return true;
    }
    return false;
}

bool layout_is_title_of(const struct layout *layout, struct span row)
{
    struct cells cells;
    cells_split(&cells, row, layout->separator);
    return layout->tool == TOOL_NONE && layout->width > 1 && are_numbers(&cells, 0, 1);
}

bool layout_is_system_header(struct span line)
{
    char name[CELL_NAME_MAX];
    cell_name(line, name);
    return text_starts_with(name, "oscpugpu");
}
