#include "shim/vulkan/queue.h"

#define FAMILIES_MAX 32
/* A family that draws or computes can copy, whether it says so or not. */
#define COPYING_FLAGS (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT)

struct vulkan_queue {
    struct record record;
    uint32_t family;
};

static void note_queue(struct vulkan_device *device, VkQueue handle, uint32_t family)
{
    if (!handle || registry_find(&device->queues, (uintptr_t)handle))
        return;
    struct vulkan_queue *queue = registry_claim(&device->queues, sizeof(*queue));
    if (queue) {
        queue->family = family;
        queue->record.key = (uintptr_t)handle;
    }
}

void vulkan_get_queue(VkDevice handle, uint32_t family, uint32_t index, VkQueue *out)
{
    struct vulkan_device *device = vulkan_device_of(handle);
    device->GetDeviceQueue(handle, family, index, out);
    note_queue(device, *out, family);
}

void vulkan_get_queue2(VkDevice handle, const VkDeviceQueueInfo2 *info, VkQueue *out)
{
    struct vulkan_device *device = vulkan_device_of(handle);
    device->GetDeviceQueue2(handle, info, out);
    note_queue(device, *out, info->queueFamilyIndex);
}

bool vulkan_queue_copies(const struct vulkan_device *device, VkQueue queue, uint32_t *family)
{
    const struct vulkan_queue *known = registry_find(&device->queues, (uintptr_t)queue);
    if (!known)
        return false;
    VkQueueFamilyProperties families[FAMILIES_MAX];
    uint32_t count = FAMILIES_MAX;
    device->instance->GetPhysicalDeviceQueueFamilyProperties(device->gpu, &count, families);
    *family = known->family;
    return *family < count && families[*family].queueFlags & COPYING_FLAGS;
}

/* The frame may be drawn on another queue, and then only the present's semaphores tell when it is
 * done. Waiting for them uses them up, so the same batch signals them again for the present. */
bool vulkan_queue_submit_before(const struct vulkan_device *device, VkQueue queue,
                                const VkPresentInfoKHR *present, VkCommandBuffer commands,
                                VkFence fence)
{
    VkPipelineStageFlags stages[present->waitSemaphoreCount + 1];
    for (uint32_t i = 0; i < present->waitSemaphoreCount; i++)
        stages[i] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo batch = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = present->waitSemaphoreCount,
        .pWaitSemaphores = present->pWaitSemaphores,
        .pWaitDstStageMask = stages,
        .commandBufferCount = commands ? 1 : 0,
        .pCommandBuffers = &commands,
        .signalSemaphoreCount = present->waitSemaphoreCount,
        .pSignalSemaphores = present->pWaitSemaphores,
    };
    return device->QueueSubmit(queue, 1, &batch, fence) == VK_SUCCESS;
}
