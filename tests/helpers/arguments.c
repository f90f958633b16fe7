#include "arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **arguments;

void arguments_keep(char **argv)
{
    arguments = argv + 1;
}

const char *text(const char *name, const char *fallback)
{
    for (char **word = arguments; *word; word++) {
        if (strncmp(*word, name, strlen(name)) == 0 && (*word)[strlen(name)] == '=')
            return *word + strlen(name) + 1;
    }
    return fallback;
}

long number(const char *name, long fallback)
{
    const char *value = text(name, NULL);
    return value ? strtol(value, NULL, 10) : fallback;
}

bool is(const char *name, const char *value)
{
    return strcmp(text(name, ""), value) == 0;
}

int choice(const char *name, const char *const *values)
{
    const char *value = text(name, values[0]);
    for (int i = 0; values[i]; i++) {
        if (strcmp(values[i], value) == 0)
            return i;
    }
    fprintf(stderr, "%s cannot be %s\n", name, value);
    exit(2);
}
