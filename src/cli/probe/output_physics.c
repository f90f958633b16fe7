/* The part of the probe's page that is about physics. It is there only if a script was played. */
#include "cli/pages/embedded.h"
#include "cli/probe/physics_words.h"
#include "cli/probe/words.h"
#include "cli/util/html.h"
#include "cli/util/say.h"

static void put_clip(FILE *out, const struct clip *clip)
{
    const char *fps = words_fps(clip->fps);
    fprintf(out, "<figure><figcaption>%s FPS</figcaption><div class=\"stills\">\n", fps);
    for (int i = 0; i < clip->count; i++) {
        html_image(out, &clip->stills[i],
                   format("%s FPS, at %.2f s", fps, clip->from_s + i * CLIP_STEP_S));
        putc('\n', out);
    }
    fputs("</div></figure>\n", out);
}

static void put_clips(const struct result *result, FILE *out)
{
    fprintf(out,
            "<p class=\"dim\">These are the runs around the moment when they part. Drag the slider "
            "to stop the loop, and point at a picture to lay a ruler over all of them.</p>\n"
            "<div id=\"clips\" data-from=\"%.3f\" data-step=\"%.3f\">\n",
            result->clips[0].from_s, CLIP_STEP_S);
    for (int i = 0; i < result->clip_count; i++)
        put_clip(out, &result->clips[i]);
    fprintf(out,
            "</div>\n<div id=\"player\"><button type=\"button\">Pause</button>"
            "<input type=\"range\" value=\"0\" aria-label=\"Moment\"><output></output></div>\n"
            "<script>\n%s</script>\n",
            EMBEDDED_PROBE_JS);
}

void output_physics_html(const struct result *result, FILE *out)
{
    static const char *const classes[] = {"dim", "good", "bad"};
    const struct findings *findings = &result->findings;
    const struct physics *physics = &findings->physics;
    if (!physics->was_tried)
        return;
    fprintf(out, "<h2>Physics: <span class=\"%s\">%s</span></h2>\n<p>%s</p>\n",
            classes[physics_outcome(physics)], physics_words_title(physics),
            physics_words(findings));
    if (result->clip_count)
        put_clips(result, out);
    fputs("<table class=\"figures physics\">\n<tr><th>FPS</th><th>With the input</th></tr>\n", out);
    for (int i = 0; i < physics->rate_count; i++)
        fprintf(out, "<tr><td>%s</td><td class=\"%s\">%s</td></tr>\n",
                words_fps(physics->rates[i].fps), classes[physics->rates[i].outcome],
                physics_words_at(findings, i));
    fputs("</table>\n", out);
}
