#include "shim/vulkan/dispatch.h"

struct registry vulkan_instances;
struct registry vulkan_devices;

struct vulkan_instance *vulkan_instance_of(const void *handle)
{
    return registry_find(&vulkan_instances, vulkan_key(handle));
}

struct vulkan_device *vulkan_device_of(const void *handle)
{
    return registry_find(&vulkan_devices, vulkan_key(handle));
}
