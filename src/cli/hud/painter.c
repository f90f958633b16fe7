/* The module that paints a panel. Light text on a dark ground with a grey edge can be read over any
 * picture, with or without a compositor. */
#include <math.h>
#include <pango/pangocairo.h>
#include <stdlib.h>

#include "cli/hud/panel.h"

/* These are in heights of the text. */
#define PADDING 0.45
#define GAP 0.3
#define GRAPH_WIDTH 16
#define GRAPH_HEIGHT 4
#define LABEL_HEIGHT 0.75

/* A frame this many times the usual one is marked. Switching to half speed must not count. */
#define SPIKE 2.5

struct colour {
    double red, green, blue, alpha;
};

static const struct colour ground = {0.06, 0.07, 0.09, 0.88};
static const struct colour edge = {0.55, 0.58, 0.62, 1};
static const struct colour figure_ink = {1, 1, 1, 1};
static const struct colour notice_ink = {1, 0.85, 0.35, 1};
static const struct colour label_ink = {0.78, 0.8, 0.84, 1};
static const struct colour bar_ink = {0.3, 0.72, 0.95, 1};
static const struct colour spike_ink = {1, 0.45, 0.3, 1};

static void use(cairo_t *cairo, struct colour colour)
{
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha);
}

/* Digits all get the same width, so that changing figures stand still. */
static PangoLayout *lay_out(const char *text, double height, PangoWeight weight)
{
    static PangoContext *context;
    if (!context) {
        context = pango_font_map_create_context(pango_cairo_font_map_new());
        cairo_font_options_t *options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        pango_cairo_context_set_font_options(context, options);
        cairo_font_options_destroy(options);
    }
    PangoAttrList *style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_family_new("sans-serif"));
    pango_attr_list_insert(style, pango_attr_size_new_absolute((int)(height * PANGO_SCALE)));
    pango_attr_list_insert(style, pango_attr_weight_new(weight));
    pango_attr_list_insert(style, pango_attr_font_features_new("tnum"));
    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_attributes(layout, style);
    pango_attr_list_unref(style);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

static PangoLayout *lay_out_notices(const struct panel *panel)
{
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < PANEL_NOTICES; i++) {
        if (*panel->notices[i])
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", panel->notices[i]);
    }
    return lay_out(text->str, panel->text_height, PANGO_WEIGHT_BOLD);
}

static PangoRectangle size_of(PangoLayout *layout)
{
    PangoRectangle size = {0};
    if (*pango_layout_get_text(layout))
        pango_layout_get_pixel_size(layout, &size.width, &size.height);
    return size;
}

static void write_text(cairo_t *cairo, PangoLayout *layout, struct colour ink, double x, double y)
{
    use(cairo, ink);
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout(cairo, layout);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns the first of 1, 2, 5, 10 and so on that is at least `ms`. */
static double round_up(double ms)
{
    double power = pow(10, floor(log10(ms)));
    return power * (ms <= power ? 1 : ms <= 2 * power ? 2 : ms <= 5 * power ? 5 : 10);
}

/* The scale leaves room above the usual frame, and cuts off a spike that would flatten the rest. */
static void draw_graph(cairo_t *cairo, const struct panel *panel, PangoRectangle box)
{
    double sorted[PANEL_COLUMNS] = {0};
    size_t count = 0;
    for (int i = 0; i < PANEL_COLUMNS; i++) {
        if (panel->columns_ms[i] > 0)
            sorted[count++] = panel->columns_ms[i];
    }
    qsort(sorted, count, sizeof(*sorted), compare);
    double usual_ms = count ? sorted[count / 2] : 10;
    double top_ms = round_up(CLAMP(sorted[count ? count - 1 : 0], 1.5 * usual_ms, 4 * usual_ms));
    for (int i = 0; i < PANEL_COLUMNS; i++) {
        double ms = panel->columns_ms[i];
        if (!(ms > 0))
            continue;
        int left = box.width * i / PANEL_COLUMNS;
        int right = box.width * (i + 1) / PANEL_COLUMNS;
        double height = ceil(box.height * fmin(ms / top_ms, 1));
        use(cairo, ms > SPIKE * usual_ms ? spike_ink : bar_ink);
        cairo_rectangle(cairo, box.x + left, box.y + box.height - height, right - left, height);
        cairo_fill(cairo);
    }
    use(cairo, edge);
    cairo_rectangle(cairo, box.x, box.y, box.width, 1);
    cairo_fill(cairo);
    g_autofree char *top = g_strdup_printf("%g ms", top_ms);
    g_autoptr(PangoLayout) label =
        lay_out(top, LABEL_HEIGHT * panel->text_height, PANGO_WEIGHT_NORMAL);
    use(cairo, ground);
    cairo_rectangle(cairo, box.x, box.y + 1, size_of(label).width + 2, size_of(label).height);
    cairo_fill(cairo);
    write_text(cairo, label, label_ink, box.x, box.y + 1);
}

static void draw_ground(cairo_t *cairo, const struct panel *panel,
                        const struct panel_picture *picture)
{
    cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
    use(cairo, ground);
    cairo_paint(cairo);
    use(cairo, edge);
    cairo_set_line_width(cairo, 2 * ceil(panel->text_height / 24.0));
    cairo_rectangle(cairo, 0, 0, picture->width, picture->height);
    cairo_stroke(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
}

__attribute__((visibility("default"))) panel_painter panel_paint;

bool panel_paint(const struct panel *panel, struct panel_picture *picture)
{
    int unit = panel->text_height;
    int padding = (int)(PADDING * unit);
    int gap = (int)(GAP * unit);
    g_autoptr(PangoLayout) figures = lay_out(panel->figures, unit, PANGO_WEIGHT_NORMAL);
    g_autoptr(PangoLayout) notices = lay_out_notices(panel);

    int width = MAX(size_of(figures).width, size_of(notices).width);
    /* Whole steps keep the edge from trembling as the figures change. */
    if (*panel->figures)
        width = (width + unit - 1) / unit * unit;
    PangoRectangle graph = {padding, padding + size_of(figures).height, 0, 0};
    if (panel->has_graph) {
        graph.y += gap;
        graph.width = width = MAX(width, GRAPH_WIDTH * unit);
        graph.height = GRAPH_HEIGHT * unit;
    }
    int notices_y = graph.y + graph.height + (*panel->figures && size_of(notices).height ? gap : 0);
    picture->width = width + 2 * padding;
    picture->height = notices_y + size_of(notices).height + padding;
    picture->pixels = g_renew(uint32_t, picture->pixels, (size_t)picture->width * picture->height);

    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)picture->pixels, CAIRO_FORMAT_ARGB32, picture->width, picture->height,
        picture->width * (int)sizeof(uint32_t));
    cairo_t *cairo = cairo_create(surface);
    draw_ground(cairo, panel, picture);
    write_text(cairo, figures, figure_ink, padding, padding);
    if (panel->has_graph)
        draw_graph(cairo, panel, graph);
    write_text(cairo, notices, notice_ink, padding, notices_y);
    bool fine = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return fine;
}
