#include "cli/control/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#define ESCAPE 033
/* The bytes of an arrow key arrive together. After this long, Escape was a key by itself. */
#define SEQUENCE_GAP_MS 25

static struct termios before;
static volatile sig_atomic_t asked_to_stop;

static void note(int number)
{
    asked_to_stop |= number == SIGTSTP;
}

bool terminal_take(void)
{
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &before) != 0)
        return false;
    struct termios raw = before;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSADRAIN, &raw);
    struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    sigaction(SIGWINCH, &action, NULL);
    sigaction(SIGTSTP, &action, NULL);
    /* These codes switch to the alternate screen, hide the cursor, and stop lines from wrapping. */
    fputs("\033[?1049h\033[?25l\033[?7l", stdout);
    return true;
}

void terminal_give_back(void)
{
    fputs("\033[?7h\033[?25h\033[?1049l", stdout);
    fflush(stdout);
    tcsetattr(STDIN_FILENO, TCSADRAIN, &before);
}

static int next_byte(int timeout_ms)
{
    unsigned char byte;
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, timeout_ms) != 1)
        return KEY_NONE;
    ssize_t got = read(STDIN_FILENO, &byte, 1);
    if (got < 0 && errno == EINTR)
        return KEY_NONE;
    return got == 1 ? byte : KEY_GONE;
}

int terminal_key(int timeout_ms)
{
    int key = next_byte(timeout_ms);
    if (asked_to_stop) {
        asked_to_stop = false;
        terminal_give_back();
        raise(SIGSTOP);
        terminal_take();
    }
    if (key != ESCAPE)
        return key;
    key = next_byte(SEQUENCE_GAP_MS);
    if (key != '[' && key != 'O')
        return KEY_NONE;
    do
        key = next_byte(SEQUENCE_GAP_MS);
    while (key >= ' ' && key < '@');
    return key >= 'A' && key <= 'D' ? KEY_UP + key - 'A' : KEY_NONE;
}
