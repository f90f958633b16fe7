/* The one object that --json prints. */
#ifndef TICKWARP_CLI_UTIL_JSON_H
#define TICKWARP_CLI_UTIL_JSON_H

#include <cJSON.h>
#include <stdio.h>

/* Rounded to a whole number of 1/scale. NAN becomes null. */
void json_number(cJSON *object, const char *key, double value, double scale);

/* Any bytes; NULL becomes null. */
cJSON *json_text(const char *text);
void json_string(cJSON *object, const char *key, const char *text);

/* A new, empty object at the end of an array. */
cJSON *json_append(cJSON *array);

/* Prints it as one line, and frees it. */
void json_print(cJSON *root, FILE *out);

#endif
