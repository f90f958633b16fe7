#include "shim/vulkan/chain.h"

#include <string.h>

#include "base/units.h"

/* Types are given as numbers and layouts, because older headers lack many of them. */
struct value_link {
    VkBaseInStructure head;
    uint32_t value;
};

struct three_value_link {
    VkBaseInStructure head;
    uint32_t values[3];
};

struct wide_value_link {
    VkBaseInStructure head;
    uint64_t value;
};

struct compression_link {
    VkBaseInStructure head;
    uint32_t flags;
    uint32_t count;
    const void *rates;
};

struct boundary_link {
    VkBaseInStructure head;
    uint32_t flags;
    uint64_t frame;
    uint32_t image_count;
    const void *images;
    uint32_t buffer_count;
    const void *buffers;
    uint64_t tag_name;
    size_t tag_size;
    const void *tag;
};

/* This knows what Vulkan 1.4.359 allows in the two chains on Linux, except VkSetPresentConfigNV,
 * through which the driver answers the game. Returns 0 for any other type. */
static size_t link_size(int type)
{
    switch (type) {
    case 1000060012: /* VkDeviceGroupSwapchainCreateInfoKHR */
    case 1000091003: /* VkSwapchainCounterCreateInfoEXT */
    case 1000213001: /* VkSwapchainDisplayNativeHdrCreateInfoAMD */
    case 1000292002: /* VkSwapchainPresentBarrierCreateInfoNV */
    case 1000505007: /* VkSwapchainLatencyCreateInfoNV */
        return sizeof(struct value_link);
    case 1000084000: /* VkPresentRegionsKHR */
    case 1000092000: /* VkPresentTimesInfoGOOGLE */
    case 1000147000: /* VkImageFormatListCreateInfo */
    case 1000208003: /* VkPresentTimingsInfoEXT */
    case 1000275001: /* VkSwapchainPresentFenceInfoKHR */
    case 1000294000: /* VkPresentIdKHR */
    case 1000460023: /* VkFrameBoundaryTensorsARM */
    case 1000479001: /* VkPresentId2KHR */
    case CHAIN_ALLOWED_MODES:
    case CHAIN_CHOSEN_MODES:
        return sizeof(struct mode_list);
    case 1000275004: /* VkSwapchainPresentScalingCreateInfoKHR */
        return sizeof(struct three_value_link);
    case 1000338001: /* VkImageCompressionControlEXT */
        return sizeof(struct compression_link);
    case 1000375001: /* VkFrameBoundaryEXT */
        return sizeof(struct boundary_link);
    case 1000668002: /* VkImageUsageFlags2CreateInfoKHR */
        return sizeof(struct wide_value_link);
    case VK_STRUCTURE_TYPE_DEVICE_GROUP_PRESENT_INFO_KHR:
        return sizeof(VkDeviceGroupPresentInfoKHR);
    case VK_STRUCTURE_TYPE_DISPLAY_PRESENT_INFO_KHR:
        return sizeof(VkDisplayPresentInfoKHR);
    default:
        return 0;
    }
}

const void *chain_find(const void *first, int type)
{
    const VkBaseInStructure *link = first;
    while (link && (int)link->sType != type)
        link = link->pNext;
    return link;
}

void *chain_copy_through(struct chain *room, const void **first, int type)
{
    size_t used = 0;
    for (const VkBaseInStructure *link = *first; link; link = link->pNext) {
        size_t size = link_size((int)link->sType);
        VkBaseInStructure *copy = (void *)&room->words[used];
        used += (size + sizeof(*room->words) - 1) / sizeof(*room->words);
        if (size == 0 || used > COUNT_OF(room->words))
            return NULL;
        memcpy(copy, link, size);
        if ((int)link->sType == type) {
            *first = room->words;
            return copy;
        }
        copy->pNext = (void *)&room->words[used];
    }
    return NULL;
}
