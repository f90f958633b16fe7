/* The port's window, on the fake GL. */
#include <stddef.h>

#include "port.h"

void glXSwapBuffers(void *display, unsigned long window);
int XPending(void *display);

void screen_open(void)
{
}

void screen_poll(void)
{
    XPending(NULL);
}

void screen_present(void)
{
    glXSwapBuffers(NULL, 1);
}
