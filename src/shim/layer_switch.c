#include "shim/layer_switch.h"

#include "os/layer.h"
#include "shim/environment.h"
#include "shim/next.h"

void layer_switch_on(void)
{
    static char enable[] = LAYER_ENABLE "=1";
    static char dirs[LAYER_ENTRY_MAX];
    if (!environment_get(LAYER_ENABLE))
        environment_put(enable);
    if (layer_extend_dirs(next.self.path, environment_get(LAYER_DIRS), dirs, sizeof(dirs)))
        environment_put(dirs);
}
