#include "cli/launch/group_signal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

#define ANSWER_TIMEOUT_MS 500

static pid_t listener;
static volatile int listener_fd = -1;

static _Noreturn void serve(int fd)
{
    /* Under the launcher's name, the listener would also get the signal of "pkill tickwarp", which
     * would then look like one to the whole group. */
    prctl(PR_SET_NAME, "signal-witness");
    char words[8192];
    memset(program_invocation_name, 0, file_read("/proc/self/cmdline", words, sizeof(words)));
    /* The listener must not keep any pipe of the game's or the caller's open. */
    dup2(fd, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    for (unsigned char number; read(STDIN_FILENO, &number, 1) == 1;) {
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, number);
        unsigned char seen = sigtimedwait(&only, NULL, &(struct timespec){0, 0}) == number;
        if (write(STDIN_FILENO, &seen, 1) != 1)
            break;
    }
    _exit(0);
}

void group_signal_start(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return;
    listener = fork();
    if (listener == 0) {
        close(ends[0]);
        serve(ends[1]);
    }
    close(ends[1]);
    listener_fd = ends[0];
}

void group_signal_stop(void)
{
    int fd = listener_fd;
    listener_fd = -1;
    if (fd >= 0)
        close(fd);
    if (listener > 0 && kill(listener, SIGKILL) == 0)
        waitpid(listener, NULL, 0);
    listener = 0;
}

bool group_signal_arrived(int number)
{
    unsigned char byte = (unsigned char)number;
    struct pollfd answer = {listener_fd, POLLIN, 0};
    return listener_fd >= 0 && write(listener_fd, &byte, 1) == 1 &&
           poll(&answer, 1, ANSWER_TIMEOUT_MS) == 1 && read(listener_fd, &byte, 1) == 1 && byte;
}
