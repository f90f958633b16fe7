#include "cli/util/interrupt.h"

#include <signal.h>
#include <sys/wait.h>

#include "base/units.h"
#include "cli/util/exit.h"

static volatile sig_atomic_t came;

static void note(int number)
{
    came = number;
}

void interrupt_watch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], &(struct sigaction){.sa_handler = note}, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN)
            sigaction(SIGHUP, &before, NULL); /* nohup asked for that. */
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

bool interrupt_came(void)
{
    return came;
}

void interrupt_reraise(void)
{
    if (came)
        exit_like(W_EXITCODE(0, came));
}
