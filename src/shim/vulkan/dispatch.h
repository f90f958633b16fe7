/* The layer's record of each Vulkan instance and device, with the next layer's functions for it. */
#pragma once

#define VK_NO_PROTOTYPES
#include <stdatomic.h>
#include <stdbool.h>
#include <vulkan/vulkan_core.h>

#include "shim/vulkan/registry.h"

/* clang-format off */
#define VULKAN_INSTANCE_CALLS(X) \
    X(DestroyInstance) X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceSurfacePresentModesKHR) \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR) X(GetPhysicalDeviceMemoryProperties) \
    X(GetPhysicalDeviceQueueFamilyProperties)
#define VULKAN_DEVICE_CALLS(X) \
    X(DestroyDevice) X(CreateSwapchainKHR) X(DestroySwapchainKHR) X(QueuePresentKHR) \
    X(QueueSubmit) X(QueueWaitIdle) X(CreateFence) X(DestroyFence) X(ResetFences) \
    X(GetFenceStatus) X(WaitForFences) X(GetDeviceQueue) X(GetDeviceQueue2) \
    X(GetSwapchainImagesKHR) X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) \
    X(AllocateMemory) X(FreeMemory) X(BindBufferMemory) X(MapMemory) X(CreateCommandPool) \
    X(DestroyCommandPool) X(AllocateCommandBuffers) X(BeginCommandBuffer) X(EndCommandBuffer) \
    X(CmdPipelineBarrier) X(CmdCopyImageToBuffer)
/* clang-format on */

struct vulkan_instance {
    struct record record;
    VkInstance handle;
    PFN_vkGetInstanceProcAddr find;
    bool is_direct3d; /* It is DXVK's or vkd3d-proton's. */
    bool is_gl;       /* It is Zink's, whose frames have been through the OpenGL hooks already. */
    bool is_below_gamescope; /* Its calls have been through gamescope's layer. */
#define X(name) PFN_vk##name name;
    VULKAN_INSTANCE_CALLS(X)
#undef X
};

struct vulkan_device {
    struct record record;
    VkDevice handle;
    VkPhysicalDevice gpu;
    const struct vulkan_instance *instance;
    PFN_vkGetDeviceProcAddr find;
#define X(name) PFN_vk##name name;
    VULKAN_DEVICE_CALLS(X)
#undef X
    struct registry queues;
    struct registry swapchains;
    _Atomic bool has_unknown_links; /* A present's chain could not be copied. */

    /* One present at a time may use this fence, to see when the GPU has drawn its frame. */
    atomic_flag fence_taken;
    bool fence_submitted;
    VkFence fence;
};

extern struct registry vulkan_instances;
extern struct registry vulkan_devices;

/* A dispatchable handle begins with the loader's dispatch pointer, which serves as its key.
 * Physical devices share their instance's key, and queues share their device's. */
static inline uint64_t vulkan_key(const void *handle)
{
    return handle ? *(const uintptr_t *)handle : 0;
}

/* The loader sets that pointer only in what the game makes. The layers below ours need it in a
 * command buffer of our own too. */
static inline void vulkan_adopt(const struct vulkan_device *device, VkCommandBuffer commands)
{
    *(uintptr_t *)commands = (uintptr_t)vulkan_key(device->handle);
}

/* These return NULL for a handle that was not made through the layer. */
struct vulkan_instance *vulkan_instance_of(const void *handle);
struct vulkan_device *vulkan_device_of(const void *handle);
