#include "cli/probe/probe.h"

#include <stdlib.h>
#include <string.h>

#include "cli/probe/interrupt.h"
#include "cli/probe/live.h"
#include "cli/probe/outputs.h"
#include "cli/probe/progress.h"
#include "cli/probe/study.h"
#include "cli/say.h"

static bool write_page(const struct result *result, const char *path)
{
    FILE *out = fopen(path, "we");
    if (out) {
        output_html(result, out);
        bool failed = ferror(out);
        if (fclose(out) == 0 && !failed)
            return true;
    }
    say("cannot write the page %s: %m", path);
    return false;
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
    if (fflush(stdout) != 0) {
        say("cannot print the result: %m");
        fine = false;
    }
    if (settings->html)
        fine &= write_page(result, settings->html);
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
    interrupt_watch();
    progress_enable(!settings.quiet);
    int status = settings.live ? live_run(&settings, &result) : study_run(&settings, &result);
    progress_clear();
    interrupt_obey();
    verdict_reach(&result.findings);
    return status ? status : present(&settings, &result);
}
