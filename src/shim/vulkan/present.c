#include "shim/vulkan/present.h"

#include <stdio.h>

#include "shim/frame/frame.h"
#include "shim/session/message.h"
#include "shim/session/session.h"
#include "shim/vulkan/swapchain.h"

#define FENCE_TIMEOUT_NS NS_PER_S

/* The frame's display is the device, and its context the queue, which is ours during a present. */
static struct vulkan_device *device_of(const struct frame *frame)
{
    return frame->display;
}

static void prepare(struct frame *frame)
{
}

/* An empty submission's fence passes when all that went before it on the queue is done. */
static bool submit_fence(struct vulkan_device *device, VkQueue queue)
{
    const VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (!device->fence &&
        device->CreateFence(device->handle, &info, NULL, &device->fence) != VK_SUCCESS) {
        device->fence = VK_NULL_HANDLE;
        return false;
    }
    if (device->fence_submitted &&
        (device->GetFenceStatus(device->handle, device->fence) != VK_SUCCESS ||
         device->ResetFences(device->handle, 1, &device->fence) != VK_SUCCESS))
        return false;
    return device->fence_submitted =
               device->QueueSubmit(queue, 0, NULL, device->fence) == VK_SUCCESS;
}

static void flush(struct frame *frame, bool fenced)
{
    struct vulkan_device *device = device_of(frame);
    if (!fenced || atomic_flag_test_and_set(&device->fence_taken))
        return;
    if (submit_fence(device, frame->context))
        frame->fence = device;
    else
        atomic_flag_clear(&device->fence_taken);
}

static bool is_drawn(struct frame *frame)
{
    const struct vulkan_device *device = device_of(frame);
    return device->GetFenceStatus(device->handle, device->fence) != VK_NOT_READY;
}

static void drop_fence(struct frame *frame)
{
    atomic_flag_clear(&device_of(frame)->fence_taken);
}

void vulkan_drop_fence(struct vulkan_device *device)
{
    if (device->fence_submitted)
        device->WaitForFences(device->handle, 1, &device->fence, VK_TRUE, FENCE_TIMEOUT_NS);
    if (device->fence)
        device->DestroyFence(device->handle, device->fence, NULL);
}

static void finish(struct frame *frame)
{
    device_of(frame)->QueueWaitIdle(frame->context);
}

static void describe(struct frame *frame, struct log_system *system)
{
    VkPhysicalDeviceProperties gpu;
    char version[32];
    device_of(frame)->instance->GetPhysicalDeviceProperties(device_of(frame)->gpu, &gpu);
    snprintf(version, sizeof(version), "Vulkan %u.%u.%u", VK_VERSION_MAJOR(gpu.apiVersion),
             VK_VERSION_MINOR(gpu.apiVersion), VK_VERSION_PATCH(gpu.apiVersion));
    logrow_set_field(system, LOG_GPU, gpu.deviceName);
    logrow_set_field(system, LOG_DRIVER, version);
}

/* The present mode was set when the swapchain was made. */
static int64_t set_vsync(struct frame *frame, int vsync)
{
    return NS_FOREVER;
}

static const struct frame_api vulkan = {
    .name = "Vulkan",
    .prepare = prepare,
    .flush = flush,
    .is_drawn = is_drawn,
    .drop_fence = drop_fence,
    .finish = finish,
    .describe = describe,
    .set_vsync = set_vsync,
};

/* A present mode lasts as long as its swapchain. Every game has to expect "suboptimal", and most
 * answer it with a new swapchain. */
static VkResult ask_for_new_swapchain(struct vulkan_device *device, const VkPresentInfoKHR *info)
{
    int vsync = session.vulkan_vsync;
    bool is_outdated = false;
    for (uint32_t i = 0; i < info->swapchainCount; i++) {
        struct vulkan_swapchain *swapchain = vulkan_swapchain_of(device, info->pSwapchains[i]);
        if (swapchain && swapchain->vsync != vsync) {
            swapchain->vsync = vsync;
            is_outdated = true;
        }
    }
    if (!is_outdated)
        return VK_SUCCESS;
    message(MESSAGE_NOTICE, "in Vulkan, vsync changes when the game makes a new swapchain. It has "
                            "been asked to; if it does not, resize its window");
    return VK_SUBOPTIMAL_KHR;
}

/* One call is one frame, however many swapchains it has. */
VkResult vulkan_present(VkQueue queue, const VkPresentInfoKHR *info)
{
    struct vulkan_device *device = vulkan_device_of(queue);
    struct frame frame = {
        .api = &vulkan,
        .display = device,
        .window = info->swapchainCount ? (uintptr_t)info->pSwapchains[0] : 0,
        .context = queue,
    };
    frame_begin(&frame);
    VkResult result = vulkan_present_as_held(device, queue, info);
    frame_end(&frame);
    return result == VK_SUCCESS ? ask_for_new_swapchain(device, info) : result;
}
