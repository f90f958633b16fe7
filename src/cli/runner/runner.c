#include "cli/runner/runner.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/desktop/xvfb.h"
#include "cli/launch/preload.h"
#include "cli/launch/summary.h"
#include "cli/runner/descendants.h"
#include "cli/runner/restart.h"
#include "cli/runner/watchdog.h"
#include "cli/util/interrupt.h"
#include "cli/util/say.h"
#include "cli/util/utf8.h"
#include "ipc/entropy.h"
#include "ipc/page_launch.h"
#include "ipc/page_probe.h"
#include "ipc/page_steering.h"
#include "options/variables.h"

#define POLL_US 2000
/* Looking for living processes reads all of /proc, so it is done only this often. */
#define PROCESS_SCAN_NS (50 * NS_PER_MS)
#define RESTART_TIMEOUT_NS (3 * NS_PER_S)
/* Only the last line of the game's output is ever shown, so more than this is dropped. */
#define OUTPUT_KEPT (1 << 20)

/* The user's options are removed, because they would change what is measured. Only those that
 * choose processes stay. */
static bool set_environment(const struct runner *runner, uint32_t seed)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (option_id(spec) != OPTION_ONLY && option_id(spec) != OPTION_EXCEPT)
            unsetenv(spec->variable);
    }
    unsetenv("STRANGLE_GLFINISH");
    g_autofree char *seed_text = format("%u", seed);
    setenv(ENTROPY_VARIABLE, seed_text, 1);
    setenv(option_specs[OPTION_VSYNC].variable, "off", 1);
    setenv(option_specs[OPTION_QUIET].variable, "on", 1);
    setenv(PAGE_VARIABLE, runner->page_name, 1);
    return preload_add(ENTROPY_FILE) && preload_add(SHIM_FILE);
}

bool runner_open(struct runner *runner, char *const *game, double timeout_s, uint32_t seed,
                 int64_t date_s)
{
    *runner = (struct runner){.game = game, .timeout_s = timeout_s, .date_ns = date_s * NS_PER_S};
    const char *display = getenv("DISPLAY");
    const char *wayland = getenv("WAYLAND_DISPLAY");
    if (!(display && *display) && !(wayland && *wayland) && !xvfb_start())
        return false;
    shm_sweep();
    runner->page = page_create(runner->page_name, 1.0);
    runner->film = runner->page ? film_file_create(runner->film_name) : NULL;
    if (!runner->film) {
        say("cannot make %zu MiB of room in /dev/shm: %m", (sizeof(struct film) >> 20) + 1);
        return false;
    }
    if (!set_environment(runner, seed))
        return false;
    if (!watchdog_start(runner->page_name, runner->film_name)) {
        say("cannot start a process: %m");
        return false;
    }
    descendants_track();
    runner->is_tracking = true;
    runner->output = restart_prepare(game);
    if (runner->output < 0)
        say("cannot make a file in memory: %m");
    return runner->output >= 0;
}

void runner_close(struct runner *runner)
{
    if (runner->is_tracking)
        descendants_kill(0);
    watchdog_stop();
    if (runner->page)
        shm_remove(runner->page_name);
    if (runner->film)
        shm_remove(runner->film_name);
    preload_clean_up();
    xvfb_stop();
}

static void reset_page(const struct runner *runner)
{
    page_reset(runner->page, 1.0);
    page_set_has_launcher(runner->page, true);
    page_start_film(runner->page, runner->film_name, runner->date_ns);
    page_cue(runner->page)->is_directed = runner->directs;
}

static void drop_output(const struct runner *runner)
{
    if (ftruncate(runner->output, 0) != 0)
        say("cannot drop the game's output: %m");
}

void runner_start(struct runner *runner)
{
    struct film *film = runner->film;
    reset_page(runner);
    drop_output(runner);
    film->probe = getpid();
    snprintf(film->restart_path, sizeof(film->restart_path), "/proc/%d/exe", (int)getpid());
    if (runner->root)
        kill(runner->root, SIGCONT);
    else
        runner->root = (pid_t)max64(restart_spawn(), 0);
    watchdog_note_session(runner->root);
    film->restarts = runner->root;
    runner->status = runner->root ? 0 : W_EXITCODE(EXIT_NOT_RUNNABLE, 0);
    runner->frames = 0;
    runner->last_frame = clock_now();
}

static void reap(struct runner *runner)
{
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (pid == runner->root) {
            runner->root = 0;
            runner->status = status;
        }
    }
}

static bool has_exited(struct runner *runner, struct real_time now)
{
    struct stat status;
    reap(runner);
    if (now.ns - runner->last_scan.ns < PROCESS_SCAN_NS)
        return false;
    runner->last_scan = now;
    if (fstat(runner->output, &status) == 0 && status.st_size > OUTPUT_KEPT)
        drop_output(runner);
    /* A script may leave the game running, and a game may leave a helper. */
    pid_t presenter = page_presenter(runner->page);
    if (runner->root || (presenter > 0 && kill(presenter, 0) == 0))
        return false;
    return runner->status != 0 || !descendants_exist();
}

enum run_state runner_poll(struct runner *runner)
{
    cue_await_question(page_cue(runner->page), POLL_US * NS_PER_US);
    struct real_time now = clock_now();
    bool exited = has_exited(runner, now);
    if (runner->film->frames != runner->frames) {
        runner->frames = runner->film->frames;
        runner->last_frame = now;
    }
    if (interrupt_came())
        return RUN_INTERRUPTED;
    if (runner->film->state == FILM_DONE)
        return RUN_DONE;
    if (exited)
        return RUN_EXITED;
    bool is_silent = (double)(now.ns - runner->last_frame.ns) > runner->timeout_s * 1e9;
    return is_silent ? RUN_SILENT : RUN_GOING;
}

static bool awaits_restart(const struct runner *runner)
{
    if (!runner->root || runner->film->state != FILM_DONE ||
        runner->film->window >> FILM_WINDOW_BITS != (uint64_t)runner->root)
        return false;
    int status = 0;
    int64_t give_up_ns = clock_now().ns + RESTART_TIMEOUT_NS;
    while (waitpid(runner->root, &status, WUNTRACED | WNOHANG) == 0 && !interrupt_came() &&
           clock_now().ns < give_up_ns)
        usleep(POLL_US);
    return WIFSTOPPED(status);
}

void runner_stop(struct runner *runner)
{
    if (!awaits_restart(runner))
        runner->root = 0;
    descendants_kill(runner->root);
}

/* Returns the last line that the game printed, worded as the end of a message. */
static char *last_output(const struct runner *runner)
{
    char text[240] = "";
    off_t from = max64(lseek(runner->output, 0, SEEK_END) - (off_t)sizeof(text) + 1, 0);
    if (pread(runner->output, text, sizeof(text) - 1, from) > 0)
        g_strchomp(text);
    g_autofree char *line = utf8_clean(strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text);
    return *line ? format(". Its last output: %s", line) : format("%s", "");
}

static char *explain_silence(const struct runner *runner)
{
    const char *game = runner->game[0];
    double limit_s = runner->timeout_s;
    char *obstacle = runner->frames ? NULL : summary_obstacle(game, runner->page);
    if (runner->frames)
        return format("%s hung: after %u frames it drew nothing for %g s. If it was loading, raise "
                      "--timeout; if it draws only on input, there is nothing to probe",
                      game, runner->frames, limit_s);
    if (obstacle)
        return format("no frame was seen in %g s: %s", limit_s, obstacle);
    if (descendants_have_mapped("/libvulkan.so"))
        return format("%s drew no frame in %g s, and has loaded Vulkan. If it loads slowly, raise "
                      "--timeout; 'tickwarp doctor' tells whether the Vulkan layer can load",
                      game, limit_s);
    return format("%s drew no frame in %g s. It may have hung, or be waiting for input, or "
                  "use neither OpenGL nor Vulkan; if it loads slowly, raise --timeout",
                  game, limit_s);
}

static char *explain_exit(const struct runner *runner)
{
    const char *game = runner->game[0];
    char *obstacle = runner->frames ? NULL : summary_obstacle(game, runner->page);
    char *when = runner->frames ? format("after %u frames", runner->frames)
                                : format("before it drew any frame");
    if (obstacle)
        return format("no frame was seen: %s", obstacle);
    if (WIFSIGNALED(runner->status))
        return format("%s crashed (%s) %s", game, strsignal(WTERMSIG(runner->status)), when);
    if (runner->status != 0 || runner->frames)
        return format("%s exited with status %d %s", game, WEXITSTATUS(runner->status), when);
    return format("%s exited %s. It may use software drawing, or have handed over to Steam "
                  "or a running copy; for those, start it under tickwarp and use --live",
                  game, when);
}

char *runner_explain(const struct runner *runner, enum run_state state)
{
    return format("%s%s", state == RUN_SILENT ? explain_silence(runner) : explain_exit(runner),
                  last_output(runner));
}
