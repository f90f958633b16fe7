#include "cli/util/memory.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/util/exit.h"

/* The status is not 1, with which the report and the probe give a result. */
static _Noreturn void run_out(void)
{
    fputs("tickwarp: out of memory\n", stderr);
    exit(EXIT_USAGE);
}

char *format_list(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        run_out();
    return text;
}

char *format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

void *allocate(void *old, size_t count, size_t size)
{
    void *memory = reallocarray(old, count ? count : 1, size);
    if (!memory)
        run_out();
    return memory;
}
