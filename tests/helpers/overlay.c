/* Another preload, after the pattern of Steam's overlay: it hooks dlsym, glXGetProcAddress[ARB] and
 * the swap, and prints how many swaps it saw. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static void (*real_swap)(void *, unsigned long);
static void *(*real_look_up)(const char *);
static int swaps;

static void *real_dlsym(void *handle, const char *name)
{
    static const char *const versions[] = {"GLIBC_2.2.5", "GLIBC_2.0", "GLIBC_2.17"};
    static void *(*function)(void *, const char *);
    for (size_t i = 0; i < 3 && !function; i++)
        function = dlvsym(RTLD_NEXT, "dlsym", versions[i]);
    void *volatile found = function ? function(handle, name) : NULL;
    return found;
}

void glXSwapBuffers(void *display, unsigned long window)
{
    if (!real_swap)
        real_swap = real_dlsym(RTLD_NEXT, "glXSwapBuffers");
    swaps++;
    real_swap(display, window);
}

void *glXGetProcAddressARB(const char *name)
{
    if (!real_look_up)
        real_look_up = real_dlsym(RTLD_NEXT, "glXGetProcAddressARB");
    void *found = real_look_up(name);
    if (strcmp(name, "glXSwapBuffers") != 0)
        return found;
    real_swap = found;
    return glXSwapBuffers;
}

void *dlsym(void *handle, const char *name)
{
    void *found = real_dlsym(handle, name);
    if (!found || handle == RTLD_DEFAULT || handle == RTLD_NEXT)
        return found;
    if (strcmp(name, "glXSwapBuffers") == 0) {
        real_swap = found;
        return glXSwapBuffers;
    }
    if (strcmp(name, "glXGetProcAddressARB") == 0) {
        real_look_up = found;
        return glXGetProcAddressARB;
    }
    return found;
}

__attribute__((destructor)) static void report(void)
{
    printf("overlay_swaps %d\n", swaps);
}
