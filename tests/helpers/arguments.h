/* A helper's NAME=VALUE arguments. The first of a name counts. */
#pragma once

#include <stdbool.h>

/* Call this first, with main's argv. */
void arguments_keep(char **argv);

const char *text(const char *name, const char *fallback);
long number(const char *name, long fallback);
bool is(const char *name, const char *value);

/* The value's place in a list that ends with NULL, or 0 if the argument is absent. Any other value
 * ends the program with status 2. */
int choice(const char *name, const char *const *values);
#define CHOICE(name, ...) choice(name, (const char *const[]){__VA_ARGS__, NULL})
