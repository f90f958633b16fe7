/* The parts of a self-contained HTML page. */
#ifndef TICKWARP_CLI_UTIL_HTML_H
#define TICKWARP_CLI_UTIL_HTML_H

#include <stdbool.h>
#include <stdio.h>

#include "ipc/picture.h"

/* Has `put` write the file. Returns false, having said why, if that failed. */
bool html_write(const char *path, void (*put)(const void *data, FILE *out), const void *data);

/* Everything up to the content, with the style; and everything after it. */
void html_begin(FILE *out, const char *title, const char *more_style);
void html_end(FILE *out);

/* Any bytes, as text or as an attribute's value. */
void html_text(FILE *out, const char *text);

/* An <img> that holds the picture. */
void html_image(FILE *out, const struct still *still, const char *alt);

#endif
