/* Plays the Vulkan loader above the layer and a driver below it, and prints what the driver gets.
 * Usage: vulkan-host MODES [NAME=NUMBER]... MODES has a digit for each mode that the surface has.
 *   mode, images     what the game asks for
 *   least, most      the surface's limits on the images
 *   usages           the surface's flags for the use of its images
 *   switching=1      the game lists its modes, and picks one for each frame
 *   unknown=1, 2     a link from the future leads the swapchain's chain, or the present's
 *   remake=N         the game makes a new swapchain every N frames
 *   headless=1       the device has no swapchains */
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <vulkan/vk_layer.h>

#define FRAMES 20
#define ALLOWED_MODES 1000275002
#define CHOSEN_MODES 1000275003
#define UNKNOWN_TYPE 1000999000
#define PAGE 4096UL

struct mode_list {
    VkStructureType type;
    const void *next;
    uint32_t count;
    const VkPresentModeKHR *modes;
};

static const char *supported;
static char **settings;
static int tables[2];
static void *instance = &tables[0];
static void *gpu = &tables[0];
static void *device = &tables[1];
static void *queue = &tables[1];
static int fences;
static int idles;
static uintptr_t swapchains;
static const VkSemaphore drawn[] = {(VkSemaphore)1, (VkSemaphore)2};
static bool is_signalled[3]; /* by a semaphore's handle */
static int fenced_waits;
static int bad_waits;
static int links_kept;

/* These lie before the lists of modes. Each ends in a member that a short copy would lose. */
static const VkFormat formats[] = {VK_FORMAT_B8G8R8A8_UNORM};
static const VkImageFormatListCreateInfo format_link = {
    VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO, NULL, 1, formats};
static const VkDeviceGroupSwapchainCreateInfoKHR group_link = {
    VK_STRUCTURE_TYPE_DEVICE_GROUP_SWAPCHAIN_CREATE_INFO_KHR, NULL, 1};
static const VkDisplayPresentInfoKHR display_link = {VK_STRUCTURE_TYPE_DISPLAY_PRESENT_INFO_KHR,
                                                     .persistent = VK_TRUE};

static int setting(const char *name, int otherwise)
{
    size_t length = strlen(name);
    for (char **word = settings; *word; word++) {
        if (strncmp(*word, name, length) == 0 && (*word)[length] == '=')
            return (int)strtol(*word + length + 1, NULL, 10);
    }
    return otherwise;
}

static const void *find_link(const void *chain, int type)
{
    const VkBaseInStructure *link = chain;
    while (link && (int)link->sType != type)
        link = link->pNext;
    return link;
}

/* The new link is read-only, and nothing after it can be read. */
static const void *prepend(const void *link, size_t size, const void *chain)
{
    char *pages = mmap(NULL, 2 * PAGE, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    VkBaseInStructure *copy = memcpy(pages + PAGE - size, link, size);
    copy->pNext = chain;
    mprotect(pages, PAGE, PROT_READ);
    mprotect(pages + PAGE, PAGE, PROT_NONE);
    return copy;
}

static VkResult create_instance(const void *info, const void *allocator, VkInstance *out)
{
    *out = (VkInstance)&instance;
    return VK_SUCCESS;
}

static VkResult create_device(VkPhysicalDevice on, const void *info, const void *allocator,
                              VkDevice *out)
{
    *out = (VkDevice)&device;
    return VK_SUCCESS;
}

static VkResult list_modes(VkPhysicalDevice on, VkSurfaceKHR surface, uint32_t *count,
                           VkPresentModeKHR *modes)
{
    for (*count = 0; supported[*count]; ++*count)
        modes[*count] = (VkPresentModeKHR)(supported[*count] - '0');
    return VK_SUCCESS;
}

static VkResult get_limits(VkPhysicalDevice on, VkSurfaceKHR surface,
                           VkSurfaceCapabilitiesKHR *limits)
{
    *limits = (VkSurfaceCapabilitiesKHR){.minImageCount = setting("least", 2),
                                         .maxImageCount = setting("most", 0),
                                         .supportedUsageFlags = setting("usages", 0)};
    return VK_SUCCESS;
}

static VkResult create_swapchain(VkDevice on, const VkSwapchainCreateInfoKHR *info,
                                 const void *allocator, VkSwapchainKHR *out)
{
    const struct mode_list *list = find_link(info->pNext, ALLOWED_MODES);
    const VkImageFormatListCreateInfo *format = find_link(info->pNext, format_link.sType);
    const VkDeviceGroupSwapchainCreateInfoKHR *group = find_link(info->pNext, group_link.sType);
    links_kept += format && format->pViewFormats == formats && group && group->modes == 1;
    printf("mode %d\nimages %u\n", info->presentMode, info->minImageCount);
    printf("usage %u\n", info->imageUsage);
    if (list)
        printf("allowed %u %d\n", list->count, list->modes[0]);
    *out = (VkSwapchainKHR)++swapchains;
    return VK_SUCCESS;
}

static VkResult list_images(VkDevice on, VkSwapchainKHR swapchain, uint32_t *count, VkImage *images)
{
    *count = 0;
    return VK_SUCCESS;
}

/* On a real queue, a wait for a semaphore that nothing signals would never end. */
static void wait_for(const VkSemaphore *semaphores, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        bad_waits += !is_signalled[(uintptr_t)semaphores[i]];
        is_signalled[(uintptr_t)semaphores[i]] = false;
    }
}

static void signal_all(const VkSemaphore *semaphores, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        is_signalled[(uintptr_t)semaphores[i]] = true;
}

static VkResult submit(VkQueue on, uint32_t count, const VkSubmitInfo *batches, VkFence fence)
{
    for (uint32_t i = 0; i < count; i++) {
        wait_for(batches[i].pWaitSemaphores, batches[i].waitSemaphoreCount);
        signal_all(batches[i].pSignalSemaphores, batches[i].signalSemaphoreCount);
        fenced_waits += fence ? (int)batches[i].waitSemaphoreCount : 0;
    }
    return VK_SUCCESS;
}

static VkResult present(VkQueue on, const VkPresentInfoKHR *info)
{
    const struct mode_list *list = find_link(info->pNext, CHOSEN_MODES);
    const VkDisplayPresentInfoKHR *display = find_link(info->pNext, display_link.sType);
    links_kept += display && display->persistent == VK_TRUE;
    wait_for(info->pWaitSemaphores, info->waitSemaphoreCount);
    if (list)
        printf("chosen %d\n", list->modes[0]);
    return list ? VK_SUCCESS : VK_SUBOPTIMAL_KHR;
}

static VkResult create_fence(VkDevice on, const void *info, const void *allocator, VkFence *out)
{
    *out = (VkFence)9;
    fences++;
    return VK_SUCCESS;
}

static void destroy_fence(void)
{
    fences--;
}

static VkResult wait_idle(void)
{
    idles++;
    return VK_SUCCESS;
}

static VkResult succeed(void)
{
    return VK_SUCCESS;
}

static void *find(void *handle, const char *name)
{
    const struct {
        const char *name;
        void *function;
    } calls[] = {
        {"vkCreateInstance", create_instance},
        {"vkCreateDevice", create_device},
        {"vkGetPhysicalDeviceSurfacePresentModesKHR", list_modes},
        {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", get_limits},
        {"vkQueueSubmit", submit},
        {"vkCreateSwapchainKHR", create_swapchain},
        {"vkGetSwapchainImagesKHR", list_images},
        {"vkQueuePresentKHR", present},
        {"vkCreateFence", create_fence},
        {"vkDestroyFence", destroy_fence},
        {"vkQueueWaitIdle", wait_idle},
    };
    if (setting("headless", 0) && strstr(name, "KHR"))
        return NULL;
    for (size_t i = 0; i < sizeof(calls) / sizeof(*calls); i++) {
        if (strcmp(name, calls[i].name) == 0)
            return calls[i].function;
    }
    return succeed;
}

#define CALL(get, handle, name) ((PFN_##name)layer.get(handle, #name))

static void add_chains(VkSwapchainCreateInfoKHR *info, VkPresentInfoKHR *frame)
{
    static const VkPresentModeKHR own[] = {VK_PRESENT_MODE_FIFO_KHR,
                                           VK_PRESENT_MODE_FIFO_RELAXED_KHR};
    const struct mode_list allowed = {ALLOWED_MODES, NULL, 2, own};
    const struct mode_list chosen = {CHOSEN_MODES, NULL, 1, &own[1]};
    const VkBaseInStructure unknown = {UNKNOWN_TYPE, NULL};
    info->pNext = prepend(&format_link, sizeof(format_link), NULL);
    info->pNext = prepend(&allowed, sizeof(allowed), info->pNext);
    info->pNext = prepend(&group_link, sizeof(group_link), info->pNext);
    frame->pNext = prepend(&chosen, sizeof(chosen), NULL);
    frame->pNext = prepend(&display_link, sizeof(display_link), frame->pNext);
    if (setting("unknown", 0) == 1)
        info->pNext = prepend(&unknown, sizeof(unknown), info->pNext);
    if (setting("unknown", 0) == 2)
        frame->pNext = prepend(&unknown, sizeof(unknown), frame->pNext);
}

static long long now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static void play(VkNegotiateLayerInterface layer, VkDevice made)
{
    VkSwapchainKHR swapchain = VK_NULL_HANDLE;
    VkSwapchainCreateInfoKHR info = {.surface = (VkSurfaceKHR)5,
                                     .minImageCount = setting("images", 2),
                                     .imageFormat = formats[0],
                                     .imageExtent = {64, 64},
                                     .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                     .presentMode = setting("mode", VK_PRESENT_MODE_FIFO_KHR)};
    VkPresentInfoKHR frame = {.waitSemaphoreCount = 2,
                              .pWaitSemaphores = drawn,
                              .swapchainCount = 1,
                              .pSwapchains = &swapchain,
                              .pImageIndices = &(uint32_t){0}};
    if (setting("switching", 0))
        add_chains(&info, &frame);
    int suboptimal = 0;
    long long times_us[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        if (i % setting("remake", FRAMES) == 0) {
            CALL(pfnGetDeviceProcAddr, made, vkDestroySwapchainKHR)(made, swapchain, NULL);
            CALL(pfnGetDeviceProcAddr, made, vkCreateSwapchainKHR)(made, &info, NULL, &swapchain);
        }
        signal_all(drawn, 2);
        suboptimal += CALL(pfnGetDeviceProcAddr, made,
                           vkQueuePresentKHR)((VkQueue)&queue, &frame) == VK_SUBOPTIMAL_KHR;
        times_us[i] = now_us();
    }
    CALL(pfnGetDeviceProcAddr, made, vkDestroySwapchainKHR)(made, swapchain, NULL);
    printf("suboptimal %d\nlinks_kept %d\nwaits %d %d\nsteps_us", suboptimal, links_kept,
           fenced_waits, bad_waits);
    for (int i = 1; i < FRAMES; i++)
        printf(" %lld", times_us[i] - times_us[i - 1]);
    printf("\n");
}

int main(int argc, char **argv)
{
    PFN_vkNegotiateLoaderLayerInterfaceVersion negotiate =
        dlsym(RTLD_DEFAULT, "tickwarp_negotiate_layer");
    VkNegotiateLayerInterface layer = {.loaderLayerInterfaceVersion = 2};
    if (argc < 2 || !negotiate || negotiate(&layer) != VK_SUCCESS)
        return 2;
    supported = argv[1];
    settings = argv + 2;

    VkLayerInstanceLink first = {.pfnNextGetInstanceProcAddr = (void *)find};
    VkLayerDeviceLink second = {NULL, (void *)find, (void *)find};
    VkLayerInstanceCreateInfo to_instance = {.sType = VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO,
                                             .u.pLayerInfo = &first};
    VkLayerDeviceCreateInfo to_device = {.sType = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO,
                                         .u.pLayerInfo = &second};
    VkInstance top;
    VkDevice made;
    CALL(pfnGetInstanceProcAddr, NULL, vkCreateInstance)
    (&(VkInstanceCreateInfo){.pNext = &to_instance}, NULL, &top);
    CALL(pfnGetInstanceProcAddr, top, vkCreateDevice)
    ((VkPhysicalDevice)&gpu, &(VkDeviceCreateInfo){.pNext = &to_device}, NULL, &made);
    bool presents = layer.pfnGetDeviceProcAddr(made, "vkQueuePresentKHR");
    if (presents)
        play(layer, made);
    int fences_made = fences;
    CALL(pfnGetDeviceProcAddr, made, vkDestroyDevice)(made, NULL);
    CALL(pfnGetInstanceProcAddr, top, vkDestroyInstance)(top, NULL);
    printf("presents %d\nfences %d %d\nidles %d\n", presents, fences_made, fences, idles);
    return 0;
}
