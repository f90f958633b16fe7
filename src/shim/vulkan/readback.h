/* Reads the image that a game is about to present, for the probe. Vulkan lets one thread at a time
 * use a swapchain, so nothing here needs a lock. */
#pragma once

#include "ipc/picture.h"
#include "shim/vulkan/dispatch.h"

/* Each swapchain has one, which starts as all zero. */
struct vulkan_readback {
    bool is_possible;
    VkFormat format;
    VkExtent2D extent;

    /* These are made for the first picture. */
    uint32_t family;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *pixels; /* It is set last, once all the others exist. */
    VkFence fence;
    bool is_pending; /* The GPU may still be copying. */
};

/* Changes a new swapchain's `info` so that its images can be read, if its surface allows that. */
void vulkan_readback_enable(const struct vulkan_device *device, VkSwapchainCreateInfoKHR *info);

/* Notes how the swapchain is made. */
void vulkan_readback_init(struct vulkan_readback *readback, const VkSwapchainCreateInfoKHR *info);

/* Reads the image of the present's first swapchain, and reallocates the picture's memory. Whether
 * or not it succeeds, the present can follow as the game gave it. */
bool vulkan_readback_take(const struct vulkan_device *device, struct vulkan_readback *readback,
                          VkQueue queue, const VkPresentInfoKHR *present, struct picture *picture);

/* Frees what was made for pictures. A later picture makes it again. */
void vulkan_readback_release(const struct vulkan_device *device, struct vulkan_readback *readback);
