#include <stdlib.h>

#include "cli/probe/methods.h"
#include "cli/probe/physics_words.h"
#include "cli/probe/progress.h"
#include "cli/probe/words.h"
#include "cli/settings/profile_save.h"
#include "cli/util/html.h"
#include "cli/util/interrupt.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"

static void put_page(const void *result, FILE *out)
{
    output_html(result, out);
}

static bool save(const struct result *result)
{
    struct setting settings[WORDS_SETTINGS_MAX];
    int count = words_settings(&result->findings, settings);
    if (count == 0) {
        say("there is no cap to suggest, so the profile stays as it is");
        return true;
    }
    return profile_save(&result->names, settings, count);
}

static int present(const struct probe_request *request, const struct result *result)
{
    bool fine = result->findings.doubt != DOUBT_FAILED;
    if (!fine)
        say("%s", result->failure);
    if (request->json)
        output_json(result, stdout);
    else if (fine)
        output_text(result, stdout);
    fine &= say_flush();
    if (fine && request->save)
        fine = save(result);
    if (request->html)
        fine &= html_write(request->html, put_page, result);
    if (fine && request->expected != VERDICT_COUNT &&
        result->findings.verdict != request->expected) {
        say("expected %s, but the verdict is %s", verdict_name(request->expected),
            verdict_name(result->findings.verdict));
        fine = false;
    }
    const struct physics *physics = &result->findings.physics;
    if (fine && request->expected_physics &&
        physics_outcome(physics) != request->expected_physics) {
        say("expected %s, but the finding on physics is: %s",
            physics_name(request->expected_physics), physics_words_title(physics));
        fine = false;
    }
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

int probe_main(char **words)
{
    static struct result result;
    struct probe_request request;
    if (!probe_request_read(&request, words))
        return EXIT_USAGE;
    result.findings = findings_new(request.rates, request.rate_count);
    result.is_live = request.live;
    if (request.game)
        game_names_from_command(&result.names, request.game);
    interrupt_watch();
    progress_enable(!request.quiet);
    int status = request.live ? live_run(&request, &result) : comparison_run(&request, &result);
    progress_clear();
    interrupt_reraise();
    if (status)
        return status;
    result.name = game_names_title(&result.names);
    verdict_reach(&result.findings);
    return present(&request, &result);
}
