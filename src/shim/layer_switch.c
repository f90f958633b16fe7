#include "shim/layer_switch.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "os/layer.h"
#include "shim/environment.h"
#include "shim/next.h"

#define DIRS "XDG_DATA_DIRS"
#define USUAL_DIRS "/usr/local/share:/usr/share"

static bool is_listed(const char *list, const char *directory)
{
    size_t length = strlen(directory);
    for (; *(list += strspn(list, ":")); list += strcspn(list, ":")) {
        const char *end = list + length;
        if (strncmp(list, directory, length) == 0 && strchr(":", end[strspn(end, "/")]))
            return true;
    }
    return false;
}

void layer_switch_on(void)
{
    static char enable[] = LAYER_ENABLE "=1";
    char home[PATH_MAX];
    if (environment_get(LAYER_ENABLE))
        return;
    environment_put(enable);
    const char *dirs = environment_get(DIRS);
    dirs = dirs && *dirs ? dirs : USUAL_DIRS;
    if (!layer_find_home(next.self.path, home) || is_listed(dirs, home))
        return;
    /* Last, so that it hides none of the game's data. */
    size_t size = sizeof(DIRS "=:") + strlen(dirs) + strlen(home);
    char *entry = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (entry != MAP_FAILED && snprintf(entry, size, DIRS "=%s:%s", dirs, home) > 0)
        environment_put(entry);
}
