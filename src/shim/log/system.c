#include "shim/log/system.h"

#include <stdio.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include "base/file.h"

static void set_from_file(struct log_system *system, enum log_field field, const char *path,
                          const char *key)
{
    char text[4096];
    logrow_set_field(system, field, file_value(path, key, text, sizeof(text)));
}

void log_system_describe(struct log_system *system)
{
    set_from_file(system, LOG_OS, "/etc/os-release", "PRETTY_NAME");
    set_from_file(system, LOG_CPU, "/proc/cpuinfo", "model name");
    /* MangoHud puts the frequency governor under this heading, and readers expect that. */
    set_from_file(system, LOG_SCHEDULER, "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor",
                  "");
    struct utsname names;
    if (uname(&names) == 0)
        logrow_set_field(system, LOG_KERNEL, names.release);
    struct sysinfo info;
    if (sysinfo(&info) == 0)
        snprintf(system->fields[LOG_RAM], sizeof(system->fields[LOG_RAM]), "%llu",
                 (unsigned long long)info.totalram * info.mem_unit / 1024);
}
