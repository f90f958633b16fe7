#include "shim/vulkan/swapchain.h"

#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "ipc/page_probe.h"
#include "shim/frame/film_player.h"
#include "shim/host/environment.h"
#include "shim/session/message.h"
#include "shim/session/session.h"
#include "shim/vulkan/chain.h"

#define MODES_MAX 16
/* One image is on the screen and one waits for it, while the game draws the third. */
#define MAILBOX_IMAGES 3
#define UNKNOWN_LINKS                                                                              \
    "it picks its Vulkan modes along with an extension that tickwarp does not know"

static bool is_among(const VkPresentModeKHR *modes, uint32_t count, VkPresentModeKHR mode)
{
    while (count > 0 && modes[count - 1] != mode)
        count--;
    return count > 0;
}

static bool supports(const struct vulkan_device *device, VkSurfaceKHR surface,
                     VkPresentModeKHR mode)
{
    VkPresentModeKHR modes[MODES_MAX];
    uint32_t count = MODES_MAX;
    PFN_vkGetPhysicalDeviceSurfacePresentModesKHR list =
        device->instance->GetPhysicalDeviceSurfacePresentModesKHR;
    return list && list(device->gpu, surface, &count, modes) >= 0 && is_among(modes, count, mode);
}

/* The launcher passes the interval on to DXVK, which then skips the refreshes itself. */
static bool keeps_interval_itself(const struct vulkan_device *device, int vsync)
{
    const char *config = device->instance->is_direct3d ? environment_get("DXVK_CONFIG") : NULL;
    const char *entry = config ? strstr(config, "dxgi.syncInterval=") : NULL;
    return entry && text_number(strchr(entry, '=') + 1) == vsync;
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
    } else if (vsync > VSYNC_ON && !keeps_interval_itself(device, vsync)) {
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

/* A game's count suits its own mode, and may even be below the surface's minimum for others. It is
 * raised no further than it must be, because some games have no room for more images. */
static uint32_t image_count_for(const struct vulkan_device *device,
                                const VkSwapchainCreateInfoKHR *info, VkPresentModeKHR mode)
{
    VkSurfaceCapabilitiesKHR limits;
    if (mode == info->presentMode || device->instance->GetPhysicalDeviceSurfaceCapabilitiesKHR(
                                         device->gpu, info->surface, &limits) != VK_SUCCESS)
        return info->minImageCount;
    int64_t count = max64(info->minImageCount, limits.minImageCount);
    if (mode == VK_PRESENT_MODE_MAILBOX_KHR)
        count = max64(count, MAILBOX_IMAGES);
    return (uint32_t)(limits.maxImageCount ? min64(count, limits.maxImageCount) : count);
}

/* Returns why the swapchain must keep its mode, or NULL. */
static const char *find_obstacle(const struct vulkan_device *device,
                                 const VkSwapchainCreateInfoKHR *info)
{
    if (info->presentMode == VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR ||
        info->presentMode == VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR)
        return "it draws straight into the image on the screen";
    if (device->instance->is_below_gamescope)
        return "gamescope's Vulkan layer comes before tickwarp's and takes the mode first. Use "
               "Vulkan loader 1.3.296 or later, or set DISABLE_GAMESCOPE_WSI=1";
    return device->has_unknown_links ? UNKNOWN_LINKS : NULL;
}

static void say_mode_stays(const char *reason)
{
    static atomic_flag is_said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&is_said))
        message(MESSAGE_NOTICE, "the game's own vsync stays, because %s", reason);
}

/* Changes `info`, which is our copy, and whose chain may come to lie in `room`. */
static void apply_vsync(const struct vulkan_device *device, struct vulkan_swapchain *swapchain,
                        VkSwapchainCreateInfoKHR *info, struct chain *room)
{
    const char *obstacle = find_obstacle(device, info);
    if (obstacle) {
        say_mode_stays(obstacle);
        return;
    }
    swapchain->mode = choose_mode(device, info, swapchain->vsync);
    const struct mode_list *allowed = chain_find(info->pNext, CHAIN_ALLOWED_MODES);
    if (allowed && !is_among(allowed->modes, allowed->count, swapchain->mode)) {
        struct mode_list *copy = chain_copy_through(room, &info->pNext, CHAIN_ALLOWED_MODES);
        if (!copy) {
            say_mode_stays(UNKNOWN_LINKS);
            return;
        }
        copy->count = 1;
        copy->modes = &swapchain->mode;
    }
    swapchain->overrides_mode = allowed;
    info->minImageCount = image_count_for(device, info, swapchain->mode);
    info->presentMode = swapchain->mode;
}

/* The probe reports the vsync that the game itself has chosen. */
static void note_own_vsync(VkPresentModeKHR mode)
{
    bool waits = mode == VK_PRESENT_MODE_FIFO_KHR || mode == VK_PRESENT_MODE_FIFO_RELAXED_KHR;
    page_set_swap_interval(session_page(), waits ? 1 : 0);
}

VkResult vulkan_create_swapchain(VkDevice handle, const VkSwapchainCreateInfoKHR *info,
                                 const VkAllocationCallbacks *allocator, VkSwapchainKHR *out)
{
    struct vulkan_device *device = vulkan_device_of(handle);
    struct vulkan_swapchain *swapchain = registry_claim(&device->swapchains, sizeof(*swapchain));
    if (!swapchain)
        return device->CreateSwapchainKHR(handle, info, allocator, out);
    note_own_vsync(info->presentMode);
    swapchain->surface = info->surface;
    swapchain->vsync = session.vulkan_vsync;
    VkSwapchainCreateInfoKHR changed = *info;
    struct chain room;
    if (swapchain->vsync != VSYNC_UNSET)
        apply_vsync(device, swapchain, &changed, &room);
    swapchain->is_for_film = film_player_is_asked();
    if (swapchain->is_for_film)
        vulkan_readback_enable(device, &changed);
    vulkan_readback_init(&swapchain->readback, &changed);
    VkResult result = device->CreateSwapchainKHR(handle, &changed, allocator, out);
    swapchain->record.key = result == VK_SUCCESS ? (uint64_t)*out : 0;
    return result;
}

void vulkan_destroy_swapchain(VkDevice handle, VkSwapchainKHR swapchain,
                              const VkAllocationCallbacks *allocator)
{
    struct vulkan_device *device = vulkan_device_of(handle);
    struct vulkan_swapchain *known = vulkan_swapchain_of(device, swapchain);
    if (known) {
        vulkan_readback_release(device, &known->readback);
        known->record.key = 0;
    }
    device->DestroySwapchainKHR(handle, swapchain, allocator);
}

void vulkan_forget_swapchains(struct vulkan_device *device)
{
    for (struct record *record = device->swapchains.newest; record; record = record->older)
        vulkan_readback_release(device, &((struct vulkan_swapchain *)record)->readback);
    registry_free(&device->swapchains);
}

/* The swapchain may lack the mode that the game picks, so the game is asked for a new one, which
 * will be left as the game makes it. */
static VkResult present_unheld(struct vulkan_device *device, VkQueue queue,
                               const VkPresentInfoKHR *info)
{
    say_mode_stays(UNKNOWN_LINKS);
    bool is_first = !atomic_exchange(&device->has_unknown_links, true);
    VkResult result = device->QueuePresentKHR(queue, info);
    return is_first && result == VK_SUCCESS ? VK_SUBOPTIMAL_KHR : result;
}

VkResult vulkan_present_as_held(struct vulkan_device *device, VkQueue queue,
                                const VkPresentInfoKHR *info)
{
    const struct mode_list *chosen = chain_find(info->pNext, CHAIN_CHOSEN_MODES);
    if (!chosen || chosen->count == 0)
        return device->QueuePresentKHR(queue, info);
    VkPresentModeKHR modes[chosen->count];
    for (uint32_t i = 0; i < chosen->count; i++) {
        const struct vulkan_swapchain *swapchain =
            vulkan_swapchain_of(device, info->pSwapchains[i]);
        modes[i] = swapchain && swapchain->overrides_mode ? swapchain->mode : chosen->modes[i];
    }
    if (memcmp(modes, chosen->modes, sizeof(modes)) == 0)
        return device->QueuePresentKHR(queue, info);

    VkPresentInfoKHR changed = *info;
    struct chain room;
    struct mode_list *copy = chain_copy_through(&room, &changed.pNext, CHAIN_CHOSEN_MODES);
    if (!copy)
        return present_unheld(device, queue, info);
    copy->modes = modes;
    return device->QueuePresentKHR(queue, &changed);
}
