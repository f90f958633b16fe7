#include "cli/runner/restart.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/util/say.h"

#define COMMAND_FILE "tickwarp-command"
#define OUTPUT_FILE "tickwarp-output"

/* The command file holds the number of words, the words and the variables, each ended by a zero
 * byte. */
int restart_prepare(char *const *words)
{
    int command = memfd_create(COMMAND_FILE, MFD_CLOEXEC);
    int count = 0;
    while (words[count])
        count++;
    bool fine = command >= 0 && dprintf(command, "%d%c", count, '\0') > 0;
    for (; fine && *words; words++)
        fine = dprintf(command, "%s%c", *words, '\0') > 0;
    for (char **entry = environ; fine && *entry; entry++)
        fine = dprintf(command, "%s%c", *entry, '\0') > 0;
    return fine ? memfd_create(OUTPUT_FILE, MFD_CLOEXEC) : -1;
}

static int open_parent_file(const char *name, int flags)
{
    char *wanted = format("/memfd:%s", name);
    DIR *dir = opendir(format("/proc/%d/fd", (int)getppid()));
    int fd = -1;
    for (const struct dirent *entry; dir && fd < 0 && (entry = readdir(dir));) {
        char target[64] = "";
        if (readlinkat(dirfd(dir), entry->d_name, target, sizeof(target) - 1) > 0 &&
            text_starts_with(target, wanted))
            fd = openat(dirfd(dir), entry->d_name, flags);
    }
    if (dir)
        closedir(dir);
    return fd;
}

/* Reads the command file. Returns the words, and sets the environment. */
static char **read_command(void)
{
    struct stat status;
    int fd = open_parent_file(COMMAND_FILE, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || fstat(fd, &status) != 0)
        return NULL;
    size_t size = (size_t)status.st_size;
    char *text = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
    char **strings = text == MAP_FAILED ? NULL : calloc(size + 2, sizeof(*strings));
    if (!strings)
        return NULL;
    size_t word_count = strtoul(text, NULL, 10);
    size_t count = 0;
    for (char *at = text + strlen(text) + 1; at < text + size; at += strlen(at) + 1) {
        count += count == word_count;
        strings[count++] = at;
    }
    environ = strings + word_count + 1;
    return strings;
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
