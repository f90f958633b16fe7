#include "cli/util/html.h"

#include <png.h>
#include <stdlib.h>

#include "cli/util/say.h"
#include "cli/util/utf8.h"
#include "config.h"

static const char style[] =
    ":root{color-scheme:light dark;--page:#fff;--panel:#f2f4f8;--ink:#171c26;--dim:#566178;"
    "--rule:#d5dae4;--good:#0b7a53;--bad:#b8480a;--mark:#1f66c9}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#10141c;--panel:#1a2130;--ink:#f0f4fa;"
    "--dim:#98a5bd;--rule:#2b3446;--good:#4fd6a4;--bad:#ffa24d;--mark:#5cb3ff}}\n"
    "body{background:var(--page);color:var(--ink);font:16px/1.5 system-ui,sans-serif;"
    "max-width:68rem;margin:0 auto;padding:1.5rem}\n"
    "h1{font-size:2rem;line-height:1.2;margin:0 0 .6rem}h2{font-size:1.15rem;margin:1.8rem 0 "
    ".4rem}\n"
    "p{margin:.45rem 0;max-width:50rem}h1,p{overflow-wrap:anywhere}\n"
    ".dim,th,footer{color:var(--dim);font-weight:400}.good{color:var(--good)}.bad{color:var(--bad)}"
    "\n"
    "code{background:var(--panel);padding:.2rem .5rem;border-radius:.3rem}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums}"
    "td,th{padding:.25rem .6rem;text-align:left}\n"
    ".figures td{border-top:1px solid var(--rule)}\n"
    ".beside{display:flex;flex-wrap:wrap;gap:1rem 2rem;align-items:center}"
    ".beside svg{flex:1 1 24rem;max-width:40rem}\n"
    "svg text{fill:var(--dim);font-size:13px}\n"
    ".strips{width:100%;table-layout:fixed}.strips td,.strips th{padding:2px}"
    ".strips th:first-child{width:6rem}img{display:block;width:100%;border-radius:3px}\n"
    "footer{margin-top:2rem;font-size:.85rem}\n";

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

void html_begin(FILE *out, const char *title, const char *more_style)
{
    fputs(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n<title>",
        out);
    html_text(out, title);
    fprintf(out, "</title>\n<style>\n%s%s</style>\n<body>\n", style, more_style);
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

static void put_base64(FILE *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            putc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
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
        fputs("\" src=\"data:image/png;base64,", out);
        put_base64(out, png, size);
        fputs("\">", out);
    }
    free(png);
}
