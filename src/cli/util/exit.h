/* The command's exit statuses. */
#pragma once

enum {
    EXIT_USAGE = 2,
    EXIT_NOT_RUNNABLE = 126,
    EXIT_NOT_FOUND = 127,
};

/* Ends this process as another one ended: with the same status, or by the same signal. `status` is
 * as from waitpid. */
_Noreturn void exit_like(int status);
