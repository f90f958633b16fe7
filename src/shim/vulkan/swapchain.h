/* The layer's record of each swapchain, and `vsync` in Vulkan, which is a swapchain's
 * present mode. */
#pragma once

#include "shim/vulkan/dispatch.h"
#include "shim/vulkan/readback.h"

struct vulkan_swapchain {
    struct record record;
    VkSurfaceKHR surface;
    /* The `vsync` that it was made under, or that the game has since been asked to make a new one
     * for. */
    int vsync;
    /* The game made it for several present modes, and we hold it to this one. */
    bool overrides_mode;
    VkPresentModeKHR mode;

    struct vulkan_readback readback;
    bool is_for_film;    /* It was made during a film, so a new one would be no more readable. */
    int unread_presents; /* It counts those of this film, if a new swapchain would help. */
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

/* The device is about to be destroyed. */
void vulkan_forget_swapchains(struct vulkan_device *device);

/* Presents, with each swapchain in the mode that we hold it to. */
VkResult vulkan_present_as_held(struct vulkan_device *device, VkQueue queue,
                                const VkPresentInfoKHR *info);
