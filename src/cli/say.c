#include "cli/say.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static char *format_list(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0) {
        fputs("tickwarp: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return text;
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    fprintf(stderr, "tickwarp: %s\n", text);
    free(text);
}

char *format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}
