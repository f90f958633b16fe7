/* Plays the Vulkan loader above the layer and a driver below it, and prints what the driver gets.
 * Usage: vulkan-host MODES [switching|headless]. MODES has a digit for each mode that the surface
 * has. */
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <vulkan/vk_layer.h>

#define FRAMES 20
#define ALLOWED_MODES 1000275002
#define CHOSEN_MODES 1000275003

struct mode_list {
    VkStructureType type;
    const void *next;
    uint32_t count;
    const VkPresentModeKHR *modes;
};

static const char *supported;
static const char *variant;
static int tables[2];
static void *instance = &tables[0];
static void *gpu = &tables[0];
static void *device = &tables[1];
static void *queue = &tables[1];
static int fences;
static int idles;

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

static VkResult create_swapchain(VkDevice on, const VkSwapchainCreateInfoKHR *info,
                                 const void *allocator, VkSwapchainKHR *out)
{
    const struct mode_list *list = info->pNext;
    printf("mode %d\n", info->presentMode);
    if (list)
        printf("allowed %u %d\n", list->count, list->modes[0]);
    *out = (VkSwapchainKHR)7;
    return VK_SUCCESS;
}

static VkResult present(VkQueue on, const VkPresentInfoKHR *info)
{
    const struct mode_list *list = info->pNext;
    if (list)
        printf("chosen %d\n", list->modes[0]);
    return VK_SUBOPTIMAL_KHR;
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
        {"vkCreateSwapchainKHR", create_swapchain},
        {"vkQueuePresentKHR", present},
        {"vkCreateFence", create_fence},
        {"vkDestroyFence", destroy_fence},
        {"vkQueueWaitIdle", wait_idle},
    };
    if (strcmp(variant, "headless") == 0 && strstr(name, "KHR"))
        return NULL;
    for (size_t i = 0; i < sizeof(calls) / sizeof(*calls); i++) {
        if (strcmp(name, calls[i].name) == 0)
            return calls[i].function;
    }
    return succeed;
}

#define CALL(get, handle, name) ((PFN_##name)layer.get(handle, #name))

static void play(VkNegotiateLayerInterface layer, VkDevice made)
{
    const VkPresentModeKHR own[] = {VK_PRESENT_MODE_FIFO_KHR, VK_PRESENT_MODE_FIFO_RELAXED_KHR};
    struct mode_list allowed = {ALLOWED_MODES, NULL, 2, own};
    struct mode_list chosen = {CHOSEN_MODES, NULL, 1, &own[1]};
    bool switches = strcmp(variant, "switching") == 0;
    VkSwapchainKHR swapchain;
    VkSwapchainCreateInfoKHR info = {.pNext = switches ? &allowed : NULL, .presentMode = own[0]};
    VkPresentInfoKHR frame = {
        .pNext = switches ? &chosen : NULL, .swapchainCount = 1, .pSwapchains = &swapchain};
    int kept = 0;
    CALL(pfnGetDeviceProcAddr, made, vkCreateSwapchainKHR)(made, &info, NULL, &swapchain);
    for (int i = 0; i < FRAMES; i++)
        kept += CALL(pfnGetDeviceProcAddr, made, vkQueuePresentKHR)((VkQueue)&queue, &frame) ==
                VK_SUBOPTIMAL_KHR;
    CALL(pfnGetDeviceProcAddr, made, vkDestroySwapchainKHR)(made, swapchain, NULL);
    printf("results_kept %d\n", kept);
    printf("lists_kept %d\n",
           allowed.count == 2 && allowed.modes == own && chosen.modes == &own[1]);
}

int main(int argc, char **argv)
{
    PFN_vkNegotiateLoaderLayerInterfaceVersion negotiate =
        dlsym(RTLD_DEFAULT, "tickwarp_negotiate_layer");
    VkNegotiateLayerInterface layer = {.loaderLayerInterfaceVersion = 2};
    if (argc < 2 || !negotiate || negotiate(&layer) != VK_SUCCESS)
        return 2;
    supported = argv[1];
    variant = argc > 2 ? argv[2] : "";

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
