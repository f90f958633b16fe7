#include "cli/launch/summary.h"

#include <string.h>
#include <sys/wait.h>

#include "cli/launch/executable.h"
#include "cli/util/say.h"
#include "ipc/page_launch.h"
#include "ipc/page_steering.h"

#define NO_FRAME "no frame was seen: "

char *summary_obstacle(const char *program, const struct page *page)
{
    if (executable_obstacle(program))
        return format("%s %s", program, executable_obstacle(program));
    struct launch_record record = page_launch_record(page);
    for (int i = 0; i < record.escaped_count; i++) {
        const char *path = record.escaped[i].path;
        if (!record.escaped[i].keeps_preload)
            return format(
                "a script reset LD_PRELOAD before it started %s; if that is the game, make "
                "it keep the old value, or put tickwarp on that line of the script",
                path);
        if (executable_obstacle(path))
            return format("%s %s", path, executable_obstacle(path));
    }
    return NULL;
}

static void explain_no_frame(const struct launch *launch, int status)
{
    const char *program = launch->program;
    g_autofree char *obstacle = summary_obstacle(program, launch->page);
    if (launch->left_running && !executable_obstacle(program))
        say(NO_FRAME "%s has ended, but left processes running, which keep these options", program);
    else if (obstacle)
        say(NO_FRAME "%s", obstacle);
    else if (page_launch_record(launch->page).processes == 0)
        say(NO_FRAME "the shim never loaded into %s", program);
    else if (page_launch_record(launch->page).chosen_processes == 0 &&
             (launch->options.only || launch->options.except))
        say(NO_FRAME "--only and --except left out every process; --verbose lists them");
    else if (WIFSIGNALED(status))
        say(NO_FRAME "%s died (%s) before it drew any frame", program, strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != 0)
        say(NO_FRAME "%s failed (status %d) before it drew any frame", program,
            WEXITSTATUS(status));
    else
        say(NO_FRAME "%s drew nothing with OpenGL or Vulkan. It may use software drawing, or "
                     "have left the game to another process",
            program);
}

static char *describe_log(const struct launch *launch)
{
    struct launch_record record = page_launch_record(launch->page);
    GString *text = g_string_new(NULL);
    if (record.logs == 0 && launch->options.log && launch->options.log_delay_ns &&
        !record.rows_dropped)
        g_string_append(text,
                        "no log was written, as the game may have ended within its log-delay");
    else if (record.logs == 0)
        g_string_append(text, launch->options.log ? "no log was written" : "no log");
    else
        g_string_append_printf(text, "log: %s", record.first_log);
    if (record.logs > 1)
        g_string_append_printf(text, " and %u more", record.logs - 1);
    if (record.rows_dropped)
        g_string_append_printf(text, " (%llu rows dropped)",
                               (unsigned long long)record.rows_dropped);
    return g_string_free(text, false);
}

void summary_say(const struct launch *launch, int status)
{
    if (!launch->page || launch->options.quiet)
        return;
    if (page_is_damaged(launch->page)) {
        say("the launch's page in /dev/shm was damaged, so there are no figures");
        return;
    }
    struct stats_summary stats = stats_summarize(page_stats(launch->page));
    if (stats.frames == 0) {
        if (!page_launch_record(launch->page).was_relaunched)
            explain_no_frame(launch, status);
        return;
    }
    unsigned long long frames = stats.frames;
    g_autofree char *log = describe_log(launch);
    if (stats.fps_avg > 0 && page_readings(launch->page).is_sound_paced)
        say("%llu frames, average %.1f FPS, 1%% low %.1f FPS, clock speed x%.2f but paced by its "
            "sound (see --audio), %s",
            frames, stats.fps_avg, stats.fps_low_1, stats.speed, log);
    else if (stats.fps_avg > 0)
        say("%llu frames, average %.1f FPS, 1%% low %.1f FPS, game speed x%.2f, %s", frames,
            stats.fps_avg, stats.fps_low_1, stats.speed, log);
    else
        say("%llu frame%s, too few for a rate, %s", frames, frames == 1 ? "" : "s", log);
}
