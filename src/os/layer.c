#include "os/layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "core/units.h"

bool layer_find_home(const char *shim, char home[PATH_MAX])
{
#ifdef TICKWARP_SECOND_ARCH
    static const char *const places[] = {"../../share", TICKWARP_LIBDIR32_TO_DATADIR};
#else
    static const char *const places[] = {"share", TICKWARP_LIBDIR_TO_DATADIR};
#endif
    char path[PATH_MAX + 256];
    if (!realpath(shim, path))
        return false;
    char *name = strrchr(path, '/') + 1;
    size_t room = sizeof(path) - (size_t)(name - path);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        snprintf(name, room, "%s/" LAYER_MANIFEST, places[i]);
        if (access(path, R_OK) == 0) {
            name[strlen(places[i])] = '\0';
            return realpath(path, home);
        }
    }
    return false;
}
