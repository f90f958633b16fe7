/* The parsers for the kinds of value in the table of options. Each takes the address of a field of
 * struct options. If the text is bad, it returns false and leaves the field as it was. */
#pragma once

#include <stdbool.h>

bool value_switch(void *field, const char *text);
bool value_choice(void *field, const char *text);
bool value_rate(void *field, const char *text);
bool value_pace(void *field, const char *text);
bool value_uncap(void *field, const char *text);
bool value_speed(void *field, const char *text);
bool value_speeds(void *field, const char *text);
bool value_hud(void *field, const char *text);
bool value_corner(void *field, const char *text);
bool value_duration(void *field, const char *text);
bool value_seconds(void *field, const char *text);
bool value_battery_cap(void *field, const char *text);
bool value_audio(void *field, const char *text);
bool value_vsync(void *field, const char *text);
bool value_hitch(void *field, const char *text);

/* These store the pointer, so the text must outlive the options. */
bool value_path(void *field, const char *text);
bool value_names(void *field, const char *text);
bool value_rates(void *field, const char *text);
bool value_key(void *field, const char *text); /* "off" becomes an empty string. */
