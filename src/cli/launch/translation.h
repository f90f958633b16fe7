/* Passes `uncap` and `vsync` on to DXVK and vkd3d-proton, which translate Direct3D into Vulkan.
 * They have limiters of their own above our Vulkan layer, and read their settings only once. */
#pragma once

#include "options/options.h"

/* Sets their variables for the game that these words start. Whatever the user has set for them
 * stays in force. */
void translation_configure(const struct options *options, char *const *words);
