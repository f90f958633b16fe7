#include "cli/util/say.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/util/utf8.h"

static _Noreturn void run_out(void)
{
    fputs("tickwarp: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static char *format_list(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        run_out();
    return text;
}

void *allocate(void *old, size_t count, size_t size)
{
    void *memory = reallocarray(old, count ? count : 1, size);
    if (!memory)
        run_out();
    return memory;
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    char *clean = utf8_clean(text);
    fprintf(stderr, "tickwarp: %s\n", clean);
    free(clean);
    free(text);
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

char *format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}
