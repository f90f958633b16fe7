/* How the Vulkan loader comes to our layer. The names are those in data/layer.json.in. */
#ifndef TICKWARP_OS_LAYER_H
#define TICKWARP_OS_LAYER_H

#include <limits.h>
#include <stdbool.h>

#define LAYER_ENABLE "ENABLE_VK_LAYER_TICKWARP"
#define LAYER_DISABLE "DISABLE_VK_LAYER_TICKWARP"
#define LAYER_MANIFEST "vulkan/implicit_layer.d/tickwarp.json"

/* Finds the data directory that holds the manifest for the shim at this path, built or installed.
 */
bool layer_find_home(const char *shim, char home[PATH_MAX]);

#endif
