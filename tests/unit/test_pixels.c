/* The formats of a Vulkan swapchain, turned into a picture. */
#include "shim/vulkan/pixels.h"

#include "base/units.h"
#include "unit.h"

/* Each pixel has a red of 0x11, a green of 0x82 and a blue of 0xf3, and no alpha. */
static const struct {
    VkFormat format;
    uint32_t pixel;
} samples[] = {
    {VK_FORMAT_B8G8R8A8_UNORM, 0x1182f3},
    {VK_FORMAT_B8G8R8A8_SRGB, 0x1182f3},
    {VK_FORMAT_R8G8B8A8_UNORM, 0xf38211},
    {VK_FORMAT_R8G8B8A8_SRGB, 0xf38211},
    {VK_FORMAT_A8B8G8R8_UNORM_PACK32, 0xf38211},
    {VK_FORMAT_A8B8G8R8_SRGB_PACK32, 0xf38211},
    {VK_FORMAT_A2R10G10B10_UNORM_PACK32, 0x044 << 20 | 0x20a << 10 | 0x3cf},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, 0x3cf << 20 | 0x20a << 10 | 0x044},
};

static void the_top_left_pixel_keeps_its_colour_and_begins_the_last_row(void **state)
{
    const uint8_t expected[2][3][4] = {
        {{0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}},
        {{0x11, 0x82, 0xf3, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const uint32_t pixels[6] = {samples[i].pixel};
        uint8_t rgba[sizeof(expected)];
        assert_true(pixels_knows_format(samples[i].format));
        pixels_to_picture(pixels, samples[i].format, &(struct picture){rgba, 3, 2});
        assert_memory_equal(rgba, expected, sizeof(expected));
    }
}

static void formats_of_other_sizes_are_unknown(void **state)
{
    assert_false(pixels_knows_format(VK_FORMAT_R16G16B16A16_SFLOAT));
    assert_false(pixels_knows_format(VK_FORMAT_R5G6B5_UNORM_PACK16));
}

RUN_TESTS(TEST(the_top_left_pixel_keeps_its_colour_and_begins_the_last_row),
          TEST(formats_of_other_sizes_are_unknown))
