#include "shim/vulkan/readback.h"

#include <stdlib.h>

#include "base/units.h"
#include "shim/vulkan/pixels.h"
#include "shim/vulkan/queue.h"

#define IMAGES_MAX 64
/* The copy waits for the game's frame, which a software renderer may take long to draw. */
#define COPY_TIMEOUT_NS (4 * NS_PER_S)
#define HOST_MEMORY (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

/* A protected image may not be copied to the host, and a shared one is never handed over whole. */
static bool is_of_readable_kind(const VkSwapchainCreateInfoKHR *info)
{
    return pixels_knows_format(info->imageFormat) &&
           !(info->flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR) &&
           info->presentMode != VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR &&
           info->presentMode != VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR &&
           info->imageExtent.width > 0 && info->imageExtent.width <= PICTURE_SIDE_MAX &&
           info->imageExtent.height > 0 && info->imageExtent.height <= PICTURE_SIDE_MAX;
}

void vulkan_readback_enable(const struct vulkan_device *device, VkSwapchainCreateInfoKHR *info)
{
    VkSurfaceCapabilitiesKHR limits;
    if (!is_of_readable_kind(info) ||
        device->instance->GetPhysicalDeviceSurfaceCapabilitiesKHR(device->gpu, info->surface,
                                                                  &limits) != VK_SUCCESS ||
        !(limits.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_SRC_BIT))
        return;
    info->imageUsage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    /* Otherwise the pixels that another window covers would be undefined. */
    info->clipped = VK_FALSE;
}

void vulkan_readback_init(struct vulkan_readback *readback, const VkSwapchainCreateInfoKHR *info)
{
    *readback = (struct vulkan_readback){
        .is_possible =
            is_of_readable_kind(info) && info->imageUsage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .format = info->imageFormat,
        .extent = info->imageExtent,
    };
}

static size_t size_of_image(const struct vulkan_readback *readback)
{
    return (size_t)readback->extent.width * readback->extent.height * PIXEL_SIZE;
}

/* Every device has coherent memory for a buffer. It is slow to read unless it is cached too. */
static uint32_t choose_memory_type(const struct vulkan_device *device, uint32_t allowed)
{
    VkPhysicalDeviceMemoryProperties memory;
    device->instance->GetPhysicalDeviceMemoryProperties(device->gpu, &memory);
    uint32_t uncached = VK_MAX_MEMORY_TYPES;
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++) {
        VkMemoryPropertyFlags flags = memory.memoryTypes[i].propertyFlags;
        if (!(allowed >> i & 1) || (flags & HOST_MEMORY) != HOST_MEMORY)
            continue;
        if (flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
            return i;
        if (uncached == VK_MAX_MEMORY_TYPES)
            uncached = i;
    }
    return uncached;
}

/* A call that fails leaves its output undefined, so a handle is kept only after a success. */
static bool make_buffer(const struct vulkan_device *device, struct vulkan_readback *readback)
{
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size_of_image(readback),
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    if (device->CreateBuffer(device->handle, &info, NULL, &buffer) != VK_SUCCESS)
        return false;
    readback->buffer = buffer;

    VkMemoryRequirements needs;
    device->GetBufferMemoryRequirements(device->handle, buffer, &needs);
    const VkMemoryAllocateInfo order = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = choose_memory_type(device, needs.memoryTypeBits),
    };
    VkDeviceMemory memory;
    if (order.memoryTypeIndex == VK_MAX_MEMORY_TYPES ||
        device->AllocateMemory(device->handle, &order, NULL, &memory) != VK_SUCCESS)
        return false;
    readback->memory = memory;

    void *pixels;
    if (device->BindBufferMemory(device->handle, buffer, memory, 0) != VK_SUCCESS ||
        device->MapMemory(device->handle, memory, 0, VK_WHOLE_SIZE, 0, &pixels) != VK_SUCCESS)
        return false;
    readback->pixels = pixels;
    return true;
}

static bool make_commands(const struct vulkan_device *device, struct vulkan_readback *readback)
{
    const VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence;
    if (device->CreateFence(device->handle, &fence_info, NULL, &fence) != VK_SUCCESS)
        return false;
    readback->fence = fence;

    const VkCommandPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = readback->family,
    };
    VkCommandPool pool;
    if (device->CreateCommandPool(device->handle, &pool_info, NULL, &pool) != VK_SUCCESS)
        return false;
    readback->pool = pool;

    const VkCommandBufferAllocateInfo order = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1,
    };
    if (device->AllocateCommandBuffers(device->handle, &order, &readback->commands) != VK_SUCCESS)
        return false;
    vulkan_adopt(device, readback->commands);
    return true;
}

static bool await_copy(const struct vulkan_device *device, struct vulkan_readback *readback,
                       uint64_t timeout_ns)
{
    if (readback->is_pending && device->WaitForFences(device->handle, 1, &readback->fence, VK_TRUE,
                                                      timeout_ns) == VK_SUCCESS)
        readback->is_pending = false;
    return !readback->is_pending;
}

void vulkan_readback_release(const struct vulkan_device *device, struct vulkan_readback *readback)
{
    if (!readback->fence)
        return;
    /* What a stuck GPU may still use is better leaked. */
    if (await_copy(device, readback, COPY_TIMEOUT_NS)) {
        device->DestroyCommandPool(device->handle, readback->pool, NULL);
        device->DestroyBuffer(device->handle, readback->buffer, NULL);
        device->FreeMemory(device->handle, readback->memory, NULL);
        device->DestroyFence(device->handle, readback->fence, NULL);
    }
    *readback = (struct vulkan_readback){.is_possible = readback->is_possible,
                                         .format = readback->format,
                                         .extent = readback->extent};
}

static bool prepare(const struct vulkan_device *device, struct vulkan_readback *readback,
                    VkQueue queue)
{
    uint32_t family;
    if (!await_copy(device, readback, 0) || !vulkan_queue_copies(device, queue, &family))
        return false;
    if (readback->pixels && readback->family == family)
        return device->ResetFences(device->handle, 1, &readback->fence) == VK_SUCCESS;
    vulkan_readback_release(device, readback);
    readback->family = family;
    return make_commands(device, readback) && make_buffer(device, readback);
}

static VkImage presented_image(const struct vulkan_device *device, const VkPresentInfoKHR *present)
{
    VkImage images[IMAGES_MAX];
    uint32_t count = IMAGES_MAX;
    VkResult result =
        device->GetSwapchainImagesKHR(device->handle, present->pSwapchains[0], &count, images);
    uint32_t index = present->pImageIndices[0];
    return result >= 0 && index < count ? images[index] : VK_NULL_HANDLE;
}

/* For the present, the game has put the image into the present layout, and has given it to this
 * queue's family. */
static bool record_copy(const struct vulkan_device *device, const struct vulkan_readback *readback,
                        VkImage image)
{
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    const VkImageMemoryBarrier to_copy = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
        .oldLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1},
    };
    VkImageMemoryBarrier to_present = to_copy;
    to_present.srcAccessMask = to_present.dstAccessMask = 0;
    to_present.oldLayout = to_copy.newLayout;
    to_present.newLayout = to_copy.oldLayout;
    const VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    const VkBufferImageCopy whole = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {readback->extent.width, readback->extent.height, 1},
    };

    VkCommandBuffer commands = readback->commands;
    if (device->BeginCommandBuffer(commands, &begin) != VK_SUCCESS)
        return false;
    device->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                               VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &to_copy);
    device->CmdCopyImageToBuffer(commands, image, to_copy.newLayout, readback->buffer, 1, &whole);
    device->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                               VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0,
                               1, &to_host, 0, NULL, 1, &to_present);
    return device->EndCommandBuffer(commands) == VK_SUCCESS;
}

bool vulkan_readback_take(const struct vulkan_device *device, struct vulkan_readback *readback,
                          VkQueue queue, const VkPresentInfoKHR *present, struct picture *picture)
{
    VkImage image = readback->is_possible ? presented_image(device, present) : VK_NULL_HANDLE;
    if (!image || !prepare(device, readback, queue) || !record_copy(device, readback, image) ||
        !vulkan_queue_submit_before(device, queue, present, readback->commands, readback->fence))
        return false;
    readback->is_pending = true;
    if (!await_copy(device, readback, COPY_TIMEOUT_NS))
        return false;
    uint8_t *rgba = realloc(picture->rgba, size_of_image(readback));
    if (!rgba)
        return false;
    *picture = (struct picture){rgba, (int)readback->extent.width, (int)readback->extent.height};
    pixels_to_picture(readback->pixels, readback->format, picture);
    return true;
}
