/* The parts of a self-contained HTML page. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "ipc/picture.h"

/* Creates the file and calls `put` to fill it. On a failure, prints why and returns false. */
bool html_write(const char *path, void (*put)(const void *data, FILE *out), const void *data);

/* These write what comes before and after a page's content. `page_css` follows common.css. */
void html_begin(FILE *out, const char *title, const char *page_css);
void html_end(FILE *out);

/* Writes any bytes so that they stay text, in an element or in an attribute's value. */
void html_text(FILE *out, const char *text);

/* Writes an <img> with the picture embedded in it. */
void html_image(FILE *out, const struct still *still, const char *alt);
