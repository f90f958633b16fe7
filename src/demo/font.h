/* A small stroke font, so that the demo needs no font files. */
#pragma once

#include <stdint.h>

#define FONT_CELL 32
/* A glyph's origin lies here in its cell. */
#define FONT_LEFT 3
#define FONT_BASELINE 23

/* Draws a character's coverage into a zeroed cell whose rows are `stride` apart, with capitals
 * `height` pixels tall (20 at most). Returns how far to advance. */
int font_render(char c, double height, double weight, uint8_t *cell, int stride);
