#include "cli/runner/restart.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/util/say.h"

#define COMMAND_FILE "tickwarp-command"
#define OUTPUT_FILE "tickwarp-output"
/* The command file holds a GVariant of two lists: the words, and the variables. */
#define COMMAND_FORMAT "(^aay^aay)"
#define COMMAND_TYPE G_VARIANT_TYPE("(aayaay)")

int restart_prepare(char *const *words)
{
    g_autoptr(GVariant) command = g_variant_new(COMMAND_FORMAT, words, environ);
    size_t size = g_variant_get_size(command);
    int fd = memfd_create(COMMAND_FILE, MFD_CLOEXEC);
    bool fine = fd >= 0 && write(fd, g_variant_get_data(command), size) == (ssize_t)size;
    return fine ? memfd_create(OUTPUT_FILE, MFD_CLOEXEC) : -1;
}

static int open_parent_file(const char *name, int flags)
{
    g_autofree char *wanted = format("/memfd:%s", name);
    g_autofree char *directory = format("/proc/%d/fd", (int)getppid());
    g_autoptr(GDir) dir = g_dir_open(directory, 0, NULL);
    for (const char *number; dir && (number = g_dir_read_name(dir));) {
        g_autofree char *path = format("%s/%s", directory, number);
        g_autofree char *target = g_file_read_link(path, NULL);
        if (target && text_starts_with(target, wanted))
            return open(path, flags);
    }
    return -1;
}

/* Reads the command file. Returns the words, and sets the environment. */
static char **read_command(void)
{
    char **words = NULL;
    int fd = open_parent_file(COMMAND_FILE, O_RDONLY | O_CLOEXEC);
    GMappedFile *file = g_mapped_file_new_from_fd(fd, false, NULL);
    if (file)
        g_variant_get(g_variant_new_from_bytes(COMMAND_TYPE, g_mapped_file_get_bytes(file), true),
                      COMMAND_FORMAT, &words, &environ);
    return words;
}

/* Resets the timers, signals and descriptors that the last run left, which outlast an exec. */
static void reset_process(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int timer = ITIMER_REAL; timer <= ITIMER_PROF; timer++)
        setitimer(timer, &(struct itimerval){0}, NULL);
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_IGN); /* This drops the signal if it is pending. */
        signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    closefrom(STDERR_FILENO + 1);
}

static _Noreturn void become_game(void)
{
    int null = open("/dev/null", O_RDONLY);
    dup2(null, STDIN_FILENO);
    int output = open_parent_file(OUTPUT_FILE, O_WRONLY | O_APPEND);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    char **words = read_command();
    if (!words || !words[0] || chdir(format("/proc/%d/cwd", (int)getppid())) != 0)
        _exit(EXIT_NOT_RUNNABLE);
    closefrom(STDERR_FILENO + 1);
    /* Addresses seed hash tables and random numbers. A container may refuse this. */
    personality((unsigned long)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
    execvp(words[0], words);
    dprintf(STDERR_FILENO, "cannot run %s: %m\n", words[0]);
    _exit(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE);
}

pid_t restart_spawn(void)
{
    pid_t child = fork();
    if (child != 0)
        return child;
    setsid();
    reset_process();
    become_game();
}

void restart_main(void)
{
    reset_process();
    if (open_parent_file(COMMAND_FILE, O_RDONLY | O_CLOEXEC) < 0)
        _exit(EXIT_FAILURE); /* The probe has died. */
    raise(SIGSTOP);
    while (waitpid(-1, NULL, WNOHANG) > 0) {
    }
    become_game();
}
