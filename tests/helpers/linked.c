/* Code that is linked to the fake GL: part of one game, and a plugin for the other. */
#include <dlfcn.h>
#include <string.h>

#define LINKED(X)                                                                                  \
    X(glXSwapBuffers)                                                                              \
    X(glXSwapBuffersMscOML)                                                                        \
    X(eglSwapBuffers)                                                                              \
    X(eglSwapBuffersWithDamageKHR)                                                                 \
    X(eglSwapBuffersWithDamageEXT)                                                                 \
    X(glXSwapIntervalEXT)                                                                          \
    X(glXSwapIntervalMESA)                                                                         \
    X(glXSwapIntervalSGI)                                                                          \
    X(eglSwapInterval)                                                                             \
    X(glXGetProcAddress)                                                                           \
    X(glXGetProcAddressARB)                                                                        \
    X(eglGetProcAddress)

#define X(function) void function(void);
LINKED(X)
#undef X

/* The function, as the loader bound it. */
void *linked_function(const char *name)
{
#define X(function)                                                                                \
    if (strcmp(name, #function) == 0)                                                              \
        return function;
    LINKED(X)
#undef X
    return NULL;
}

/* The volatiles keep these from being tail calls, which would change the caller. */
void *linked_dlsym(void *handle, const char *name)
{
    void *volatile found = dlsym(handle, name);
    return found;
}

int linked_swap(unsigned long window)
{
    void (*volatile swap)(void *, unsigned long) = (void *)glXSwapBuffers;
    swap(NULL, window);
    return swap != NULL;
}
