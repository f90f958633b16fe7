#include "base/power.h"

#include <dirent.h>
#include <stdio.h>

#include "base/file.h"
#include "base/text.h"

#define SUPPLIES "/sys/class/power_supply"

static bool says(const char *supply, const char *attribute, const char *value)
{
    char path[320];
    char text[32];
    snprintf(path, sizeof(path), SUPPLIES "/%s/%s", supply, attribute);
    return file_read(path, text, sizeof(text)) && text_starts_with(text, value);
}

bool power_is_on_battery(void)
{
    DIR *dir = opendir(SUPPLIES);
    bool drains = false;
    bool is_plugged_in = false;
    for (const struct dirent *entry; dir && (entry = readdir(dir));) {
        const char *name = entry->d_name;
        if (name[0] == '.' || says(name, "scope", "Device"))
            continue;
        if (says(name, "type", "Battery"))
            drains |= says(name, "status", "Discharging");
        else
            is_plugged_in |= says(name, "type", "Mains") && says(name, "online", "1");
    }
    if (dir)
        closedir(dir);
    return drains && !is_plugged_in;
}
