#include "cli/util/program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/util/say.h"

static bool is_runnable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *program_find(const char *name)
{
    if (strchr(name, '/'))
        return is_runnable(name) ? format("%s", name) : NULL;
    const char *search = getenv("PATH");
    for (const char *place = search ? search : "/bin:/usr/bin";; place++) {
        int length = (int)strcspn(place, ":");
        char *path = format("%.*s%s%s", length, place, length ? "/" : "", name);
        if (is_runnable(path))
            return path;
        free(path);
        place += length;
        if (!*place)
            return NULL;
    }
}

bool program_exists(const char *name)
{
    char *path = program_find(name);
    bool found = path;
    free(path);
    return found;
}
