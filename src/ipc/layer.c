#include "ipc/layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "base/units.h"
#include "config.h"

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

bool layer_extend_dirs(const char *home, const char *dirs, char *entry, size_t size)
{
    dirs = dirs && *dirs ? dirs : "/usr/local/share:/usr/share";
    /* A container mounts its host under /run. It has imported our manifest already, and the host's
     * other manifests would not work inside it. Our directory comes last, so that it hides none of
     * the game's. */
    return !is_listed(dirs, home) && !text_starts_with(home, "/run/host/") &&
           !text_starts_with(home, "/run/parent/") &&
           (size_t)snprintf(entry, size, LAYER_DIRS "=%s:%s", dirs, home) < size;
}

/* The files are named and not their directory, which may hold layers that the user has left out. */
bool layer_extend_path(const char *home, const char *(*get)(const char *name), char *entry,
                       size_t size)
{
    static const char *const manifests[] = {LAYER_MANIFEST, LAYER_MANIFEST_I386};
    if (!get(LAYER_ONLY_PATH) && !get("ENABLE_GAMESCOPE_WSI"))
        return false;
    const char *name = get(LAYER_ONLY_PATH) ? LAYER_ONLY_PATH : LAYER_FIRST_PATH;
    const char *given = get(name) ? get(name) : "";
    if (strchr(home, ':'))
        return false;
    size_t start = (size_t)snprintf(entry, size, "%s=", name);
    size_t used = start;
    for (size_t i = 0; i < COUNT_OF(manifests) && used < size; i++) {
        char file[PATH_MAX + sizeof(LAYER_MANIFEST_I386)];
        snprintf(file, sizeof(file), "%s/%s", home, manifests[i]);
        if (access(file, R_OK) == 0 && !is_listed(given, file))
            used += (size_t)snprintf(entry + used, size - used, "%s:", file);
    }
    if (used == start || used + strlen(given) >= size)
        return false;
    /* With nothing to follow it, the last colon goes. */
    memcpy(entry + used - !*given, given, strlen(given) + 1);
    return true;
}
