#include "cli/util/proc.h"

#include <string.h>

#include "base/text.h"
#include "cli/util/memory.h"

pid_t *proc_list(void)
{
    GArray *pids = g_array_new(true, false, sizeof(pid_t));
    g_autoptr(GDir) dir = g_dir_open("/proc", 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        pid_t pid = (pid_t)text_number(name);
        if (pid > 0)
            g_array_append_val(pids, pid);
    }
    return (pid_t *)g_array_free(pids, false);
}

char *proc_read(pid_t pid, const char *file, size_t *size)
{
    g_autofree char *path = format("/proc/%d/%s", (int)pid, file);
    char *text;
    return g_file_get_contents(path, &text, size, NULL) ? text : g_strdup("");
}

char *proc_variable(pid_t pid, const char *name)
{
    size_t size = 0;
    g_autofree char *entries = proc_read(pid, "environ", &size);
    for (const char *entry = entries; entry < entries + size; entry += strlen(entry) + 1) {
        if (text_starts_with(entry, name) && entry[strlen(name)] == '=')
            return g_strdup(entry + strlen(name) + 1);
    }
    return NULL;
}

bool proc_has_open(pid_t pid, const char *start)
{
    g_autofree char *directory = format("/proc/%d/fd", (int)pid);
    g_autoptr(GDir) dir = g_dir_open(directory, 0, NULL);
    for (const char *number; dir && (number = g_dir_read_name(dir));) {
        g_autofree char *path = format("%s/%s", directory, number);
        g_autofree char *target = g_file_read_link(path, NULL);
        if (target && g_str_has_prefix(target, start))
            return true;
    }
    return false;
}
