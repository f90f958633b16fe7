#include "cli/probe/result.h"

#include <string.h>

#include "cli/util/memory.h"

void result_add_strip(struct result *result, double fps, const struct film *film)
{
    result->strips =
        allocate(result->strips, (size_t)result->strip_count + 1, sizeof(struct strip));
    struct strip *strip = result->strips;
    struct strip *end = strip + result->strip_count;
    while (strip < end && strip->fps < fps)
        strip++;
    memmove(strip + 1, strip, (size_t)(end - strip) * sizeof(*strip));
    strip->fps = fps;
    memcpy(strip->stills, film->stills, sizeof(strip->stills));
    result->strip_count++;
}

const char *result_trouble(const struct film *film)
{
    if (film->trouble == TROUBLE_OWN_TIME)
        return "a script gave the game a TICKWARP_SPEED of its own, so its clock is out of reach";
    return "the game's frames cannot be read back. In OpenGL, it may present a window that is not "
           "its context's current one. In Vulkan, it may have more than 10 bits a colour, so turn "
           "HDR off; or it made no new swapchain when asked, so probe it without --live";
}

bool result_fail(struct result *result, const char *why)
{
    result->failure = why;
    result->findings.doubt = DOUBT_FAILED;
    return false;
}
