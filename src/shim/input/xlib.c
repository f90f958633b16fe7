/* The calls with which a game asks Xlib for input, directly or through SDL, GLFW or Wine. A
 * simulation thread is best held just before the first, where it does not hold the display's lock
 * yet. */
#include "shim/frame/hold.h"
#include "shim/link/route.h"

UNEXPORTED_HOOK(int, XPending, (void *display), (display))
{
    hold_at_input();
    return real(display);
}

UNEXPORTED_HOOK(int, XEventsQueued, (void *display, int mode), (display, mode))
{
    hold_at_input();
    return real(display, mode);
}

UNEXPORTED_HOOK(int, XCheckIfEvent, (void *display, void *event, void *matches, char *argument),
                (display, event, matches, argument))
{
    hold_at_input();
    return real(display, event, matches, argument);
}
