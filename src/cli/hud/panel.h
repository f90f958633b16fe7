/* What is shown over the game, and the interface of the module that paints it.
 *
 * Pango and cairo bring some thirty libraries with them. They are in a module of their own, so that
 * the command loads them only when it has something to show. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PAINTER_FILE "libtickwarp-hud.so"
#define PAINTER_FUNCTION "panel_paint"

#define PANEL_NOTICES 5
#define PANEL_TEXT_MAX 96
#define PANEL_COLUMNS 120

struct panel {
    char figures[PANEL_TEXT_MAX];                /* or empty */
    char notices[PANEL_NOTICES][PANEL_TEXT_MAX]; /* Any of them may be empty. */
    bool has_graph;
    double columns_ms[PANEL_COLUMNS]; /* The oldest is first. One without a frame is NAN. */
    int text_height;                  /* in pixels; all other sizes follow from it */
};

/* The pixels are premultiplied ARGB, in rows with no gap between them. */
struct panel_picture {
    uint32_t *pixels;
    int width;
    int height;
};

/* Reallocates the picture's pixels. Returns false if it could not paint. */
typedef bool panel_painter(const struct panel *panel, struct panel_picture *picture);
