#include "cli/probe/result.h"

#include <string.h>

void result_add_strip(struct result *result, double fps, const struct film *film)
{
    struct strip *strip = result->strips;
    struct strip *end = strip + result->strip_count;
    if (result->strip_count == COUNT_OF(result->strips))
        return;
    while (strip < end && strip->fps < fps)
        strip++;
    memmove(strip + 1, strip, (size_t)(end - strip) * sizeof(*strip));
    strip->fps = fps;
    memcpy(strip->stills, film->stills, sizeof(strip->stills));
    result->strip_count++;
}

const char *result_trouble(const struct film *film)
{
    if (film->trouble == TROUBLE_VULKAN)
        return "the game draws through Vulkan, and the probe needs OpenGL: choose that renderer, "
               "or under Proton set PROTON_USE_WINED3D=1";
    if (film->trouble == TROUBLE_OWN_TIME)
        return "a script gave the game a TICKWARP_SPEED of its own, so its clock is out of reach";
    return "the game's frames cannot be read back: it presents a window that is not its context's "
           "current one, or its OpenGL library is a stand-in";
}

bool result_fail(struct result *result, const char *why)
{
    result->failure = why;
    result->findings.doubt = DOUBT_FAILED;
    return false;
}
