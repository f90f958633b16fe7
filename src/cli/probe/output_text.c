#include <string.h>

#include "cli/probe/physics_words.h"
#include "cli/probe/words.h"
#include "cli/util/utf8.h"

#define COLUMNS 80

static void put_paragraph(FILE *out, const char *text)
{
    while (strlen(text) > COLUMNS) {
        const char *blank = memrchr(text, ' ', COLUMNS + 1);
        if (!blank)
            break;
        fprintf(out, "%.*s\n", (int)(blank - text), text);
        text = blank + 1;
    }
    fprintf(out, "%s\n", text);
}

static void put_rates(const struct result *result, FILE *out)
{
    const struct findings *findings = &result->findings;
    fprintf(out, "\n   FPS  speed, against %s FPS\n",
            words_fps(limit_reference_fps(findings->limit)));
    for (int i = 0; i < findings->rate_count; i++) {
        const struct rate *rate = &findings->rates[i];
        const char *remark = words_remark(result, rate);
        fprintf(out, "%6s  %s%s%s\n", words_fps(rate->fps), words_speed(result, rate),
                *remark ? "  " : "", remark);
    }
}

static void put_physics(const struct findings *findings, FILE *out)
{
    const struct physics *physics = &findings->physics;
    fprintf(out, "\nPhysics: %s\n", physics_words_title(physics));
    put_paragraph(out, physics_words(findings));
    fputs("\n   FPS  with the input\n", out);
    for (int i = 0; i < physics->rate_count; i++)
        fprintf(out, "%6s  %s\n", words_fps(physics->rates[i].fps), physics_words_at(findings, i));
}

void output_text(const struct result *result, FILE *out)
{
    struct words words = words_for(result);
    fprintf(out, "%s: %s\n", utf8_clean(result->name), verdict_name(result->findings.verdict));
    put_paragraph(out, words.reason);
    fprintf(out, "\nOwn limit: %s\n", words.limit);
    if (result->findings.verdict != VERDICT_INCONCLUSIVE)
        put_rates(result, out);
    for (const char *const *note = words.notes; *note; note++) {
        putc('\n', out);
        put_paragraph(out, *note);
    }
    if (result->findings.physics.was_tried)
        put_physics(&result->findings, out);
    if (words.suggest)
        fprintf(out, "\nLaunch line: %s\n", words.suggest);
}
