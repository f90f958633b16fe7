#include "shim/vulkan/pixels.h"

#include "base/units.h"

/* A pixel is read as one little-endian word. The shifts lead to the top 8 bits of each colour. */
static const struct layout {
    VkFormat format;
    int red, green, blue;
} layouts[] = {
    {VK_FORMAT_B8G8R8A8_UNORM, 16, 8, 0},
    {VK_FORMAT_B8G8R8A8_SRGB, 16, 8, 0},
    {VK_FORMAT_R8G8B8A8_UNORM, 0, 8, 16},
    {VK_FORMAT_R8G8B8A8_SRGB, 0, 8, 16},
    {VK_FORMAT_A8B8G8R8_UNORM_PACK32, 0, 8, 16},
    {VK_FORMAT_A8B8G8R8_SRGB_PACK32, 0, 8, 16},
    {VK_FORMAT_A2R10G10B10_UNORM_PACK32, 22, 12, 2},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, 2, 12, 22},
};

static const struct layout *layout_of(VkFormat format)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (layouts[i].format == format)
            return &layouts[i];
    }
    return NULL;
}

bool pixels_knows_format(VkFormat format)
{
    return layout_of(format);
}

void pixels_to_picture(const uint32_t *pixels, VkFormat format, const struct picture *picture)
{
    const struct layout layout = *layout_of(format);
    size_t width = (size_t)picture->width;
    uint8_t *out = picture->rgba;
    for (int y = picture->height - 1; y >= 0; y--) {
        const uint32_t *row = pixels + (size_t)y * width;
        for (size_t x = 0; x < width; x++) {
            uint32_t pixel = row[x];
            *out++ = (uint8_t)(pixel >> layout.red);
            *out++ = (uint8_t)(pixel >> layout.green);
            *out++ = (uint8_t)(pixel >> layout.blue);
            *out++ = UINT8_MAX;
        }
    }
}
