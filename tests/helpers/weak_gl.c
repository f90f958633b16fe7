/* A program with no GL, whose weak references the shim's exports satisfy all the same. */
#include <stdio.h>

void glXSwapBuffers(void *display, unsigned long window) __attribute__((weak));
unsigned eglSwapBuffers(void *display, void *surface) __attribute__((weak));
void *glXGetProcAddress(const char *name) __attribute__((weak));

int main(void)
{
    if (!glXSwapBuffers || !eglSwapBuffers || !glXGetProcAddress)
        return 3;
    glXSwapBuffers(NULL, 1);
    printf("swapped %u\nfound %d\n", eglSwapBuffers(NULL, NULL),
           glXGetProcAddress("glXSwapBuffers") != NULL);
    return 0;
}
