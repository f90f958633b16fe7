/* Prints what a range of symbol lookups come to. With the shim the text must be the same. */
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "raw.h"

#define SHOW(lookup) (errno = EDOM, show(#lookup, lookup))

static void show(const char *what, const void *found)
{
    int kept = errno == EDOM;
    printf("%s: %s, %s, errno %s\n", what, found ? "found" : "missing",
           dlerror() ? "error" : "no error", kept ? "kept" : "changed");
}

static void *load(const char *name, int scope)
{
    void *library = dlopen(name, RTLD_NOW | scope);
    if (!library) {
        puts(dlerror());
        exit(3);
    }
    return library;
}

static void leave_error(void)
{
    if (dlopen("no-such-library.so", RTLD_NOW))
        abort();
}

static void show_gl_names(void)
{
    SHOW(dlsym(RTLD_DEFAULT, "glXSwapBuffers"));
    SHOW(dlsym(RTLD_NEXT, "eglGetProcAddress"));
    SHOW(dlsym(dlopen(NULL, RTLD_NOW), "eglSwapBuffers"));
    SHOW(dlsym(load("libm.so.6", RTLD_LOCAL), "glXGetProcAddressARB"));
}

/* Each plugin is linked to a GL of its own. The trace shows which one its frames reach. */
static void swap_in_plugins(void)
{
    for (unsigned long round = 1; round <= 12; round++) {
        void *first = load("libplugin.so", RTLD_LOCAL);
        void *second = load("libplugin2.so", RTLD_LOCAL);
        ((int (*)(unsigned long))dlsym(second, "linked_swap"))(200 + round);
        ((int (*)(unsigned long))dlsym(first, "linked_swap"))(100 + round);
        ((void (*)(void *, unsigned long))dlsym(second, "glXSwapBuffers"))(NULL, 200 + round);
        dlclose(second);
        dlclose(first);
        SHOW(dlopen("libfakegl.so", RTLD_NOW | RTLD_NOLOAD));
        /* Takes their place, so that the next round loads them elsewhere. */
        if (!malloc(1 << 18)) /* NOLINT(clang-analyzer-unix.Malloc) */
            abort();
    }
}

int main(void)
{
    puts("no GL");
    show_gl_names();
    SHOW(dlsym(load("libm.so.6", RTLD_LOCAL), "cos"));
    SHOW(dlsym(RTLD_DEFAULT, "no_such_name"));
    SHOW(dlsym(RTLD_NEXT, "clock_gettime"));
    SHOW(dlvsym(RTLD_DEFAULT, "dlsym", "NO_SUCH_VERSION"));
    SHOW((leave_error(), seen_ns(CLOCK_MONOTONIC), usleep(1), NULL));

    puts("GL in a plugin's scope");
    void *plugin = load("libplugin.so", RTLD_LOCAL);
    void *(*plugin_dlsym)(void *, const char *) = dlsym(plugin, "linked_dlsym");
    int (*plugin_swap)(unsigned long) = dlsym(plugin, "linked_swap");
    show_gl_names();
    SHOW(plugin_dlsym(RTLD_DEFAULT, "glFlush"));
    SHOW(plugin_dlsym(RTLD_DEFAULT, "glXSwapBuffers"));
    SHOW(plugin_dlsym(RTLD_NEXT, "glFlush"));
    SHOW(plugin_dlsym(RTLD_NEXT, "linked_dlsym"));
    SHOW(dlsym(RTLD_DEFAULT, "glFlush"));
    SHOW((leave_error(), dlsym(plugin, "glXSwapBuffers")));
    SHOW((leave_error(), plugin_swap(1), NULL));
    dlclose(plugin);
    swap_in_plugins();

    puts("GL in the global scope");
    load("libfakegl.so", RTLD_GLOBAL);
    show_gl_names();
    return 0;
}
