#include "cli/util/html.h"

#include <glib.h>
#include <png.h>
#include <stdlib.h>

#include "cli/pages/embedded.h"
#include "cli/util/say.h"
#include "cli/util/utf8.h"
#include "config.h"

bool html_write(const char *path, void (*put)(const void *data, FILE *out), const void *data)
{
    FILE *out = fopen(path, "we");
    if (out) {
        put(data, out);
        bool failed = ferror(out);
        if (fclose(out) == 0 && !failed)
            return true;
    }
    say("cannot write the page %s: %m", path);
    return false;
}

void html_begin(FILE *out, const char *title, const char *page_css)
{
    fputs(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n<title>",
        out);
    html_text(out, title);
    fprintf(out, "</title>\n<style>\n%s%s</style>\n<body>\n", EMBEDDED_COMMON_CSS, page_css);
}

void html_end(FILE *out)
{
    fputs("<footer>Made by tickwarp " TICKWARP_VERSION ".</footer>\n</body>\n</html>\n", out);
}

void html_text(FILE *out, const char *text)
{
    char *clean = utf8_clean(text);
    for (const char *at = clean; *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&' || *at == '"' || *at == '\'')
            fprintf(out, "&#%d;", *at);
        else
            putc(*at, out);
    }
    free(clean);
}

void html_image(FILE *out, const struct still *still, const char *alt)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = still->width,
                       .height = still->height,
                       .format = PNG_FORMAT_RGB};
    if (!still->width || still->width > STILL_WIDTH || still->height > STILL_HEIGHT)
        return;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *png = malloc(size);
    if (png && png_image_write_to_memory(&image, png, &size, 0, still->rgb, 0, NULL)) {
        fputs("<img alt=\"", out);
        html_text(out, alt);
        char *base64 = g_base64_encode(png, size);
        fprintf(out, "\" src=\"data:image/png;base64,%s\">", base64);
        g_free(base64);
    }
    free(png);
}
