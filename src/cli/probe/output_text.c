#include <string.h>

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
    if (words.suggest)
        fprintf(out, "\nLaunch line: %s\n", words.suggest);
}
