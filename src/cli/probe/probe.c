#include <math.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/probe/live.h"
#include "cli/probe/outputs.h"
#include "cli/probe/progress.h"
#include "cli/probe/study.h"
#include "cli/probe/words.h"
#include "cli/profile/save.h"
#include "cli/util/html.h"
#include "cli/util/say.h"

static void put_page(const void *result, FILE *out)
{
    output_html(result, out);
}

static bool save(const struct result *result)
{
    const struct findings *findings = &result->findings;
    if (isnan(findings->suggest_fps)) {
        say("there is no cap to suggest, so the profile stays as it is");
        return true;
    }
    const struct setting settings[] = {{"fps", words_fps(findings->suggest_fps)},
                                       {"uncap", "auto"}};
    return save_settings(&result->names, settings, findings->suggest_uncap ? 2 : 1);
}

static int present(const struct settings *settings, const struct result *result)
{
    bool fine = result->findings.doubt != DOUBT_FAILED;
    if (!fine)
        say("%s", result->failure);
    if (settings->json)
        output_json(result, stdout);
    else if (fine)
        output_text(result, stdout);
    fine &= say_flush();
    if (fine && settings->save)
        fine = save(result);
    if (settings->html)
        fine &= html_write(settings->html, put_page, result);
    if (fine && settings->expects && result->findings.verdict != settings->expected) {
        say("expected %s, but the verdict is %s", verdict_name(settings->expected),
            verdict_name(result->findings.verdict));
        fine = false;
    }
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

int probe_main(char **words)
{
    static struct result result;
    struct settings settings;
    if (!settings_read(&settings, words))
        return EXIT_USAGE;
    result.findings = findings_new(settings.rates, settings.rate_count);
    result.is_live = settings.live;
    if (settings.game)
        names_of_command(&result.names, settings.game);
    interrupt_watch();
    progress_enable(!settings.quiet);
    int status = settings.live ? live_run(&settings, &result) : study_run(&settings, &result);
    progress_clear();
    interrupt_obey();
    verdict_reach(&result.findings);
    return status ? status : present(&settings, &result);
}
