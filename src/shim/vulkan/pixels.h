/* Turns the pixels of a swapchain's image into a picture. */
#pragma once

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

#include "ipc/picture.h"

/* Every format that we know has this many bytes in a pixel. */
#define PIXEL_SIZE 4

bool pixels_knows_format(VkFormat format);

/* Fills a picture whose size is set, from rows without padding, of which the top one is first. The
 * format must be known. The colours stay in the encoding that they have, as OpenGL's do. */
void pixels_to_picture(const uint32_t *pixels, VkFormat format, const struct picture *picture);
