#include "cli/probe/progress.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define BAR "########################"

static bool enabled;
static double from;
static double to;
static char label[64];
static char shown[128];

void progress_enable(bool wanted)
{
    enabled = wanted && isatty(STDERR_FILENO);
}

void progress_restart(void)
{
    from = to = 0;
}

void progress_stage(double share, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label, sizeof(label), format, arguments);
    va_end(arguments);
    from = to;
    to = fmax(share, from);
    progress_show(0);
}

/* This uses no escape sequences, so that it works on any terminal. */
static void replace_line(const char *line)
{
    if (strcmp(line, shown) != 0)
        fprintf(stderr, "\r%-*s\r", (int)strlen(shown), line);
    snprintf(shown, sizeof(shown), "%s", line);
}

void progress_show(double done)
{
    if (!enabled)
        return;
    double share = from + (to - from) * fmin(fmax(done, 0), 1);
    char line[sizeof(shown)];
    snprintf(line, sizeof(line), "[%-*.*s] %3.0f%%  %s", (int)strlen(BAR),
             (int)(share * strlen(BAR)), BAR, 100 * share, label);
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_col <= sizeof(line))
        line[size.ws_col - 1] = '\0';
    replace_line(line);
}

void progress_clear(void)
{
    replace_line("");
}
