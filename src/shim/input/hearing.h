/* Tells a director that is recording which input the game takes from Xlib, and so in which frame.
 *
 * A replay gives a frame all its input before the frame begins. To match that, the simulation
 * thread gets only the input that was there when it first looked in this frame. Later input stays
 * in Xlib's queue until the next. */
#pragma once

#include <X11/Xlib.h>
#include <stdbool.h>

typedef Bool event_test(Display *display, XEvent *event, XPointer argument);
typedef Bool event_search(Display *display, XEvent *event, event_test *test, XPointer argument);

/* The other functions may be called only while this is so. */
bool hearing_is_on(void);

/* Xlib has this many events queued. Returns how many of them the game may take. `xlib` is any of
 * its functions. */
int hearing_pending(Display *display, int queued, const void *xlib);

/* Does what XCheckIfEvent does, which is `search`, among those events. */
Bool hearing_search(event_search *search, Display *display, XEvent *event, event_test *test,
                    XPointer argument);

/* The game has taken this event, or the data of one of XInput's. */
void hearing_note_event(const XEvent *event);
void hearing_note_data(const XGenericEventCookie *cookie);

/* The game puts the pointer at this place in a window. */
void hearing_note_warp(int x, int y);
