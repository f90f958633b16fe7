/* How the Vulkan loader comes to our layer. The names are those in data/layer.json.in. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define LAYER_ENABLE "ENABLE_VK_LAYER_TICKWARP"
#define LAYER_DISABLE "DISABLE_VK_LAYER_TICKWARP"
#define LAYER_DIRS "XDG_DATA_DIRS"
#define LAYER_ONLY_PATH "VK_IMPLICIT_LAYER_PATH"
#define LAYER_FIRST_PATH "VK_ADD_IMPLICIT_LAYER_PATH"
#define LAYER_ENTRY_MAX 16384
#define LAYER_MANIFEST "vulkan/implicit_layer.d/tickwarp.json"
#define LAYER_MANIFEST_I386 "vulkan/implicit_layer.d/tickwarp-i386.json"

/* Finds the data directory that holds the manifest for the shim at this path, built
 * or installed. */
bool layer_find_home(const char *shim, char home[PATH_MAX]);

/* Writes a LAYER_DIRS variable, as "NAME=value", that leads the loader to the manifest in `home`
 * too. Returns false if its present value `dirs`, which may be NULL, needs no change, or cannot be
 * changed. */
bool layer_extend_dirs(const char *home, const char *dirs, char *entry, size_t size);

/* Loaders since 1.3.296 look nowhere else if LAYER_ONLY_PATH is set, and otherwise look first in
 * LAYER_FIRST_PATH, which puts our layer above gamescope's. This writes the one that is needed, as
 * "NAME=value" with our manifests in front, or returns false. `get` reads the environment. */
bool layer_extend_path(const char *home, const char *(*get)(const char *name), char *entry,
                       size_t size);
