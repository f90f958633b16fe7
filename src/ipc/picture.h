/* Small copies of what a game drew: grey thumbnails to compare, and colour stills to show. */
#pragma once

#include <stdint.h>

#define THUMB_WIDTH 64
#define THUMB_HEIGHT 48
#define THUMB_CELLS 3072
/* One of a pixel's 255 levels is this much in a thumbnail. The scale is so fine that a single dot
 * in a large window still changes its cell. */
#define THUMB_LEVEL 72

#define STILL_WIDTH 480
#define STILL_HEIGHT 360
#define PICTURE_SIDE_MAX 16384

/* As OpenGL reads it: RGBA bytes, the bottom row first. */
struct picture {
    uint8_t *rgba;
    int width;
    int height;
};

/* Both have the top row first. */
struct thumb {
    int16_t cells[THUMB_CELLS];
};
struct still {
    uint32_t width; /* 0 if there is none */
    uint32_t height;
    uint8_t rgb[STILL_WIDTH * STILL_HEIGHT * 3];
};

void picture_to_thumb(const struct picture *picture, struct thumb *thumb);

/* Recordings store this, so it must stay as it is, and so must a thumbnail. */
uint32_t thumb_checksum(const struct thumb *thumb);

/* Keeps the picture's shape, and never enlarges it. */
void picture_to_still(const struct picture *picture, struct still *still);
