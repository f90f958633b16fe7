#include "cli/runner/descendants.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

#define PROCESSES_MAX 1024
#define DEPTH_MAX 256
/* A killed process may be stuck in a driver, so it is given two seconds to die. */
#define KILL_TRIES 1000
#define KILL_PAUSE_US 2000

struct processes {
    pid_t pids[PROCESSES_MAX];
    int count;
};

static struct processes earlier_children;

struct status {
    pid_t parent;
    bool is_dead;
};

static struct status status_of(pid_t pid)
{
    char path[32];
    char text[512];
    snprintf(path, sizeof(path), "/proc/%d/stat", (int)pid);
    char *field = file_read(path, text, sizeof(text)) ? strrchr(text, ')') : NULL;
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
        for (int i = 0; i < earlier_children.count; i++) {
            if (earlier_children.pids[i] == pid)
                return false;
        }
        pid = status_of(pid).parent;
        if (pid == getpid())
            return true;
    }
    return false;
}

static void list_living(struct processes *processes, process_test *is_wanted)
{
    DIR *dir = opendir("/proc");
    int count = 0;
    for (const struct dirent *entry; dir && count < PROCESSES_MAX && (entry = readdir(dir));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && is_wanted(pid) && !status_of(pid).is_dead)
            processes->pids[count++] = pid;
    }
    processes->count = count;
    if (dir)
        closedir(dir);
}

void descendants_track(void)
{
    list_living(&earlier_children, is_descendant);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

bool descendants_exist(void)
{
    struct processes processes;
    list_living(&processes, is_descendant);
    return processes.count > 0;
}

bool descendants_have_mapped(const char *part)
{
    struct processes processes;
    bool found = false;
    list_living(&processes, is_descendant);
    for (int i = 0; i < processes.count && !found; i++) {
        char line[4096];
        snprintf(line, sizeof(line), "/proc/%d/maps", (int)processes.pids[i]);
        FILE *maps = fopen(line, "re");
        while (maps && !found && fgets(line, sizeof(line), maps))
            found = strstr(line, part);
        if (maps)
            fclose(maps);
    }
    return found;
}

static void kill_all(process_test *is_wanted, pid_t spared)
{
    for (int try = 0, left = 1; left > 0 && try < KILL_TRIES; try++) {
        struct processes processes;
        list_living(&processes, is_wanted);
        left = 0;
        for (int i = 0; i < processes.count; i++)
            left += processes.pids[i] != spared && kill(processes.pids[i], SIGKILL) == 0;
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
