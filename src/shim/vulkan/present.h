/* Vulkan, as an adapter onto the frame path. */
#pragma once

#include "shim/vulkan/dispatch.h"

VKAPI_ATTR VkResult VKAPI_CALL vulkan_present(VkQueue queue, const VkPresentInfoKHR *info);

/* The device is about to be destroyed. */
void vulkan_drop_fence(struct vulkan_device *device);
