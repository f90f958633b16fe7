/* The layer's side of the Vulkan loader's protocol: joining the chain, and keeping its calls. */
#include <stdlib.h>
#include <string.h>

#include "shim/vulkan/dispatch.h"

#include <vulkan/vk_layer.h>

#include "shim/host/next.h"
#include "shim/session/session.h"

#define INTERFACE_VERSION 2
#define NEGOTIATE "tickwarp_negotiate_layer"

/* A handle begins with the loader's dispatch pointer. Physical devices share their instance's, and
 * queues their device's. Entries are reused and never freed, so that finding one needs no lock. */
struct entry {
    const void *_Atomic key;
    struct entry *older;
    union {
        struct vulkan_instance instance;
        struct vulkan_device device;
    };
};

static struct entry *_Atomic entries;

static struct entry *entry_of(const void *handle)
{
    const void *key = *(const void *const *)handle;
    struct entry *entry = entries;
    while (entry && entry->key != key)
        entry = entry->older;
    return entry;
}

/* It is found by no handle until its key is set. */
static struct entry *entry_claim(void)
{
    for (struct entry *entry = entries; entry; entry = entry->older) {
        const void *none = NULL;
        if (atomic_compare_exchange_strong(&entry->key, &none, entry))
            return entry;
    }
    struct entry *entry = calloc(1, sizeof(*entry));
    if (!entry)
        return NULL;
    entry->key = entry;
    entry->older = entries;
    while (!atomic_compare_exchange_weak(&entries, &entry->older, entry)) {
    }
    return entry;
}

struct vulkan_device *vulkan_device_of(const void *handle)
{
    return &entry_of(handle)->device;
}

/* Both kinds of link record begin alike. */
static void *find_link(const void *chain, VkStructureType type)
{
    const VkLayerInstanceCreateInfo *item = chain;
    while (item && (item->sType != type || item->function != VK_LAYER_LINK_INFO))
        item = item->pNext;
    return (void *)item;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *out)
{
    VkLayerInstanceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    struct entry *entry = link ? entry_claim() : NULL;
    if (!entry)
        return VK_ERROR_INITIALIZATION_FAILED;
    PFN_vkGetInstanceProcAddr find = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = ((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(info, allocator, out);
    if (result != VK_SUCCESS) {
        entry->key = NULL;
        return result;
    }
    const char *engine = info->pApplicationInfo ? info->pApplicationInfo->pEngineName : NULL;
    entry->instance = (struct vulkan_instance){
        .handle = *out, .find = find, .is_gl = engine && strcmp(engine, "mesa zink") == 0};
#define X(name) entry->instance.name = (PFN_vk##name)find(*out, "vk" #name);
    VULKAN_INSTANCE_CALLS(X)
#undef X
    entry->key = *(void **)*out;
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance handle,
                                                   const VkAllocationCallbacks *allocator)
{
    struct entry *entry = handle ? entry_of(handle) : NULL;
    if (!entry)
        return;
    PFN_vkDestroyInstance destroy = entry->instance.DestroyInstance;
    entry->key = NULL;
    destroy(handle, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice gpu,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *out)
{
    VkLayerDeviceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const struct entry *parent = entry_of(gpu);
    struct entry *entry = link && parent ? entry_claim() : NULL;
    if (!entry)
        return VK_ERROR_INITIALIZATION_FAILED;
    PFN_vkGetDeviceProcAddr find = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(
        parent->instance.handle, "vkCreateDevice");
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = create(gpu, info, allocator, out);
    if (result != VK_SUCCESS) {
        entry->key = NULL;
        return result;
    }
    entry->device = (struct vulkan_device){
        .handle = *out, .gpu = gpu, .instance = &parent->instance, .find = find};
#define X(name) entry->device.name = (PFN_vk##name)find(*out, "vk" #name);
    VULKAN_DEVICE_CALLS(X)
#undef X
    entry->key = *(void **)*out;
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice handle,
                                                 const VkAllocationCallbacks *allocator)
{
    struct entry *entry = handle ? entry_of(handle) : NULL;
    if (!entry)
        return;
    PFN_vkDestroyDevice destroy = entry->device.DestroyDevice;
    vulkan_drop_fence(&entry->device);
    entry->key = NULL;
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
    const struct entry *entry = handle ? entry_of(handle) : NULL;
    return entry ? hook_if_found(name, entry->device.find(handle, name), entry->device.instance)
                 : NULL;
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
    const struct entry *entry = handle && !always ? entry_of(handle) : NULL;
    return entry ? hook_if_found(name, entry->instance.find(handle, name), &entry->instance)
                 : always;
}

static bool find_preloaded(const struct object *object, void *found)
{
    if (strcmp(object->name, next.self.name) == 0 && next_is_permanent(object))
        *(void **)found = object_symbol(object, NEGOTIATE);
    return false;
}

/* Under a name of its own, which the manifest gives: a preload's vkNegotiate... would stand in for
 * every other layer's. */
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
