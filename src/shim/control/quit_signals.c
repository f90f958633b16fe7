#include "shim/control/quit_signals.h"

#include <signal.h>

#include "ipc/page_steering.h"
#include "ipc/pause.h"
#include "shim/host/hook.h"
#include "shim/session/session.h"

static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
static atomic_flag watching = ATOMIC_FLAG_INIT;
static struct sigaction game_actions[COUNT_OF(numbers)];
static sigset_t pending_before;

static void on_quit(int number, siginfo_t *info, void *context);

/* Gives the signal back to the game. Returns false if the game has set a new handler in place of
 * ours. */
static bool restore(size_t i)
{
    struct sigaction action = {0};
    if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_sigaction != on_quit)
        return action.sa_handler == SIG_DFL;
    sigaction(numbers[i], &game_actions[i], NULL);
    return true;
}

static void on_quit(int number, siginfo_t *info, void *context)
{
    static THREAD_LOCAL volatile bool is_inside;
    size_t i = 0;
    while (i < COUNT_OF(numbers) - 1 && numbers[i] != number)
        i++;
    /* The game's handler may jump out and never return, so all our work is done before it is
     * called. */
    pause_end(page_pause(session_page()));
    bool was_still_ours = restore(i);
    /* A handler that the game set during a pause may chain to this one, which must not call it
     * back. */
    if (is_inside && !was_still_ours)
        return;
    is_inside = true;
    if (game_actions[i].sa_flags & SA_SIGINFO)
        game_actions[i].sa_sigaction(number, info, context);
    else
        game_actions[i].sa_handler(number);
    is_inside = false;
}

bool quit_signals_watch(void)
{
    if (atomic_flag_test_and_set(&watching))
        return false;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_handler == SIG_DFL ||
            action.sa_handler == SIG_IGN || action.sa_sigaction == on_quit)
            continue;
        game_actions[i] = action;
        action.sa_sigaction = on_quit;
        action.sa_flags |= SA_SIGINFO;
        sigaction(numbers[i], &action, NULL);
    }
    return true;
}

void quit_signals_poll(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (sigismember(&pending, numbers[i]) && !sigismember(&pending_before, numbers[i]))
            pause_end(page_pause(session_page()));
    }
    pending_before = pending;
}

void quit_signals_unwatch(void)
{
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        restore(i);
    atomic_flag_clear(&watching);
}
