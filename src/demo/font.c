#include "demo/font.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define CAP_HEIGHT 14.0
#define SPACING 3.6
#define SPACE_WIDTH 3.0
#define ARC_STEPS 16

/* Strokes are separated by ';'. In one, "x y" is a point and "(x y rx ry from to)" is part of an
 * ellipse, in degrees. The baseline is at 0, small letters reach 10 and capitals 14. */
static const char *const glyphs[128] = {
    ['a'] = "(4 5 4 5 0 360); 8 10 8 0",
    ['b'] = "0 14.5 0 0; (4 5 4 5 0 360)",
    ['c'] = "(4.3 5 4.3 5 48 312)",
    ['d'] = "(4 5 4 5 0 360); 8 14.5 8 0",
    ['e'] = "0 5.2 8.2 5.2 (4.1 5 4.1 5 2 320)",
    ['f'] = "2 0 (5 11.5 3 3 180 80); 0 10 5 10",
    ['g'] = "(4 5.2 4 4.8 0 360); 8 10 (4 -0.5 4 3.7 0 -145)",
    ['h'] = "0 14.5 0 0; (3.7 6 3.7 4 180 0) 7.4 0",
    ['i'] = "0 10 0 0; 0 14 0 14.3",
    ['j'] = "2 10 (0 -2 2 2 0 -90); 2 14 2 14.3",
    ['k'] = "0 14.5 0 0; 6.5 10 0 4; 2.4 6 7 0",
    ['l'] = "0 14.5 0 0",
    ['m'] = "0 10 0 0; (3 6.5 3 3.5 180 0) 6 0; (9 6.5 3 3.5 180 0) 12 0",
    ['n'] = "0 10 0 0; (3.7 6 3.7 4 180 0) 7.4 0",
    ['o'] = "(4.3 5 4.3 5 0 360)",
    ['p'] = "0 10 0 -4; (4 5 4 5 0 360)",
    ['q'] = "(4 5 4 5 0 360); 8 10 8 -4",
    ['r'] = "0 10 0 0; (4 5.5 4 4.5 180 80)",
    ['s'] = "(3.3 7.5 3.1 2.5 30 260) (3.3 2.5 3.3 2.5 80 -155)",
    ['t'] = "2 13 (4.5 2.5 2.5 2.5 180 285); 0 10 5 10",
    ['u'] = "0 10 (3.7 4 3.7 4 180 360); 7.4 10 7.4 0",
    ['v'] = "0 10 4 0 8 10",
    ['w'] = "0 10 3 0 6 9.5 9 0 12 10",
    ['x'] = "0 10 7 0; 7 10 0 0",
    ['y'] = "0 10 4 0; 8 10 2.6 -3.4 0.8 -4",
    ['z'] = "0 10 7 10 0 0 7 0",
    ['A'] = "0 0 5.5 14 11 0; 1.8 4.5 9.2 4.5",
    ['D'] = "0 0 0 14 (3.5 7 6.5 7 90 -90) 0 0",
    ['E'] = "7.5 0 0 0 0 14 7.5 14; 0 7.3 6.5 7.3",
    ['F'] = "0 0 0 14 7.5 14; 0 7.3 6.5 7.3",
    ['I'] = "0 0 0 14",
    ['P'] = "0 0 0 14 (4 10 4.2 4 90 -90) 0 6",
    ['R'] = "0 0 0 14 (4 10.2 4.2 3.8 90 -90) 0 6.4; 4.2 6.4 8.6 0",
    ['S'] = "(4.4 10.5 4.1 3.5 30 260) (4.4 3.5 4.4 3.5 80 -155)",
    ['T'] = "0 14 10 14; 5 14 5 0",
    ['0'] = "(4 7 4 7 0 360)",
    ['1'] = "1 11 4.5 14 4.5 0; 8 0",
    ['2'] = "(4 10.2 3.8 3.8 160 -35) 0 0 8 0",
    ['3'] = "(3.8 10.7 3.6 3.3 150 -95) (3.9 3.7 4.1 3.7 95 -150)",
    ['4'] = "6.2 0 6.2 14 0 4 8 4",
    ['5'] = "7.3 14 1.4 14 (3.6 4.4 4.4 4.4 132 -142)",
    ['6'] = "(4 4.2 4 4.2 0 360); (5.5 5 5.5 9 180 78)",
    ['7'] = "0 14 8 14 2.6 0",
    ['8'] = "(4 10.7 3.4 3.3 0 360); (4 3.7 4 3.7 0 360)",
    ['9'] = "(4 9.8 4 4.2 0 360); (2.5 9 5.5 9 0 -102)",
    ['.'] = "0 0 0 0.4",
    [','] = "1 0.6 0 -2.4",
    [':'] = "0 0 0 0.4; 0 9 0 9.4",
    ['-'] = "0 5.5 4.5 5.5",
    ['_'] = "0 -2 7 -2",
    ['+'] = "0 6 8 6; 4 2 4 10",
    ['='] = "0 4 8 4; 0 8 8 8",
    ['*'] = "3 4 3 11; 0 5.7 6 9.3; 0 9.3 6 5.7",
    ['/'] = "0 -1.5 5 14.5",
    ['%'] = "(2.4 11 2.4 3 0 360); (9.6 3 2.4 3 0 360); 2 0 10 14",
    ['@'] = "(6 5.5 2.6 3 0 360); 8.6 8.5 8.6 3 10.5 2.5 (6 5.5 6 7 0 295)",
};

struct pen {
    uint8_t *cell;
    int stride;
    double scale;
    double radius;
    bool down;
    double x, y; /* in pixels */
    double width;
};

static void ink_segment(const struct pen *pen, double to_x, double to_y)
{
    double dx = to_x - pen->x;
    double dy = to_y - pen->y;
    int top = (int)fmax(fmin(pen->y, to_y) - pen->radius - 1, 0);
    int bottom = (int)fmin(fmax(pen->y, to_y) + pen->radius + 1, FONT_CELL - 1);
    int left = (int)fmax(fmin(pen->x, to_x) - pen->radius - 1, 0);
    int right = (int)fmin(fmax(pen->x, to_x) + pen->radius + 1, FONT_CELL - 1);
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            double px = column + 0.5 - pen->x;
            double py = row + 0.5 - pen->y;
            double along = fmin(fmax((px * dx + py * dy) / (dx * dx + dy * dy + 1e-9), 0), 1);
            double cover = fmin(pen->radius + 0.5 - hypot(px - along * dx, py - along * dy), 1);
            uint8_t *pixel = &pen->cell[row * pen->stride + column];
            *pixel = (uint8_t)fmax(*pixel, 255 * cover);
        }
    }
}

static void pen_to(struct pen *pen, double x, double y)
{
    double to_x = FONT_LEFT + 0.5 + x * pen->scale;
    double to_y = FONT_BASELINE - 0.5 - y * pen->scale;
    if (pen->down)
        ink_segment(pen, to_x, to_y);
    pen->down = true;
    pen->x = to_x;
    pen->y = to_y;
    pen->width = fmax(pen->width, x);
}

static const char *read_numbers(const char *text, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        text = end;
    }
    return text;
}

int font_render(char c, double height, double weight, uint8_t *cell, int stride)
{
    struct pen pen = {.stride = stride, .scale = height / CAP_HEIGHT, .radius = weight / 2};
    pen.cell = cell;
    const char *path = glyphs[c & 127];
    if (!path)
        pen.width = SPACE_WIDTH;
    while (path && *path) {
        double n[6];
        if (*path == '(') {
            path = read_numbers(path + 1, n, 6) + 1;
            for (int i = 0; i <= ARC_STEPS; i++) {
                double angle = (n[4] + (n[5] - n[4]) * i / ARC_STEPS) * M_PI / 180;
                pen_to(&pen, n[0] + n[2] * cos(angle), n[1] + n[3] * sin(angle));
            }
        } else if (*path == ';' || *path == ' ') {
            pen.down = pen.down && *path == ' ';
            path++;
        } else {
            path = read_numbers(path, n, 2);
            pen_to(&pen, n[0], n[1]);
        }
    }
    return (int)lround((pen.width + SPACING) * pen.scale);
}
