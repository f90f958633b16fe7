#include "cli/settings/values.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/settings/key_combo.h"
#include "cli/util/say.h"
#include "options/values.h"

const struct option_spec *values_find_option(const char *name, size_t length)
{
    g_autofree char *plain = format("%.*s", (int)length, name);
    g_strdelimit(plain, " ", '-');
    const struct option_spec *spec = option_specs;
    while (spec->name && !text_is(plain, spec->name))
        spec++;
    return spec->name ? spec : NULL;
}

bool values_accepts(const struct option_spec *spec, const char *value)
{
    return option_parse(spec, &(struct options)OPTIONS_DEFAULT, value) &&
           (spec->kind != OPTION_KEY || text_is(value, "off") ||
            key_combo_parse(&(struct key_combo){0}, value));
}

char *values_check(const struct option_spec *spec, const char *spelling, const char *value)
{
    char why[OPTION_WHY_MAX];
    if (values_accepts(spec, value))
        return NULL;
    option_explain(spec, spelling, value, why, sizeof(why));
    return format("%s", why);
}

bool values_is_path(const struct option_spec *spec)
{
    return spec->parse == value_path;
}

/* Returns 0, or the error that creating the log would meet. */
static int check_log_place(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno != ENOENT || !*text_basename(path))
            return errno;
    } else if (!S_ISREG(status.st_mode) || status.st_size == 0 ||
               file_descriptor_named(path) >= 0) {
        return access(path, W_OK) == 0 ? 0 : errno;
    }
    g_autofree char *copy = format("%s", path);
    return access(dirname(copy), W_OK | X_OK) == 0 ? 0 : errno;
}

bool values_may_mean_directory(const char *path)
{
    return access(path, F_OK) != 0 && !strchr(text_basename(path), '.');
}

static char *absolute(const char *path)
{
    const char *home = getenv("HOME");
    if (home && *home == '/' && path[0] == '~' && (path[1] == '/' || !path[1]))
        return format("%s%s", home, path + 1);
    g_autofree char *directory = path[0] == '/' ? NULL : getcwd(NULL, 0);
    if (!directory)
        return format("%s", path);
    return strcmp(path, ".") == 0 ? g_steal_pointer(&directory) : format("%s/%s", directory, path);
}

char *values_settle(const struct option_spec *spec, const char *spelling, const char *value,
                    char **out)
{
    char *why = values_check(spec, spelling, value);
    if (why)
        return why;
    g_autofree char *settled = values_is_path(spec) ? absolute(value) : format("%s", value);
    int error = values_is_path(spec) ? check_log_place(settled) : 0;
    if (error)
        return format("bad value '%s' for %s: %s; %s takes %s", value, spelling, strerror(error),
                      spec->name, spec->accepts);
    if (option_id(spec) == OPTION_LOG_TO && values_may_mean_directory(settled))
        return format("bad value '%s' for %s: there is no such directory. Create it, or for a file "
                      "give a name with an ending such as .csv",
                      value, spelling);
    why = values_check(spec, spelling, settled);
    if (!why)
        *out = g_steal_pointer(&settled);
    return why;
}
