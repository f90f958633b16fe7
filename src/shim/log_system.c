#include "shim/log_system.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

/* Stores what follows `key` at the start of a line, near the top of a file. */
static void set_from_file(struct log_system *system, enum log_field field, const char *path,
                          const char *key)
{
    char text[4096] = "\n";
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    const char *line = read(fd, text + 1, sizeof(text) - 2) > 0 ? strstr(text, key) : NULL;
    close(fd);
    if (line) {
        const char *value = line + strlen(key);
        logrow_set_field(system, field, value + strspn(value, " \t:="));
    }
}

void log_system_describe(struct log_system *system)
{
    set_from_file(system, LOG_OS, "/etc/os-release", "\nPRETTY_NAME");
    set_from_file(system, LOG_CPU, "/proc/cpuinfo", "\nmodel name");
    /* MangoHud puts the frequency governor under this heading, and readers expect that. */
    set_from_file(system, LOG_SCHEDULER, "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor",
                  "\n");
    struct utsname names;
    if (uname(&names) == 0)
        logrow_set_field(system, LOG_KERNEL, names.release);
    struct sysinfo info;
    if (sysinfo(&info) == 0)
        snprintf(system->fields[LOG_RAM], sizeof(system->fields[LOG_RAM]), "%llu",
                 (unsigned long long)info.totalram * info.mem_unit / 1024);
}
