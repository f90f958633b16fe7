#include "cli/runner/descendants.h"

#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/util/proc.h"

#define DEPTH_MAX 256
/* A killed process may be stuck in a driver, so it is given two seconds to die. */
#define KILL_TRIES 1000
#define KILL_PAUSE_US 2000

static pid_t *earlier_children; /* ends with 0 */

struct status {
    pid_t parent;
    bool is_dead;
};

static struct status status_of(pid_t pid)
{
    g_autofree char *text = proc_read(pid, "stat", NULL);
    char *field = strrchr(text, ')');
    if (!field || strlen(field) < 4)
        return (struct status){0, true};
    bool is_zombie = field[2] == 'Z';
    pid_t parent = (pid_t)strtol(field + 3, &field, 10);
    /* A process whose first thread alone has ended shows as a zombie too. */
    long threads = 0;
    for (int i = 5; i <= 20; i++)
        threads = strtol(field, &field, 10);
    return (struct status){parent, is_zombie && threads <= 1};
}

static bool is_descendant(pid_t pid)
{
    for (int depth = 0; depth < DEPTH_MAX && pid > 1; depth++) {
        for (const pid_t *child = earlier_children; child && *child; child++) {
            if (*child == pid)
                return false;
        }
        pid = status_of(pid).parent;
        if (pid == getpid())
            return true;
    }
    return false;
}

/* Returns a new array that ends with 0. */
static pid_t *list_living(process_test *is_wanted)
{
    pid_t *pids = proc_list();
    pid_t *kept = pids;
    for (const pid_t *pid = pids; *pid; pid++) {
        if (is_wanted(*pid) && !status_of(*pid).is_dead)
            *kept++ = *pid;
    }
    *kept = 0;
    return pids;
}

void descendants_track(void)
{
    earlier_children = list_living(is_descendant);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

bool descendants_exist(void)
{
    g_autofree pid_t *pids = list_living(is_descendant);
    return *pids != 0;
}

bool descendants_have_mapped(const char *part)
{
    g_autofree pid_t *pids = list_living(is_descendant);
    for (const pid_t *pid = pids; *pid; pid++) {
        g_autofree char *maps = proc_read(*pid, "maps", NULL);
        if (strstr(maps, part))
            return true;
    }
    return false;
}

static void kill_all(process_test *is_wanted, pid_t spared)
{
    for (int try = 0, left = 1; left > 0 && try < KILL_TRIES; try++) {
        g_autofree pid_t *pids = list_living(is_wanted);
        left = 0;
        for (const pid_t *pid = pids; *pid; pid++)
            left += *pid != spared && kill(*pid, SIGKILL) == 0;
        if (left > 0)
            usleep(KILL_PAUSE_US);
    }
}

void descendants_kill(pid_t spared)
{
    kill_all(is_descendant, spared);
    while (waitpid(-1, NULL, WNOHANG) > 0) {
    }
}

static process_test *is_marked;

static bool descends_from_marked(pid_t pid)
{
    for (int depth = 0; depth < DEPTH_MAX && pid > 1; depth++, pid = status_of(pid).parent) {
        if (is_marked(pid))
            return true;
    }
    return false;
}

void descendants_kill_orphans(process_test *is_orphan)
{
    is_marked = is_orphan;
    kill_all(descends_from_marked, 0);
}
