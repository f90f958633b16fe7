#include "shim/vulkan/swapchain.h"

#include <string.h>

#include "base/objects.h"
#include "shim/session/message.h"
#include "shim/session/session.h"

#define MODES_MAX 16

/* VK_EXT_swapchain_maintenance1's list of the modes that a swapchain may use, and of the one that
 * each is to use in a present. Both have this layout, and older headers lack them. */
#define TYPE_ALLOWED_MODES 1000275002
#define TYPE_CHOSEN_MODES 1000275003
struct mode_list {
    VkStructureType type;
    const void *next;
    uint32_t count;
    const VkPresentModeKHR *modes;
};

static struct mode_list *find_list(const void *chain, int type)
{
    const struct mode_list *item = chain;
    while (item && (int)item->type != type)
        item = item->next;
    return (struct mode_list *)item;
}

/* A link in the middle of a chain cannot be replaced by a copy, since the types before it are
 * unknown. So it is changed in place, and back; unless it is static, and so perhaps read-only. */
static bool can_change(const struct mode_list *list)
{
    struct object object;
    return !object_at(list, &object) || (uintptr_t)list >= object.relro_end;
}

static bool supports(const struct vulkan_device *device, VkSurfaceKHR surface,
                     VkPresentModeKHR mode)
{
    VkPresentModeKHR modes[MODES_MAX];
    uint32_t count = MODES_MAX;
    PFN_vkGetPhysicalDeviceSurfacePresentModesKHR list =
        device->instance->GetPhysicalDeviceSurfacePresentModesKHR;
    if (!list || list(device->gpu, surface, &count, modes) < 0)
        return false;
    while (count > 0 && modes[count - 1] != mode)
        count--;
    return count > 0;
}

static VkPresentModeKHR choose_mode(const struct vulkan_device *device,
                                    const VkSwapchainCreateInfoKHR *info, int vsync)
{
    VkPresentModeKHR best = VK_PRESENT_MODE_FIFO_KHR;
    VkPresentModeKHR second = best;
    if (vsync == VSYNC_OFF || vsync == VSYNC_MAILBOX) {
        best = vsync == VSYNC_OFF ? VK_PRESENT_MODE_IMMEDIATE_KHR : VK_PRESENT_MODE_MAILBOX_KHR;
        second = vsync == VSYNC_OFF ? VK_PRESENT_MODE_MAILBOX_KHR : VK_PRESENT_MODE_IMMEDIATE_KHR;
    } else if (vsync == VSYNC_ADAPTIVE) {
        best = VK_PRESENT_MODE_FIFO_RELAXED_KHR;
    } else if (vsync > VSYNC_ON) {
        message(MESSAGE_NOTICE, "Vulkan has no mode for every Nth refresh, so vsync is on; add "
                                "--fps with that share of the refresh rate");
    }
    if (supports(device, info->surface, best))
        return best;
    bool has_second = supports(device, info->surface, second);
    /* Where nothing may tear, as under Wayland, mailbox is what off means. */
    if (!has_second || vsync != VSYNC_OFF)
        message(MESSAGE_NOTICE,
                "this window has no Vulkan mode for the vsync that was asked, so %s",
                has_second ? "the nearest one is used" : "the game's own stays");
    return has_second ? second : info->presentMode;
}

struct vulkan_swapchain *vulkan_swapchain_of(const struct vulkan_device *device,
                                             VkSwapchainKHR swapchain)
{
    return registry_find(&device->swapchains, (uint64_t)swapchain);
}

static VkResult create_with_vsync(const struct vulkan_device *device,
                                  struct vulkan_swapchain *swapchain,
                                  const VkSwapchainCreateInfoKHR *info,
                                  const VkAllocationCallbacks *allocator, VkSwapchainKHR *out)
{
    struct mode_list *list = find_list(info->pNext, TYPE_ALLOWED_MODES);
    /* The shared modes, whose numbers are higher, have other rules altogether. */
    if (swapchain->vsync == VSYNC_UNSET || info->presentMode > VK_PRESENT_MODE_FIFO_RELAXED_KHR ||
        (list && !can_change(list)))
        return device->CreateSwapchainKHR(device->handle, info, allocator, out);

    VkSwapchainCreateInfoKHR changed = *info;
    changed.presentMode = swapchain->mode = choose_mode(device, info, swapchain->vsync);
    swapchain->is_held = list;
    if (!list)
        return device->CreateSwapchainKHR(device->handle, &changed, allocator, out);

    struct mode_list before = *list;
    list->count = 1;
    list->modes = &swapchain->mode;
    VkResult result = device->CreateSwapchainKHR(device->handle, &changed, allocator, out);
    *list = before;
    return result;
}

VkResult vulkan_create_swapchain(VkDevice handle, const VkSwapchainCreateInfoKHR *info,
                                 const VkAllocationCallbacks *allocator, VkSwapchainKHR *out)
{
    struct vulkan_device *device = vulkan_device_of(handle);
    struct vulkan_swapchain *swapchain = registry_claim(&device->swapchains, sizeof(*swapchain));
    if (!swapchain)
        return device->CreateSwapchainKHR(handle, info, allocator, out);
    swapchain->surface = info->surface;
    swapchain->vsync = session.vulkan_vsync;
    VkResult result = create_with_vsync(device, swapchain, info, allocator, out);
    swapchain->record.key = result == VK_SUCCESS ? (uint64_t)*out : 0;
    return result;
}

void vulkan_destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                              const VkAllocationCallbacks *allocator)
{
    struct vulkan_device *device = vulkan_device_of(handle);
    struct vulkan_swapchain *known = vulkan_swapchain_of(device, swapchain);
    if (known)
        known->record.key = 0;
    device->DestroySwapchainKHR(handle, swapchain, allocator);
}

VkResult vulkan_present_as_held(struct vulkan_device *device, VkQueue queue,
                                const VkPresentInfoKHR *info)
{
    struct mode_list *list = find_list(info->pNext, TYPE_CHOSEN_MODES);
    if (!list || list->count == 0 || !can_change(list))
        return device->QueuePresentKHR(queue, info);
    const VkPresentModeKHR *before = list->modes;
    VkPresentModeKHR modes[list->count];
    for (uint32_t i = 0; i < list->count; i++) {
        const struct vulkan_swapchain *swapchain =
            vulkan_swapchain_of(device, info->pSwapchains[i]);
        modes[i] = swapchain && swapchain->is_held ? swapchain->mode : before[i];
    }
    if (memcmp(modes, before, sizeof(modes)) == 0)
        return device->QueuePresentKHR(queue, info);
    list->modes = modes;
    VkResult result = device->QueuePresentKHR(queue, info);
    list->modes = before;
    return result;
}
