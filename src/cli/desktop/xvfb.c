#include "cli/desktop/xvfb.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/util/say.h"

#define START_TIMEOUT_MS 30000

static pid_t server;

static void prepare_server(void *unused)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setpgid(0, 0); /* Ctrl-C must not take the display from under the game. */
}

/* Xvfb writes its number, then a newline, and dies if the pipe has closed in between. */
static bool read_display(int fd, char *name, size_t size)
{
    struct pollfd pipe = {fd, POLLIN, 0};
    for (size_t length = strlen(name); length < size - 1; length++) {
        if (poll(&pipe, 1, START_TIMEOUT_MS) != 1 || read(fd, name + length, 1) != 1)
            return false;
        if (name[length] == '\n') {
            name[length] = '\0';
            return true;
        }
    }
    return false;
}

bool xvfb_start(void)
{
    g_autofree char *path = g_find_program_in_path("Xvfb");
    if (!path) {
        say("there is no display (DISPLAY is not set), and no Xvfb to make one: install xvfb");
        return false;
    }
    char *words[] = {path,          "-displayfd", "1",   "-screen",  "0",
                     "1280x720x24", "-nolisten",  "tcp", "-noreset", NULL};
    g_auto(GStrv) variables = g_environ_setenv(g_get_environ(), "TICKWARP_DISABLE", "1", true);
    int ready = -1;
    char name[16] = ":";
    bool started =
        g_spawn_async_with_pipes(NULL, words, variables,
                                 G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                                 prepare_server, NULL, &server, NULL, &ready, NULL, NULL) &&
        read_display(ready, name, sizeof(name));
    close(ready);
    if (started) {
        setenv("DISPLAY", name, 1);
    } else {
        say("there is no display (DISPLAY is not set), and %s did not start", path);
        xvfb_stop();
    }
    return started;
}

void xvfb_stop(void)
{
    if (server > 0 && kill(server, SIGTERM) == 0)
        waitpid(server, NULL, 0);
    server = 0;
}
