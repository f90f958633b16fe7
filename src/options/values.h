/* A reader for each kind of value in the table of options. Each takes the address of its field of
 * struct options, and leaves that as it was if the text is bad. */
#ifndef TICKWARP_OPTIONS_VALUES_H
#define TICKWARP_OPTIONS_VALUES_H

#include <stdbool.h>

bool value_switch(void *field, const char *text);
bool value_rate(void *field, const char *text);
bool value_pace(void *field, const char *text);
bool value_uncap(void *field, const char *text);
bool value_speed(void *field, const char *text);
bool value_duration(void *field, const char *text);

/* These set the following field too. */
bool value_vsync(void *field, const char *text);
bool value_hitch(void *field, const char *text);

/* These keep the pointer. */
bool value_path(void *field, const char *text);
bool value_names(void *field, const char *text);
bool value_rates(void *field, const char *text);
bool value_key(void *field, const char *text);

#endif
