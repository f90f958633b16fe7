#include "cli/commands.h"

#include <string.h>

#include "base/units.h"

command_main *commands_find(const char *word)
{
    static const struct {
        const char *name;
        command_main *run;
    } commands[] = {
        {"ctl", ctl_main},     {"demo", demo_main},     {"doctor", doctor_main},
        {"probe", probe_main}, {"report", report_main}, {"status", status_main},
        {"top", top_main},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0)
            return commands[i].run;
    }
    return NULL;
}
