/* Draws smooth 2D shapes and text with OpenGL 1.1. The origin is at the top left. */
#pragma once

#include <stdint.h>

#define CANVAS_WIDTH 960
#define CANVAS_HEIGHT 676

enum text_size {
    TEXT_SMALL,
    TEXT_MEDIUM,
    TEXT_LARGE,
    TEXT_SIZE_COUNT,
};

/* An OpenGL context must be current. */
void draw_init(void);

/* All drawing goes between these two calls. The canvas fills as much of the window as its shape
 * allows. */
void draw_begin(int window_width, int window_height, uint32_t background);
void draw_end(void);

void draw_color(uint32_t rgb, double alpha);
void draw_box(double x, double y, double width, double height);
/* A line has round ends. */
void draw_line(double x0, double y0, double x1, double y1, double width);
void draw_dot(double x, double y, double diameter);
/* `y` is the baseline. `anchor` is 0 to start at x, 0.5 to centre on it and 1 to end there. */
void draw_text(double x, double y, enum text_size size, double anchor, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
