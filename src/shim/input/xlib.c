/* The calls with which a game asks Xlib for input, directly or through SDL, GLFW or Wine. A
 * simulation thread is best held just before the first, where it does not hold the display's lock
 * yet. */
#include "shim/frame/beat.h"
#include "shim/link/route.h"

static void note_input(void)
{
    if (session.watches_threads && !this_thread.in_driver && !this_thread.keeps_real_time)
        beat_note_input(SITE_OF(NULL));
}

UNEXPORTED_HOOK(int, XPending, (void *display), (display))
{
    note_input();
    return real(display);
}

UNEXPORTED_HOOK(int, XEventsQueued, (void *display, int mode), (display, mode))
{
    note_input();
    return real(display, mode);
}

UNEXPORTED_HOOK(int, XCheckIfEvent, (void *display, void *event, void *matches, char *argument),
                (display, event, matches, argument))
{
    note_input();
    return real(display, event, matches, argument);
}
