#include "core/fast.h"

#include "core/picture.h"

#include <string.h>

#include "core/units.h"

struct colour {
    uint32_t red;
    uint32_t green;
    uint32_t blue;
    uint32_t pixels;
};

/* The sum over one cell of a grid. A cell has a pixel even if the picture is smaller than that. */
static struct colour sum_cell(const struct picture *picture, int column, int columns, int row,
                              int rows)
{
    int left = column * picture->width / columns;
    int right = (int)max64((column + 1) * picture->width / columns, left + 1);
    int top = row * picture->height / rows;
    int bottom = (int)max64((row + 1) * picture->height / rows, top + 1);
    struct colour sum = {.pixels = (uint32_t)((right - left) * (bottom - top))};
    for (int y = top; y < bottom; y++) {
        const uint8_t *line =
            picture->rgba + (size_t)(picture->height - 1 - y) * (size_t)picture->width * 4;
        /* Two channels to an addition. A row of a cell is too short to overflow 16 bits. */
        uint32_t red_blue = 0;
        uint32_t green = 0;
        for (size_t x = (size_t)left; x < (size_t)right; x++) {
            uint32_t pixel;
            memcpy(&pixel, line + 4 * x, sizeof(pixel));
            red_blue += pixel & 0xff00ff;
            green += pixel & 0xff00;
        }
        sum.red += red_blue & 0xffff;
        sum.green += green >> 8;
        sum.blue += red_blue >> 16;
    }
    return sum;
}

void picture_to_thumb(const struct picture *picture, struct thumb *thumb)
{
    for (int i = 0; i < THUMB_CELLS; i++) {
        struct colour sum =
            sum_cell(picture, i % THUMB_WIDTH, THUMB_WIDTH, i / THUMB_WIDTH, THUMB_HEIGHT);
        uint32_t weighted = 3 * sum.red + 4 * sum.green + 2 * sum.blue;
        thumb->cells[i] = (int16_t)(weighted * (THUMB_LEVEL / 9) / sum.pixels);
    }
}

void picture_to_still(const struct picture *picture, struct still *still)
{
    int width = (int)clamp64(STILL_HEIGHT * picture->width / picture->height, 1, STILL_WIDTH);
    int height = (int)clamp64(STILL_WIDTH * picture->height / picture->width, 1, STILL_HEIGHT);
    uint8_t *out = still->rgb;
    for (int i = 0; i < width * height; i++) {
        struct colour sum = sum_cell(picture, i % width, width, i / width, height);
        *out++ = (uint8_t)(sum.red / sum.pixels);
        *out++ = (uint8_t)(sum.green / sum.pixels);
        *out++ = (uint8_t)(sum.blue / sum.pixels);
    }
    still->width = (uint32_t)width;
    still->height = (uint32_t)height;
}
