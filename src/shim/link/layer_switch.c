#include "shim/link/layer_switch.h"

#include "ipc/layer.h"
#include "shim/host/environment.h"
#include "shim/host/next.h"
#include "shim/session/session.h"

void layer_switch_on(void)
{
    static char enable[] = LAYER_ENABLE "=1";
    static char dirs[LAYER_ENTRY_MAX];
    static char path[LAYER_ENTRY_MAX];
    if (!environment_get(LAYER_ENABLE))
        environment_put(enable);
    char home[PATH_MAX];
    if (!layer_find_home(next.self.path, home))
        return;
    const char *given = environment_get(LAYER_DIRS);
    if (layer_extend_dirs(home, given, dirs, sizeof(dirs)))
        environment_put(dirs);
    if (layer_extend_path(home, environment_get, path, sizeof(path)))
        environment_put(path);
}
