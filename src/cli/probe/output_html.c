#include <math.h>

#include "cli/pages/embedded.h"
#include "cli/probe/words.h"
#include "cli/util/html.h"
#include "cli/util/say.h"

#define PLOT_LEFT 56.0
#define PLOT_RIGHT 620.0
#define PLOT_TOP 14.0
#define PLOT_BOTTOM 240.0

/* Both axes are logarithmic, so that either kind of game is a straight line. */
struct plot {
    double reference_fps;
    double low_fps;
    double high_fps;
    double low_speed;
    double high_speed;
};

static double plot_x(const struct plot *plot, double fps)
{
    return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * log(fps / plot->low_fps) /
                           log(plot->high_fps / plot->low_fps);
}

static double plot_y(const struct plot *plot, double speed)
{
    return PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * log(fmax(speed / plot->low_speed, 1)) /
                             log(plot->high_speed / plot->low_speed);
}

static struct plot plot_for(const struct findings *findings)
{
    double reference = limit_reference_fps(findings->limit);
    struct plot plot = {.reference_fps = reference};
    plot.low_fps = fmin(findings->rates[0].fps, reference) / 1.15;
    plot.high_fps = fmax(findings->rates[findings->rate_count - 1].fps, reference) * 1.15;
    plot.low_speed = plot.low_fps / reference;
    plot.high_speed = plot.high_fps / reference;
    for (int i = 0; i < findings->rate_count; i++) {
        if (findings->rates[i].speed > 0)
            plot.low_speed = fmin(plot.low_speed, findings->rates[i].speed / 1.15);
        plot.high_speed = fmax(plot.high_speed, findings->rates[i].speed * 1.15);
    }
    return plot;
}

static void put_line(FILE *out, double x1, double y1, double x2, double y2, const char *class)
{
    fprintf(out, "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" class=\"%s\"/>\n", x1, y1,
            x2, y2, class);
}

static void put_label(FILE *out, double x, double y, const char *anchor, const char *text)
{
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, text);
}

static void put_axes(FILE *out, const struct plot *plot, const struct findings *findings)
{
    for (int power = (int)ceil(log2(plot->low_speed)); exp2(power) <= plot->high_speed; power++) {
        double y = plot_y(plot, exp2(power));
        put_line(out, PLOT_LEFT, y, PLOT_RIGHT, y, "grid");
        put_label(out, PLOT_LEFT - 8, y + 4, "end", format("x%.3g", exp2(power)));
    }
    for (int i = 0; i < findings->rate_count; i++) {
        double x = plot_x(plot, findings->rates[i].fps);
        put_line(out, x, PLOT_TOP, x, PLOT_BOTTOM, "grid");
        put_label(out, x, PLOT_BOTTOM + 18, "middle", words_fps(findings->rates[i].fps));
    }
    put_label(out, (PLOT_LEFT + PLOT_RIGHT) / 2, PLOT_BOTTOM + 38, "middle", "frames a second");

    double locked_y = plot_y(plot, plot->high_fps / plot->reference_fps);
    put_line(out, PLOT_LEFT, plot_y(plot, plot->low_fps / plot->reference_fps), PLOT_RIGHT,
             locked_y, "frame-locked");
    put_line(out, PLOT_LEFT, plot_y(plot, 1), PLOT_RIGHT, plot_y(plot, 1), "time-based");
}

static void put_plot(FILE *out, const struct result *result)
{
    const struct findings *findings = &result->findings;
    struct plot plot = plot_for(findings);
    fputs("<svg viewBox=\"0 0 630 284\" role=\"img\" aria-label=\"Speed against frame rate\">\n",
          out);
    put_axes(out, &plot, findings);
    const struct rate *last = NULL;
    for (const struct rate *rate = findings->rates; rate < findings->rates + findings->rate_count;
         rate++) {
        if (isnan(rate->speed))
            continue;
        double x = plot_x(&plot, rate->fps);
        double y = plot_y(&plot, rate->speed);
        if (last)
            put_line(out, plot_x(&plot, last->fps), plot_y(&plot, last->speed), x, y, "measured");
        fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"5\" class=\"measurement\"/>\n", x, y);
        last = rate;
    }
    fputs("</svg>\n", out);
}

static void put_speeds(FILE *out, const struct result *result)
{
    const struct findings *findings = &result->findings;
    fprintf(
        out,
        "<h2>Speed against frame rate</h2>\n<p class=\"dim\">Relative to its speed at %s FPS. The "
        "dashed lines are where a <span class=\"good\">time-based</span> and a <span "
        "class=\"bad\">frame-locked</span> game would be.</p>\n<div class=\"beside\">\n",
        words_fps(limit_reference_fps(findings->limit)));
    put_plot(out, result);
    fputs("<table class=\"figures\">\n<tr><th>FPS</th><th>Speed</th><th></th></tr>\n", out);
    for (int i = 0; i < findings->rate_count; i++) {
        const struct rate *rate = &findings->rates[i];
        fprintf(out, "<tr><td>%s</td><td>%s</td><td class=\"bad\">%s</td></tr>\n",
                words_fps(rate->fps), words_speed(result, rate), words_remark(result, rate));
    }
    fputs("</table>\n</div>\n", out);
}

static void put_strips(FILE *out, const struct result *result)
{
    bool has_rates = !isnan(result->strips[0].fps);
    fputs(has_rates ? "<h2>The same moments at each rate</h2>\n<p class=\"dim\">Each column is one "
                      "moment on the game's clock. If the frame rate made no difference, the "
                      "pictures in a column would be alike.</p>\n"
                    : "<h2>The scene</h2>\n",
          out);
    fputs("<table class=\"strips\">\n", out);
    for (int i = 0; has_rates && i < STRIP_STILLS; i++)
        fprintf(out, "%s<th>%.1f s</th>%s", i == 0 ? "<tr><th></th>" : "",
                result->findings.scene_from_s + i * result->still_s,
                i == STRIP_STILLS - 1 ? "</tr>\n" : "");
    for (const struct strip *strip = result->strips; strip < result->strips + result->strip_count;
         strip++) {
        const char *name = has_rates ? format("%s FPS", words_fps(strip->fps)) : "The scene";
        fprintf(out, has_rates ? "<tr><th>%s</th>" : "<tr>", name);
        for (int i = 0; i < STRIP_STILLS; i++) {
            fputs("<td>", out);
            html_image(out, &strip->stills[i], format("%s, picture %d", name, i + 1));
            fputs("</td>", out);
        }
        fputs("</tr>\n", out);
    }
    fputs("</table>\n", out);
}

static void put_paragraph(FILE *out, const char *attributes, const char *text)
{
    fprintf(out, "<p%s>", attributes);
    html_text(out, text);
    fputs("</p>\n", out);
}

void output_html(const struct result *result, FILE *out)
{
    static const char *const classes[VERDICT_COUNT] = {"dim", "bad", "good", "bad"};
    enum verdict verdict = result->findings.verdict;
    struct words words = words_for(result);
    html_begin(out, format("%s: %s", result->name, verdict_name(verdict)), EMBEDDED_PROBE_CSS);
    fputs("<h1>", out);
    html_text(out, result->name);
    fprintf(out, ": <span class=\"%s\">%s</span></h1>\n", classes[verdict], verdict_name(verdict));
    put_paragraph(out, "", words.reason);
    put_paragraph(out, "", format("The game's own limit: %s.", words.limit));
    for (const char *const *note = words.notes; *note; note++)
        put_paragraph(out, note[1] ? "" : " class=\"dim\"", *note);
    if (words.suggest)
        fprintf(out, "<p>Launch line: <code>%s</code></p>\n", words.suggest);
    output_physics_html(result, out);
    if (verdict != VERDICT_INCONCLUSIVE)
        put_speeds(out, result);
    if (result->strip_count)
        put_strips(out, result);
    fputs("<h2>How this was measured</h2>\n", out);
    put_paragraph(
        out, " class=\"dim\"",
        format("tickwarp probe ran %s on a virtual clock, which advances by a chosen step "
               "with each frame, and compared the pictures that it drew. The speed of the "
               "machine plays no part.",
               result->command ? result->command : result->name));
    html_end(out);
}
