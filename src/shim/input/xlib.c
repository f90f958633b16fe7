/* The calls with which a game asks Xlib for input, directly or through SDL, GLFW or Wine. A
 * simulation thread is best held just before the first, where it does not hold the display's lock
 * yet. A recording hears what they return. */
#include "shim/frame/beat.h"
#include "shim/input/hearing.h"
#include "shim/link/route.h"

static void note_input(void)
{
    if (session.watches_threads && !this_thread.in_driver && !this_thread.keeps_real_time)
        beat_note_input(SITE_OF(NULL));
}

static Bool note_taken(Bool is_taken, const XEvent *event)
{
    if (is_taken && hearing_is_on())
        hearing_note_event(event);
    return is_taken;
}

UNEXPORTED_HOOK(int, XPending, (Display * display), (display))
{
    note_input();
    int queued = real(display);
    return hearing_is_on() ? hearing_pending(display, queued, real) : queued;
}

UNEXPORTED_HOOK(int, XEventsQueued, (Display * display, int mode), (display, mode))
{
    note_input();
    int queued = real(display, mode);
    return hearing_is_on() ? hearing_pending(display, queued, real) : queued;
}

UNEXPORTED_HOOK(Bool, XCheckIfEvent,
                (Display * display, XEvent *event, event_test *test, XPointer argument),
                (display, event, test, argument))
{
    note_input();
    return hearing_is_on() ? note_taken(hearing_search(real, display, event, test, argument), event)
                           : real(display, event, test, argument);
}

/* These wait until they have an event. */
#define TAKING_HOOK(name, parameters, arguments)                                                   \
    UNEXPORTED_HOOK(int, name, parameters, arguments)                                              \
    {                                                                                              \
        int result = real arguments;                                                               \
        note_taken(true, event);                                                                   \
        return result;                                                                             \
    }
TAKING_HOOK(XNextEvent, (Display * display, XEvent *event), (display, event))
TAKING_HOOK(XMaskEvent, (Display * display, long mask, XEvent *event), (display, mask, event))
TAKING_HOOK(XWindowEvent, (Display * display, Window window, long mask, XEvent *event),
            (display, window, mask, event))
TAKING_HOOK(XIfEvent, (Display * display, XEvent *event, event_test *test, XPointer argument),
            (display, event, test, argument))

/* These return whether they had one. */
#define CHECKING_HOOK(name, parameters, arguments)                                                 \
    UNEXPORTED_HOOK(Bool, name, parameters, arguments)                                             \
    {                                                                                              \
        return note_taken(real arguments, event);                                                  \
    }
CHECKING_HOOK(XCheckMaskEvent, (Display * display, long mask, XEvent *event),
              (display, mask, event))
CHECKING_HOOK(XCheckWindowEvent, (Display * display, Window window, long mask, XEvent *event),
              (display, window, mask, event))
CHECKING_HOOK(XCheckTypedEvent, (Display * display, int type, XEvent *event),
              (display, type, event))
CHECKING_HOOK(XCheckTypedWindowEvent, (Display * display, Window window, int type, XEvent *event),
              (display, window, type, event))

UNEXPORTED_HOOK(int, XWarpPointer,
                (Display * display, Window from, Window to, int left, int top, unsigned width,
                 unsigned height, int x, int y),
                (display, from, to, left, top, width, height, x, y))
{
    if (hearing_is_on())
        hearing_note_warp(x, y);
    return real(display, from, to, left, top, width, height, x, y);
}

UNEXPORTED_HOOK(Bool, XGetEventData, (Display * display, XGenericEventCookie *cookie),
                (display, cookie))
{
    Bool has_data = real(display, cookie);
    if (has_data && hearing_is_on())
        hearing_note_data(cookie);
    return has_data;
}
