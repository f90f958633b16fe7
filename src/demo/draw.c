#include "demo/draw.h"

#include <GL/gl.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "demo/font.h"

/* Everything is drawn from one texture of equal cells. It holds 128 characters in each size, and
 * then a disc of each diameter. */
#define COLUMNS 32
#define CHARACTERS 128
#define FIRST_DISC (TEXT_SIZE_COUNT * CHARACTERS)
#define DISC_MAX (FONT_CELL - 4)
#define ATLAS_WIDTH 1024
#define ATLAS_HEIGHT 512
#define HALF_CELL (FONT_CELL / 2.0)

static uint8_t atlas[ATLAS_HEIGHT][ATLAS_WIDTH];
static int advances[TEXT_SIZE_COUNT][CHARACTERS];

static int cell_left(int cell)
{
    return cell % COLUMNS * FONT_CELL;
}

static int cell_top(int cell)
{
    return cell / COLUMNS * FONT_CELL;
}

static void render_disc(int diameter)
{
    int cell = FIRST_DISC + diameter;
    for (int y = 0; y < FONT_CELL; y++) {
        for (int x = 0; x < FONT_CELL; x++) {
            double cover = diameter / 2.0 + 0.5 - hypot(x + 0.5 - HALF_CELL, y + 0.5 - HALF_CELL);
            atlas[cell_top(cell) + y][cell_left(cell) + x] =
                (uint8_t)(255 * fmin(fmax(cover, 0), 1));
        }
    }
}

void draw_init(void)
{
    static const double heights[TEXT_SIZE_COUNT] = {9.8, 12.6, 18.2};
    static const double weights[TEXT_SIZE_COUNT] = {1.25, 1.8, 2.4};
    for (int cell = 0; cell < FIRST_DISC; cell++) {
        int size = cell / CHARACTERS;
        advances[size][cell % CHARACTERS] =
            font_render((char)(cell % CHARACTERS), heights[size], weights[size],
                        &atlas[cell_top(cell)][cell_left(cell)], ATLAS_WIDTH);
    }
    for (int diameter = 1; diameter <= DISC_MAX; diameter++)
        render_disc(diameter);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA, ATLAS_WIDTH, ATLAS_HEIGHT, 0, GL_ALPHA,
                 GL_UNSIGNED_BYTE, atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, CANVAS_WIDTH, CANVAS_HEIGHT, 0, -1, 1);
}

static float channel(uint32_t rgb, int shift)
{
    return (float)(rgb >> shift & 255) / 255;
}

void draw_begin(int window_width, int window_height, uint32_t background)
{
    double scale = fmin((double)window_width / CANVAS_WIDTH, (double)window_height / CANVAS_HEIGHT);
    int width = (int)(CANVAS_WIDTH * scale);
    int height = (int)(CANVAS_HEIGHT * scale);
    glViewport((window_width - width) / 2, (window_height - height) / 2, width, height);
    glClearColor(channel(background, 16), channel(background, 8), channel(background, 0), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_QUADS);
}

void draw_end(void)
{
    glEnd();
}

void draw_color(uint32_t rgb, double alpha)
{
    glColor4f(channel(rgb, 16), channel(rgb, 8), channel(rgb, 0), (float)alpha);
}

static void corner(int cell, double u, double v, double x, double y)
{
    glTexCoord2d((cell_left(cell) + u) / ATLAS_WIDTH, (cell_top(cell) + v) / ATLAS_HEIGHT);
    glVertex2d(x, y);
}

void draw_box(double x, double y, double width, double height)
{
    int solid = FIRST_DISC + DISC_MAX;
    corner(solid, HALF_CELL, HALF_CELL, x, y);
    corner(solid, HALF_CELL, HALF_CELL, x + width, y);
    corner(solid, HALF_CELL, HALF_CELL, x + width, y + height);
    corner(solid, HALF_CELL, HALF_CELL, x, y + height);
}

/* A line is a disc cut in two, with its middle column stretched between the halves. */
void draw_line(double x0, double y0, double x1, double y1, double width)
{
    int cell = FIRST_DISC + (int)fmin(fmax(width, 1), DISC_MAX);
    double r = width / 2 + 1;
    double angle = atan2(y1 - y0, x1 - x0);
    double dx = r * cos(angle);
    double dy = r * sin(angle);
    const double cuts[4][3] = {
        {HALF_CELL - r, x0 - dx, y0 - dy},
        {HALF_CELL, x0, y0},
        {HALF_CELL, x1, y1},
        {HALF_CELL + r, x1 + dx, y1 + dy},
    };
    for (int i = 0; i < 3; i++) {
        const double *from = cuts[i];
        const double *to = cuts[i + 1];
        corner(cell, from[0], HALF_CELL - r, from[1] + dy, from[2] - dx);
        corner(cell, to[0], HALF_CELL - r, to[1] + dy, to[2] - dx);
        corner(cell, to[0], HALF_CELL + r, to[1] - dy, to[2] + dx);
        corner(cell, from[0], HALF_CELL + r, from[1] - dy, from[2] + dx);
    }
}

void draw_dot(double x, double y, double diameter)
{
    draw_line(x, y, x, y, diameter);
}

void draw_text(double x, double y, enum text_size size, double anchor, const char *format, ...)
{
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    for (const char *c = text; *c; c++)
        x -= anchor * advances[size][*c & 127];
    double left = round(x) - FONT_LEFT;
    double top = round(y) - FONT_BASELINE;
    for (const char *c = text; *c; c++) {
        int cell = (int)size * CHARACTERS + (*c & 127);
        int advance = advances[size][*c & 127];
        double width = FONT_LEFT + advance + 1;
        corner(cell, 0, 0, left, top);
        corner(cell, width, 0, left + width, top);
        corner(cell, width, FONT_CELL, left + width, top + FONT_CELL);
        corner(cell, 0, FONT_CELL, left, top + FONT_CELL);
        left += advance;
    }
}
