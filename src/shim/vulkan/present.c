#include "shim/vulkan/present.h"

#include <stdio.h>

#include "shim/frame/film_player.h"
#include "shim/frame/frame.h"
#include "shim/session/message.h"
#include "shim/session/session.h"
#include "shim/vulkan/queue.h"
#include "shim/vulkan/swapchain.h"

#define FENCE_TIMEOUT_NS NS_PER_S
/* A game gets this many presents in which to answer "suboptimal" during a film. */
#define PATIENT_PRESENTS 4

/* The frame's context is the queue, which is ours during a present. */
struct vulkan_frame {
    struct frame frame;
    struct vulkan_device *device;
    const VkPresentInfoKHR *info;
};

static struct vulkan_device *device_of(const struct frame *frame)
{
    return ((const struct vulkan_frame *)frame)->device;
}

static void prepare(struct frame *frame)
{
}

/* The fence passes when all that the present waits for is done. */
static bool submit_fence(struct vulkan_device *device, VkQueue queue,
                         const VkPresentInfoKHR *present)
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
    device->fence_submitted =
        vulkan_queue_submit_before(device, queue, present, NULL, device->fence);
    return device->fence_submitted;
}

static void flush(struct frame *frame, bool fenced)
{
    struct vulkan_device *device = device_of(frame);
    if (!fenced || atomic_flag_test_and_set(&device->fence_taken))
        return;
    if (submit_fence(device, frame->context, ((struct vulkan_frame *)frame)->info))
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

/* The frame path sees only the first swapchain of a present. Returns NULL if it has no record. */
static struct vulkan_swapchain *first_swapchain(const struct vulkan_device *device,
                                                const VkPresentInfoKHR *info)
{
    return info->swapchainCount ? vulkan_swapchain_of(device, info->pSwapchains[0]) : NULL;
}

static bool read_back(struct frame *frame, struct picture *picture)
{
    const struct vulkan_frame *call = (struct vulkan_frame *)frame;
    struct vulkan_swapchain *swapchain = first_swapchain(call->device, call->info);
    return swapchain && vulkan_readback_take(call->device, &swapchain->readback, frame->context,
                                             call->info, picture);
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
    .read_back = read_back,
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
            if (info->pResults)
                info->pResults[i] = VK_SUBOPTIMAL_KHR;
        }
    }
    if (!is_outdated)
        return VK_SUCCESS;
    message(MESSAGE_NOTICE, "in Vulkan, vsync changes when the game makes a new swapchain. It has "
                            "been asked to; if it does not, resize its window");
    return VK_SUBOPTIMAL_KHR;
}

/* A swapchain from before a film is seldom readable. Some games answer "suboptimal" only if their
 * window's size has changed, so those are told once that the swapchain is out of date. */
static VkResult ask_for_readable_swapchain(struct vulkan_swapchain *swapchain)
{
    if (swapchain->readback.is_possible || swapchain->is_for_film)
        return VK_SUCCESS;
    int earlier = swapchain->unread_presents++;
    if (earlier == PATIENT_PRESENTS)
        return VK_ERROR_OUT_OF_DATE_KHR;
    return earlier == 0 ? VK_SUBOPTIMAL_KHR : VK_SUCCESS;
}

/* Comes after a present that the driver took, and returns what to tell the game. */
static VkResult follow_film(const struct vulkan_device *device, const VkPresentInfoKHR *info,
                            VkResult result)
{
    struct vulkan_swapchain *swapchain = first_swapchain(device, info);
    if (!swapchain)
        return result;
    if (!film_player_is_asked()) {
        swapchain->unread_presents = 0;
        vulkan_readback_release(device, &swapchain->readback);
        return result;
    }
    VkResult request = ask_for_readable_swapchain(swapchain);
    if (request == VK_SUCCESS)
        return result;
    if (info->pResults)
        info->pResults[0] = request;
    return request;
}

/* A game makes a new swapchain at each resize, but keeps the surface. */
static uintptr_t window_of(const struct vulkan_device *device, const VkPresentInfoKHR *info)
{
    if (info->swapchainCount == 0)
        return 0;
    const struct vulkan_swapchain *swapchain = vulkan_swapchain_of(device, info->pSwapchains[0]);
    return swapchain ? (uintptr_t)swapchain->surface : (uintptr_t)info->pSwapchains[0];
}

/* One call is one frame, however many swapchains it has. */
VkResult vulkan_present(VkQueue queue, const VkPresentInfoKHR *info)
{
    struct vulkan_device *device = vulkan_device_of(queue);
    struct vulkan_frame call = {
        .frame.api = &vulkan,
        .frame.display = device->instance->handle,
        .frame.window = window_of(device, info),
        .frame.context = queue,
        .device = device,
        .info = info,
    };
    frame_begin(&call.frame);
    VkResult result = vulkan_present_as_held(device, queue, info);
    frame_end(&call.frame);
    if (result == VK_SUCCESS)
        result = ask_for_new_swapchain(device, info);
    return result >= 0 ? follow_film(device, info, result) : result;
}
