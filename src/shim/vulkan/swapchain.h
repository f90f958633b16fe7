/* The layer's record of each swapchain, and `vsync` in Vulkan, which is a swapchain's
 * present mode. */
#pragma once

#include "shim/vulkan/dispatch.h"

struct vulkan_swapchain {
    struct record record;
    VkSurfaceKHR surface;
    /* The `vsync` that it was made under, or that the game has since been asked to make a new one
     * for. */
    int vsync;
    /* The game made it for several present modes, and we hold it to this one. */
    bool overrides_mode;
    VkPresentModeKHR mode;
};

/* Returns NULL if there is no record. */
struct vulkan_swapchain *vulkan_swapchain_of(const struct vulkan_device *device,
                                             VkSwapchainKHR swapchain);

VKAPI_ATTR VkResult VKAPI_CALL vulkan_create_swapchain(VkDevice handle,
                                                       const VkSwapchainCreateInfoKHR *info,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkSwapchainKHR *out);
VKAPI_ATTR void VKAPI_CALL vulkan_destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                                                    const VkAllocationCallbacks *allocator);

/* Presents, with each swapchain in the mode that we hold it to. */
VkResult vulkan_present_as_held(struct vulkan_device *device, VkQueue queue,
                                const VkPresentInfoKHR *info);
