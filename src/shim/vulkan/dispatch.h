/* The Vulkan layer's own state, shared by its loader side and its presenting side. */
#ifndef TICKWARP_SHIM_VULKAN_DISPATCH_H
#define TICKWARP_SHIM_VULKAN_DISPATCH_H

#define VK_NO_PROTOTYPES
#include <stdatomic.h>
#include <stdbool.h>
#include <vulkan/vulkan_core.h>

/* clang-format off */
#define VULKAN_INSTANCE_CALLS(X) \
    X(DestroyInstance) X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceSurfacePresentModesKHR)
#define VULKAN_DEVICE_CALLS(X) \
    X(DestroyDevice) X(CreateSwapchainKHR) X(DestroySwapchainKHR) X(QueuePresentKHR) \
    X(QueueSubmit) X(QueueWaitIdle) X(CreateFence) X(DestroyFence) X(ResetFences) \
    X(GetFenceStatus) X(WaitForFences)
/* clang-format on */
#define VULKAN_SWAPCHAINS 8

struct vulkan_instance {
    VkInstance handle;
    PFN_vkGetInstanceProcAddr find;
    bool is_gl; /* Zink's: its frames have been through the OpenGL hooks already */
#define X(name) PFN_vk##name name;
    VULKAN_INSTANCE_CALLS(X)
#undef X
};

struct vulkan_device {
    VkDevice handle;
    VkPhysicalDevice gpu;
    const struct vulkan_instance *instance;
    PFN_vkGetDeviceProcAddr find;
#define X(name) PFN_vk##name name;
    VULKAN_DEVICE_CALLS(X)
#undef X
    _Atomic int vsync; /* as it was when the last swapchain was made */
    _Atomic int vsync_urged;
    atomic_flag fence_taken;
    bool fence_submitted;
    VkFence fence;
    /* Swapchains that were made for several modes, and that we hold to one. */
    struct {
        _Atomic uint64_t swapchain;
        VkPresentModeKHR mode;
    } held[VULKAN_SWAPCHAINS];
};

/* For a device or one of its queues. */
struct vulkan_device *vulkan_device_of(const void *handle);

VKAPI_ATTR VkResult VKAPI_CALL vulkan_create_swapchain(VkDevice handle,
                                                       const VkSwapchainCreateInfoKHR *info,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkSwapchainKHR *out);
VKAPI_ATTR void VKAPI_CALL vulkan_destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                                                    const VkAllocationCallbacks *allocator);

/* Presents, with each swapchain in the mode that we hold it to. */
VkResult vulkan_present_as_held(struct vulkan_device *device, VkQueue queue,
                                const VkPresentInfoKHR *info);

VKAPI_ATTR VkResult VKAPI_CALL vulkan_present(VkQueue queue, const VkPresentInfoKHR *info);

/* The device is about to be destroyed. */
void vulkan_drop_fence(struct vulkan_device *device);

#endif
