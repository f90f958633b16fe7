#include "cli/launch/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/launch/group_signal.h"
#include "cli/util/say.h"
#include "ipc/pause.h"

static volatile pid_t child;
static volatile sig_atomic_t asked_to_stop;
static atomic_bool asked_to_quit;
static struct sigaction inherited[NSIG];
static struct pause *volatile pause_state;

void child_resume_on_quit(struct pause *pause)
{
    pause_state = pause;
}

bool child_was_asked_to_quit(void)
{
    return asked_to_quit;
}

pid_t child_signal(int number)
{
    pid_t pid = child;
    if (pid > 0)
        kill(pid, number);
    return pid;
}

static bool is_forwarded(int number)
{
    return number == SIGHUP || number == SIGINT || number == SIGQUIT || number == SIGTERM ||
           number == SIGUSR1 || number == SIGUSR2 || number == SIGALRM || number == SIGWINCH ||
           number == SIGTSTP || number == SIGCONT || (number >= SIGRTMIN && number <= SIGRTMAX);
}

static bool is_taken_over(int number)
{
    return is_forwarded(number) || number == SIGCHLD || number == SIGPIPE;
}

static void forward(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    bool has_it = group_signal_arrived(number) && getpgid(child) == getpgrp();
    if (number == SIGTSTP || number == SIGCONT)
        asked_to_stop = number == SIGTSTP;
    if (child > 0 && !has_it && info->si_pid != child)
        kill(child, number);
    if (inherited[number].sa_handler != SIG_IGN &&
        (number == SIGTERM || number == SIGINT || number == SIGHUP)) {
        asked_to_quit = true;
        if (pause_state)
            pause_end(pause_state);
    }
    errno = saved_errno;
}

static void take_signals(void)
{
    static bool taken;
    if (taken)
        return;
    taken = true;
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action = {.sa_sigaction = forward, .sa_flags = SA_SIGINFO | SA_RESTART};
        if (!is_forwarded(number))
            action = (struct sigaction){.sa_handler = number == SIGPIPE ? SIG_IGN : SIG_DFL};
        sigfillset(&action.sa_mask);
        if (is_taken_over(number))
            sigaction(number, &action, &inherited[number]);
    }
}

static _Noreturn void exec_child(char *const *words, int output, const sigset_t *mask, int report)
{
    for (int number = 1; number < NSIG; number++) {
        if (is_taken_over(number))
            sigaction(number, &inherited[number], NULL);
    }
    sigprocmask(SIG_SETMASK, mask, NULL);
    if (output >= 0)
        dup2(output, STDOUT_FILENO);
    execvp(words[0], words);
    int error = errno;
    _exit(write(report, &error, sizeof(error)) < 0 ? EXIT_FAILURE : EXIT_NOT_FOUND);
}

static int complain(const char *program, int error)
{
    if (error == ENOENT && strchr(program, '/') && access(program, F_OK) == 0)
        say("cannot run %s: its interpreter or loader is missing", program);
    else
        say("cannot run %s: %s", program, error == ENOENT ? "not found" : strerror(error));
    return error == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE;
}

int child_start(char *const *words, int output)
{
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0)
        return complain(words[0], errno);
    sigset_t all;
    sigset_t mask;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &mask);
    take_signals();
    child = fork();
    if (child == 0)
        exec_child(words, output, &mask, report[1]);
    int error = child < 0 ? errno : 0;
    close(report[1]);
    if (read(report[0], &error, sizeof(error)) > 0)
        child_wait();
    close(report[0]);
    if (!error)
        group_signal_start();
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return error ? complain(words[0], error) : 0;
}

int child_wait(void)
{
    int status = 0;
    while (waitpid(child, &status, WUNTRACED) > 0 && WIFSTOPPED(status)) {
        /* The shell watches the launcher, so Ctrl-Z must stop it too. If somebody stopped only the
         * game, they will continue only the game, and the launcher keeps running. */
        if (asked_to_stop)
            raise(SIGSTOP);
    }
    child = 0;
    group_signal_stop();
    return status;
}
