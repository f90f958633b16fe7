/* A real Vulkan game on X11. Its top left quarter is red, its top right green and its bottom left
 * blue, and a white bar crosses the last. It prints each present's result that is no success, and
 * destroys all that it made at SIGTERM. The first value in each list is the default.
 *
 * tick=delta|locked                    whether the bar moves by the clock, or by 1/60 s a frame
 * remakes=suboptimal|outdated|never    the mildest result at which it makes a new swapchain */
#define VK_USE_PLATFORM_XLIB_KHR
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vulkan/vulkan.h>

#include "arguments.h"

#define WIDTH 160
#define HEIGHT 120
#define BAR_SPEED 17 /* pixels a second */
#define IMAGES_MAX 8
#define INFO(type, name, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##name, __VA_ARGS__})

static VkInstance instance;
static VkSurfaceKHR surface;
static VkPhysicalDevice gpu;
static VkDevice device;
static VkQueue queue;
static VkSwapchainKHR swapchain;
static VkImage images[IMAGES_MAX];
static VkBuffer buffer;
static VkDeviceMemory memory;
static uint32_t *pixels;
static VkCommandPool pool;
static VkCommandBuffer commands;
static VkSemaphore acquired;
static VkSemaphore drawn;
static volatile sig_atomic_t quits;

static void check(VkResult result)
{
    if (result < 0) {
        fprintf(stderr, "Vulkan error %d\n", result);
        exit(1);
    }
}

static void open_window(void)
{
    Display *display = XOpenDisplay(NULL);
    if (!display)
        exit(1);
    Window window =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, WIDTH, HEIGHT, 0, 0, 0);
    XMapWindow(display, window);
    const char *extensions[] = {"VK_KHR_surface", "VK_KHR_xlib_surface"};
    check(vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
                                .enabledExtensionCount = 2, .ppEnabledExtensionNames = extensions),
                           NULL, &instance));
    check(vkCreateXlibSurfaceKHR(instance,
                                 INFO(VkXlibSurfaceCreateInfoKHR, XLIB_SURFACE_CREATE_INFO_KHR,
                                      .dpy = display, .window = window),
                                 NULL, &surface));
}

static void open_device(void)
{
    const char *extension = "VK_KHR_swapchain";
    const VkDeviceQueueCreateInfo *queues = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                                                 .queueCount = 1, .pQueuePriorities = &(float){1});
    check(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &gpu));
    check(vkCreateDevice(gpu,
                         INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                              .pQueueCreateInfos = queues, .enabledExtensionCount = 1,
                              .ppEnabledExtensionNames = &extension),
                         NULL, &device));
    vkGetDeviceQueue(device, 0, 0, &queue);
    check(vkCreateCommandPool(device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO), NULL,
                              &pool));
    check(vkAllocateCommandBuffers(device,
                                   INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = pool, .commandBufferCount = 1),
                                   &commands));
    const VkSemaphoreCreateInfo *semaphore = INFO(VkSemaphoreCreateInfo, SEMAPHORE_CREATE_INFO);
    check(vkCreateSemaphore(device, semaphore, NULL, &acquired));
    check(vkCreateSemaphore(device, semaphore, NULL, &drawn));
}

static void make_buffer(void)
{
    check(vkCreateBuffer(device,
                         INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO,
                              .size = sizeof(*pixels) * WIDTH * HEIGHT,
                              .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
                         NULL, &buffer));
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    vkGetPhysicalDeviceMemoryProperties(gpu, &kinds);
    uint32_t type = 0;
    while (!(kinds.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        type++;
    check(vkAllocateMemory(device,
                           INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO,
                                .allocationSize = needs.size, .memoryTypeIndex = type),
                           NULL, &memory));
    check(vkBindBufferMemory(device, buffer, memory, 0));
    check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&pixels));
}

static void make_swapchain(void)
{
    VkSurfaceCapabilitiesKHR limits;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu, surface, &limits));
    VkSwapchainKHR old = swapchain;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface,
        .minImageCount = limits.minImageCount,
        .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
        .imageExtent = {WIDTH, HEIGHT},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = limits.currentTransform,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = old,
    };
    check(vkCreateSwapchainKHR(device, &info, NULL, &swapchain));
    vkDestroySwapchainKHR(device, old, NULL);
    uint32_t count;
    check(vkGetSwapchainImagesKHR(device, swapchain, &count, NULL));
    count = count < IMAGES_MAX ? count : IMAGES_MAX;
    check(vkGetSwapchainImagesKHR(device, swapchain, &count, images));
}

static void paint(double seconds)
{
    for (int x = 0; x < WIDTH; x++) {
        double from_bar = fabs(remainder(x - BAR_SPEED * seconds, WIDTH / 2.0));
        uint32_t grey = (uint32_t)(255 * fmax(1 - from_bar / 20, 0)) * 0x010101;
        for (int y = 0; y < HEIGHT; y++) {
            const uint32_t quarters[2][2] = {{0xff0000, 0x00ff00}, {0x0000ff, grey}};
            pixels[y * WIDTH + x] = 0xff000000 | quarters[y >= HEIGHT / 2][x >= WIDTH / 2];
        }
    }
}

static void change_layout(VkImage image, VkImageLayout from, VkImageLayout to)
{
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1,
                         INFO(VkImageMemoryBarrier, IMAGE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT, .oldLayout = from,
                              .newLayout = to, .image = image,
                              .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}));
}

static VkResult show(void)
{
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {WIDTH, HEIGHT, 1}};
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    uint32_t index;
    check(vkAcquireNextImageKHR(device, swapchain, UINT64_MAX, acquired, VK_NULL_HANDLE, &index));
    check(vkResetCommandPool(device, pool, 0));
    check(
        vkBeginCommandBuffer(commands, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
    change_layout(images[index], VK_IMAGE_LAYOUT_UNDEFINED, layout);
    vkCmdCopyBufferToImage(commands, buffer, images[index], layout, 1, &whole);
    change_layout(images[index], layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    check(vkEndCommandBuffer(commands));
    check(vkQueueSubmit(queue, 1,
                        INFO(VkSubmitInfo, SUBMIT_INFO, .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &acquired, .pWaitDstStageMask = &stage,
                             .commandBufferCount = 1, .pCommandBuffers = &commands,
                             .signalSemaphoreCount = 1, .pSignalSemaphores = &drawn),
                        VK_NULL_HANDLE));
    VkResult result =
        vkQueuePresentKHR(queue, INFO(VkPresentInfoKHR, PRESENT_INFO_KHR, .waitSemaphoreCount = 1,
                                      .pWaitSemaphores = &drawn, .swapchainCount = 1,
                                      .pSwapchains = &swapchain, .pImageIndices = &index));
    check(vkQueueWaitIdle(queue));
    return result;
}

static void close_all(void)
{
    vkDestroySwapchainKHR(device, swapchain, NULL);
    vkDestroySemaphore(device, acquired, NULL);
    vkDestroySemaphore(device, drawn, NULL);
    vkDestroyCommandPool(device, pool, NULL);
    vkDestroyBuffer(device, buffer, NULL);
    vkFreeMemory(device, memory, NULL);
    vkDestroyDevice(device, NULL);
    vkDestroySurfaceKHR(instance, surface, NULL);
    vkDestroyInstance(instance, NULL);
}

static void quit(int signal)
{
    quits = true;
}

int main(int argc, char **argv)
{
    arguments_keep(argv);
    signal(SIGTERM, quit);
    open_window();
    open_device();
    make_buffer();
    make_swapchain();
    for (long frame = 0; !quits; frame++) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        paint(is("tick", "locked") ? (double)frame / 60
                                   : (double)now.tv_sec + (double)now.tv_nsec / 1e9);
        VkResult result = show();
        if (result == VK_SUCCESS)
            continue;
        fprintf(stderr, "told %s\n", result > 0 ? "suboptimal" : "outdated");
        if (!is("remakes", "never") && (result < 0 || !is("remakes", "outdated")))
            make_swapchain();
    }
    close_all();
    return 0;
}
