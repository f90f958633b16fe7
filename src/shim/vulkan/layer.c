/* The layer's side of the Vulkan loader's protocol: joining the chain, and keeping its calls. */

#include <string.h>

#include "shim/vulkan/dispatch.h"

#include <vulkan/vk_layer.h>

#include "base/text.h"
#include "shim/host/hook.h"
#include "shim/host/next.h"
#include "shim/session/session.h"
#include "shim/session/setup.h"
#include "shim/vulkan/present.h"
#include "shim/vulkan/queue.h"
#include "shim/vulkan/swapchain.h"

#define INTERFACE_VERSION 2
#define NEGOTIATE "tickwarp_negotiate_layer"
#define GAMESCOPE_LAYER "libVkLayer_FROG_gamescope_wsi"

/* Both kinds of link record begin alike. */
static void *find_link(const void *chain, VkStructureType type)
{
    const VkLayerInstanceCreateInfo *item = chain;
    while (item && (item->sType != type || item->function != VK_LAYER_LINK_INFO))
        item = item->pNext;
    return (void *)item;
}

/* The loader has loaded every layer by now, so one that is not below ours is above it. */
static bool is_gamescope_above(const struct object *object, void *below)
{
    if (!text_starts_with(text_basename(object->path), GAMESCOPE_LAYER))
        return false;
    const VkLayerInstanceLink *link = below;
    while (link && !object_holds(object, link->pfnNextGetInstanceProcAddr))
        link = link->pNext;
    return !link;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *out)
{
    VkLayerInstanceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    struct vulkan_instance *instance =
        link ? registry_claim(&vulkan_instances, sizeof(*instance)) : NULL;
    if (!instance)
        return VK_ERROR_INITIALIZATION_FAILED;
    instance->is_below_gamescope = objects_each(is_gamescope_above, link->u.pLayerInfo);
    PFN_vkGetInstanceProcAddr find = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = ((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(info, allocator, out);
    if (result != VK_SUCCESS) {
        instance->record.key = 0;
        return result;
    }

    const char *engine = info->pApplicationInfo ? info->pApplicationInfo->pEngineName : NULL;
    instance->handle = *out;
    instance->find = find;
    instance->is_direct3d = engine && (text_is(engine, "dxvk") || text_is(engine, "vkd3d"));
    instance->is_gl = engine && strcmp(engine, "mesa zink") == 0;
#define X(name) instance->name = (PFN_vk##name)find(*out, "vk" #name);
    VULKAN_INSTANCE_CALLS(X)
#undef X
    instance->record.key = vulkan_key(*out);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance handle,
                                                   const VkAllocationCallbacks *allocator)
{
    struct vulkan_instance *instance = vulkan_instance_of(handle);
    if (!instance)
        return;
    PFN_vkDestroyInstance destroy = instance->DestroyInstance;
    instance->record.key = 0;
    destroy(handle, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice gpu,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *out)
{
    VkLayerDeviceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const struct vulkan_instance *instance = vulkan_instance_of(gpu);
    struct vulkan_device *device =
        link && instance ? registry_claim(&vulkan_devices, sizeof(*device)) : NULL;
    if (!device)
        return VK_ERROR_INITIALIZATION_FAILED;
    PFN_vkGetDeviceProcAddr find = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(
        instance->handle, "vkCreateDevice");
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = create(gpu, info, allocator, out);
    if (result != VK_SUCCESS) {
        device->record.key = 0;
        return result;
    }
    device->handle = *out;
    device->gpu = gpu;
    device->instance = instance;
    device->find = find;
#define X(name) device->name = (PFN_vk##name)find(*out, "vk" #name);
    VULKAN_DEVICE_CALLS(X)
#undef X
    device->record.key = vulkan_key(*out);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice handle,
                                                 const VkAllocationCallbacks *allocator)
{
    struct vulkan_device *device = vulkan_device_of(handle);
    if (!device)
        return;
    PFN_vkDestroyDevice destroy = device->DestroyDevice;
    vulkan_drop_fence(device);
    vulkan_forget_swapchains(device);
    registry_free(&device->queues);
    device->record.key = 0;
    destroy(handle, allocator);
}

/* A command that the next layer lacks must stay missing. */
static PFN_vkVoidFunction hook_if_found(const char *name, PFN_vkVoidFunction found,
                                        const struct vulkan_instance *instance)
{
    if (!found || instance->is_gl || session.options.disable)
        return found;
    if (strcmp(name, "vkQueuePresentKHR") == 0)
        return (PFN_vkVoidFunction)vulkan_present;
    if (strcmp(name, "vkGetDeviceQueue") == 0)
        return (PFN_vkVoidFunction)vulkan_get_queue;
    if (strcmp(name, "vkGetDeviceQueue2") == 0)
        return (PFN_vkVoidFunction)vulkan_get_queue2;
    if (strcmp(name, "vkCreateSwapchainKHR") == 0)
        return (PFN_vkVoidFunction)vulkan_create_swapchain;
    return strcmp(name, "vkDestroySwapchainKHR") == 0 ? (PFN_vkVoidFunction)vulkan_destroy_swapchain
                                                      : found;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_for_device(VkDevice handle, const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)find_for_device;
    if (strcmp(name, "vkDestroyDevice") == 0)
        return (PFN_vkVoidFunction)destroy_device;
    const struct vulkan_device *device = vulkan_device_of(handle);
    return device ? hook_if_found(name, device->find(handle, name), device->instance) : NULL;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_for_instance(VkInstance handle,
                                                                  const char *name)
{
    if (strcmp(name, "vkGetInstanceProcAddr") == 0)
        return (PFN_vkVoidFunction)find_for_instance;
    if (strcmp(name, "vkCreateInstance") == 0)
        return (PFN_vkVoidFunction)create_instance;
    if (strcmp(name, "vkDestroyInstance") == 0)
        return (PFN_vkVoidFunction)destroy_instance;
    if (strcmp(name, "vkCreateDevice") == 0)
        return (PFN_vkVoidFunction)create_device;
    PFN_vkVoidFunction always = find_for_device(NULL, name);
    const struct vulkan_instance *instance = always ? NULL : vulkan_instance_of(handle);
    return instance ? hook_if_found(name, instance->find(handle, name), instance) : always;
}

static bool find_preloaded(const struct object *object, void *found)
{
    if (strcmp(object->name, next.self.name) == 0 && next_is_permanent(object))
        *(void **)found = object_symbol(object, NEGOTIATE);
    return false;
}

/* The manifest gives this name. With the usual name, a preloaded shim would stand in for every
 * other layer. */
EXPORT VKAPI_ATTR VkResult VKAPI_CALL tickwarp_negotiate_layer(VkNegotiateLayerInterface *terms);

VkResult tickwarp_negotiate_layer(VkNegotiateLayerInterface *terms)
{
    /* The loader may have found the manifest of another installation than the preloaded one. */
    PFN_vkNegotiateLoaderLayerInterfaceVersion acting = NULL;
    session_ensure();
    objects_each(find_preloaded, &acting);
    if (acting && !object_holds(&next.self, acting))
        return acting(terms);
    if (terms->loaderLayerInterfaceVersion < INTERFACE_VERSION)
        return VK_ERROR_INITIALIZATION_FAILED;
    terms->loaderLayerInterfaceVersion = INTERFACE_VERSION;
    terms->pfnGetInstanceProcAddr = find_for_instance;
    terms->pfnGetDeviceProcAddr = find_for_device;
    terms->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
