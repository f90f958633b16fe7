#include "cli/util/say.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/util/utf8.h"

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = format_list(format, arguments);
    va_end(arguments);
    g_autofree char *clean = utf8_clean(text);
    fprintf(stderr, "tickwarp: %s\n", clean);
}

bool say_complaint(char *why)
{
    bool complains = why;
    if (why)
        say("%s", why);
    free(why);
    return complains;
}

bool say_flush(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    say("cannot print the result: %m");
    return false;
}
