#include "ipc/picture.h"

#include "base/units.h"

struct colour {
    uint32_t red;
    uint32_t green;
    uint32_t blue;
    uint32_t pixels;
};

struct span {
    int from;
    int to;
};

/* Returns one of the `parts` of a side. Each part has at least one pixel, however short the side
 * is. */
static struct span span_of(int side, int part, int parts)
{
    int from = part * side / parts;
    return (struct span){from, (int)max64((part + 1) * side / parts, from + 1)};
}

static struct colour sum_cell(const struct picture *picture, struct span columns, struct span rows)
{
    struct colour sum = {.pixels = (uint32_t)((columns.to - columns.from) * (rows.to - rows.from))};
    for (int y = rows.from; y < rows.to; y++) {
        const uint8_t *line =
            picture->rgba + (size_t)(picture->height - 1 - y) * (size_t)picture->width * 4;
        for (size_t x = (size_t)columns.from; x < (size_t)columns.to; x++) {
            sum.red += line[4 * x];
            sum.green += line[4 * x + 1];
            sum.blue += line[4 * x + 2];
        }
    }
    return sum;
}

void picture_to_thumb(const struct picture *picture, struct thumb *thumb)
{
    for (int i = 0; i < THUMB_CELLS; i++) {
        struct colour sum = sum_cell(picture, span_of(picture->width, i % THUMB_WIDTH, THUMB_WIDTH),
                                     span_of(picture->height, i / THUMB_WIDTH, THUMB_HEIGHT));
        uint32_t weighted = 3 * sum.red + 4 * sum.green + 2 * sum.blue;
        thumb->cells[i] = (int16_t)(weighted * (THUMB_LEVEL / 9) / sum.pixels);
    }
}

/* FNV-1a, with a cell in the place of a byte. */
uint32_t thumb_checksum(const struct thumb *thumb)
{
    uint32_t sum = 2166136261U;
    for (int i = 0; i < THUMB_CELLS; i++)
        sum = (sum ^ (uint16_t)thumb->cells[i]) * 16777619U;
    return sum;
}

void picture_to_still(const struct picture *picture, struct still *still)
{
    int width = (int)clamp64(STILL_HEIGHT * picture->width / picture->height, 1, STILL_WIDTH);
    int height = (int)clamp64(STILL_WIDTH * picture->height / picture->width, 1, STILL_HEIGHT);
    width = (int)min64(width, picture->width);
    height = (int)min64(height, picture->height);
    uint8_t *out = still->rgb;
    for (int i = 0; i < width * height; i++) {
        struct colour sum = sum_cell(picture, span_of(picture->width, i % width, width),
                                     span_of(picture->height, i / width, height));
        *out++ = (uint8_t)(sum.red / sum.pixels);
        *out++ = (uint8_t)(sum.green / sum.pixels);
        *out++ = (uint8_t)(sum.blue / sum.pixels);
    }
    still->width = (uint32_t)width;
    still->height = (uint32_t)height;
}
