/* The game's queues: which family each belongs to, and work of ours that goes before a present. */
#pragma once

#include "shim/vulkan/dispatch.h"

VKAPI_ATTR void VKAPI_CALL vulkan_get_queue(VkDevice handle, uint32_t family, uint32_t index,
                                            VkQueue *out);
VKAPI_ATTR void VKAPI_CALL vulkan_get_queue2(VkDevice handle, const VkDeviceQueueInfo2 *info,
                                             VkQueue *out);

/* Returns false if the queue is unknown, or cannot copy an image. */
bool vulkan_queue_copies(const struct vulkan_device *device, VkQueue queue, uint32_t *family);

/* Submits `commands`, which may be NULL, to run after all that the present waits for. The present
 * then waits for them too. */
bool vulkan_queue_submit_before(const struct vulkan_device *device, VkQueue queue,
                                const VkPresentInfoKHR *present, VkCommandBuffer commands,
                                VkFence fence);
