#include "shim/session/message.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "ipc/page_launch.h"
#include "shim/host/next.h"
#include "shim/session/session.h"

#define PREFIX "tickwarp: "

static void write_guarded(const char *text, size_t length)
{
    struct pollfd stream = {STDERR_FILENO, POLLOUT, 0};
    if (next.poll(&stream, 1, 0) != 1 || stream.revents != POLLOUT)
        return;
    sigset_t fatal;
    sigset_t before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &fatal, &before);
    if (write(STDERR_FILENO, text, length) < 0 && (errno == EPIPE || errno == EFBIG))
        next.sigtimedwait(&fatal, NULL, &(struct timespec){0, 0});
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void message(enum message_level level, const char *format, ...)
{
    if ((level == MESSAGE_NOTICE && session.quiet) || (level == MESSAGE_DETAIL && !session.verbose))
        return;
    int saved_errno = errno;
    char line[1024] = PREFIX;
    char *text = line + strlen(PREFIX);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(line) - strlen(PREFIX), format, arguments);
    va_end(arguments);
    if (level == MESSAGE_DETAIL || page_first_mention(session_page(), text)) {
        /* The names of files and programs must not reach the terminal as escape codes. */
        text_copy_printable(text, text, sizeof(line) - strlen(PREFIX));
        size_t length = strlen(line);
        line[length] = '\n';
        write_guarded(line, length + 1);
    }
    errno = saved_errno;
}
