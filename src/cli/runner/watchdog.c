#include "cli/runner/watchdog.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/launch/preload.h"
#include "cli/runner/descendants.h"
#include "cli/util/proc.h"
#include "cli/util/say.h"
#include "ipc/page.h"
#include "options/variables.h"

/* The probe uses these. The pipe closes when the probe dies, however it dies. */
static pid_t watchdog;
static int pipe_to_watchdog = -1;

/* The watchdog uses these. */
static pid_t game_session;
static const char *game_page;

/* A process may leave the session or clear its environment, so either mark is enough. */
static bool is_of_game(pid_t pid)
{
    g_autofree char *page = proc_variable(pid, PAGE_VARIABLE);
    return (game_session > 0 && getsid(pid) == game_session) || g_strcmp0(page, game_page) == 0;
}

static _Noreturn void keep_watch(int fd, const char *page_name, const char *film_name)
{
    /* With its own session and name, it survives a kill of the probe's process group or name. */
    setsid();
    prctl(PR_SET_NAME, "probe-watchdog");
    dup2(fd, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    for (pid_t session; TEMP_FAILURE_RETRY(read(STDIN_FILENO, &session, sizeof(session))) > 0;)
        game_session = session;
    game_page = page_name;
    descendants_kill_orphans(is_of_game);
    shm_remove(page_name);
    shm_remove(film_name);
    preload_clean_up();
    _exit(0);
}

bool watchdog_start(const char *page_name, const char *film_name)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    watchdog = fork();
    if (watchdog == 0)
        keep_watch(ends[0], page_name, film_name);
    close(ends[0]);
    pipe_to_watchdog = ends[1];
    return watchdog > 0;
}

void watchdog_note_session(pid_t session)
{
    if (write(pipe_to_watchdog, &session, sizeof(session)) < 0)
        say("the watchdog has ended, so killing the probe may leave the game running");
}

void watchdog_stop(void)
{
    /* It may have died and been reaped already, and then its pid is not ours to kill. */
    if (watchdog > 0 && waitpid(watchdog, NULL, WNOHANG) == 0 && kill(watchdog, SIGKILL) == 0)
        waitpid(watchdog, NULL, 0);
    if (pipe_to_watchdog >= 0)
        close(pipe_to_watchdog);
    watchdog = 0;
    pipe_to_watchdog = -1;
}
