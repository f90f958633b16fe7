/* Builds and prints the one object of --json. */
#pragma once

#include <cJSON.h>
#include <stdio.h>

/* Returns the outermost object. From here on cJSON ends the command if memory runs out, where it
 * would otherwise leave members out in silence. */
cJSON *json_begin(void);

/* The value is rounded to a whole number of 1/scale. NAN becomes null. */
void json_number(cJSON *object, const char *key, double value, double scale);

/* The text may hold any bytes. NULL becomes null. */
cJSON *json_text(const char *text);
void json_string(cJSON *object, const char *key, const char *text);

/* Appends an empty object to an array, and returns it. */
cJSON *json_append(cJSON *array);

/* Prints the object as one line, and frees it. */
void json_print(cJSON *root, FILE *out);
