#include "shim/host/callers.h"

#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "shim/host/next.h"

THREAD_LOCAL struct thread this_thread;
struct sound_calls sound_calls;
_Atomic uint64_t caller_cache[CALLER_CACHE_SIZE];

/* Whole families of libraries are listed, because their members hand times to each other. */
static const char *const driver_prefixes[] = {
    /* NVIDIA */
    "libnvidia-", "libGLX_nvidia", "libEGL_nvidia", "libcuda.",
    /* Mesa and AMD */
    "libGLX_mesa", "libEGL_mesa", "libgallium", "libvulkan_", "libdrm", "libgbm.", "amdvlk",
    /* overlays and tracers, which show real frame times */
    "libMangoHud", "gameoverlayrenderer", "glxtrace.", "egltrace.",
    /* Vulkan layers, most of which have the first name, as Fossilize's and gamescope's do */
    "libVkLayer_", "steamoverlayvulkanlayer", "libvkbasalt"};
static const char *const sound_prefixes[] = {"libasound", "libpulse",  "libpipewire",  "libspa-",
                                             "libjack",   "libopenal", "libportaudio", "libsndio"};

static bool starts_with_any(const char *name, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_starts_with(name, prefixes[i]))
            return true;
    }
    return false;
}

bool caller_is_sound_library(const char *name)
{
    return starts_with_any(name, sound_prefixes, COUNT_OF(sound_prefixes));
}

static enum caller_class class_of_library(const char *name)
{
    if (starts_with_any(name, driver_prefixes, COUNT_OF(driver_prefixes)) ||
        strstr(name, "_dri.so"))
        return CALLER_DRIVER;
    return caller_is_sound_library(name) ? CALLER_SOUND : CALLER_LIBRARY;
}

const char *caller_path(const void *address)
{
#ifdef DLFO_STRUCT_HAS_EH_DBASE
    struct dl_find_object found;
    __typeof__(_dl_find_object) *find_object = next.find_object;
    if (find_object)
        return find_object((void *)address, &found) == 0 ? found.dlfo_link_map->l_name : NULL;
#endif
    struct object object;
    return object_at(address, &object) ? object.path : NULL;
}

enum caller_class caller_classify(const void *address)
{
    const char *path = caller_path(address);
    /* One of our hooks calls another only on the game's behalf. */
    if ((path && !path[0]) || object_holds(&next.self, address))
        return CALLER_PROGRAM;
    return path ? class_of_library(text_basename(path)) : CALLER_LIBRARY;
}
