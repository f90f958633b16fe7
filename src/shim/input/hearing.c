#include "shim/input/hearing.h"

#include <X11/extensions/XInput2.h>
#include <limits.h>

#include "base/clock.h"
#include "base/objects.h"
#include "ipc/page_probe.h"
#include "shim/host/callers.h"
#include "shim/session/session.h"
#include "shim/time/mode_probe.h"

/* A game may draw nothing while it waits for input, which is held back for no longer than this. */
#define HOLD_MAX_NS (250 * NS_PER_MS)
/* A game that has warped the pointer is taken to go on doing so for this many frames. */
#define WARP_FRAMES 30

/* How many more input events this thread may take in its frame. */
static THREAD_LOCAL struct {
    int count;
    Display *display;
    uint32_t frame;
    struct real_time since;
} allowed;

static THREAD_LOCAL struct {
    Time time; /* 0 if the game has never taken the mouse's own motion */
    double by[2];
    double rest[2]; /* Fractions are carried over to the next move. */
    bool is_latest; /* No other input has come since. */
} last_move;

/* Some games look around by putting the pointer back after each move. */
static THREAD_LOCAL struct {
    bool is_coming; /* Its own motion event has not come yet. */
    int to[2];      /* in the window */
    uint32_t until_frame;
    int at[2]; /* where the pointer was last seen, on the screen */
} warp;

static struct cue *cue(void)
{
    return page_cue(session_page());
}

bool hearing_is_on(void)
{
    return !this_thread.in_driver && session.is_set_up && cue()->input_opcode;
}

static bool is_input(const XEvent *event)
{
    return (event->type >= KeyPress && event->type <= MotionNotify) ||
           (event->type == GenericEvent && event->xcookie.extension == (int)cue()->input_opcode);
}

/* A pass through the queue, from its head. */
struct pass {
    int limit;
    int inputs;
    int before_late; /* events before the first input that is over the limit */
    event_test *test;
    XPointer argument;
};

static Bool visit(Display *display, XEvent *event, XPointer argument)
{
    struct pass *pass = (struct pass *)argument;
    bool is_late = is_input(event) && pass->inputs++ >= pass->limit;
    pass->before_late += pass->inputs <= pass->limit;
    return !is_late && pass->test && pass->test(display, event, pass->argument);
}

/* The server gives an event the number of the latest request that it has handled. */
static Bool count_earlier_input(Display *display, XEvent *event, XPointer count)
{
    *(int *)count += is_input(event) && event->xany.serial != LastKnownRequestProcessed(display);
    return False;
}

static void *xlib_function(const void *xlib, const char *name)
{
    struct object library;
    return object_at(xlib, &library) ? object_symbol(&library, name) : NULL;
}

/* One move of the mouse makes several events, which may arrive apart, and a replay cannot split
 * them. The server handles no request between them, so a round trip makes a clean cut. */
static int count_input_so_far(event_search *search, Display *display)
{
    int (*sync)(Display *, Bool) = xlib_function(search, "XSync");
    if (!sync)
        return INT_MAX;
    int count = 0;
    sync(display, False);
    search(display, &(XEvent){0}, count_earlier_input, (XPointer)&count);
    return count;
}

static int allowance(event_search *search, Display *display)
{
    if (!mode_probe_is_driven_here())
        return INT_MAX;
    struct real_time now = clock_now();
    if (allowed.frame != cue()->answered || allowed.display != display ||
        now.ns - allowed.since.ns > HOLD_MAX_NS) {
        allowed.count = count_input_so_far(search, display);
        allowed.display = display;
        allowed.frame = cue()->answered;
        allowed.since = now;
    }
    return allowed.count;
}

int hearing_pending(Display *display, int queued, const void *xlib)
{
    event_search *search = xlib_function(xlib, "XCheckIfEvent");
    if (!search)
        return queued;
    struct pass pass = {.limit = allowance(search, display)};
    search(display, &(XEvent){0}, visit, (XPointer)&pass);
    return pass.before_late;
}

Bool hearing_search(event_search *search, Display *display, XEvent *event, event_test *test,
                    XPointer argument)
{
    struct pass pass = {.limit = allowance(search, display), .test = test, .argument = argument};
    return search(display, event, visit, (XPointer)&pass);
}

static void hear(enum input_kind kind, int a, int b)
{
    last_move.is_latest = kind == INPUT_MOVE;
    cue_hear(cue(), (struct heard_input){kind, (int16_t)a, (int16_t)b});
}

/* XInput's events have the same numbers as the core protocol's. */
static void hear_by_type(int type, int detail, int x, int y)
{
    if (type == MotionNotify)
        hear(INPUT_POINT, x, y);
    else if (type == KeyPress || type == KeyRelease)
        hear(INPUT_KEY, detail, type == KeyPress);
    else
        hear(INPUT_BUTTON, detail, type == ButtonPress);
}

void hearing_note_warp(int x, int y)
{
    warp.is_coming = true;
    warp.to[0] = x;
    warp.to[1] = y;
}

/* The game will make its own warps again. Between them only the way that the pointer went counts,
 * which adds up when frames are merged at a lower rate, as places would not. */
static void hear_motion(const XMotionEvent *event)
{
    if (warp.is_coming && event->x == warp.to[0] && event->y == warp.to[1]) {
        warp.is_coming = false;
        warp.until_frame = cue()->answered + WARP_FRAMES;
    } else if (cue()->answered < warp.until_frame && !last_move.time) {
        hear(INPUT_MOVE, event->x_root - warp.at[0], event->y_root - warp.at[1]);
    } else {
        hear(INPUT_POINT, event->x_root, event->y_root);
    }
    warp.at[0] = event->x_root;
    warp.at[1] = event->y_root;
}

void hearing_note_event(const XEvent *event)
{
    if (!is_input(event))
        return;
    allowed.count -= allowed.count > 0;
    if (event->type == MotionNotify)
        hear_motion(&event->xmotion);
    /* An input method puts keys of its own into the queue, which have no code. */
    else if (event->type != GenericEvent && event->xkey.keycode)
        hear_by_type(event->type, (int)event->xkey.keycode, 0, 0);
}

/* A game may get one move several times: from the mouse and from the pointer that it steers, and
 * once more through a grab. */
static void hear_move(const XIRawEvent *event)
{
    double by[2] = {0};
    const double *value = event->raw_values;
    for (int axis = 0; axis < 2 && event->valuators.mask_len > 0; axis++)
        by[axis] = XIMaskIsSet(event->valuators.mask, axis) ? *value++ : 0;
    bool is_same = last_move.is_latest && event->time == last_move.time &&
                   by[0] == last_move.by[0] && by[1] == last_move.by[1];
    if (is_same)
        return;
    int whole[2];
    for (int axis = 0; axis < 2; axis++) {
        last_move.by[axis] = by[axis];
        whole[axis] = (int)(by[axis] + last_move.rest[axis]);
        last_move.rest[axis] += by[axis] - whole[axis];
    }
    last_move.time = event->time;
    last_move.is_latest = true;
    if (whole[0] || whole[1])
        hear(INPUT_MOVE, whole[0], whole[1]);
}

void hearing_note_data(const XGenericEventCookie *cookie)
{
    const XIDeviceEvent *event = cookie->data;
    if (!event || cookie->extension != (int)cue()->input_opcode)
        return;
    if (cookie->evtype == XI_RawMotion)
        hear_move(cookie->data);
    else if (cookie->evtype >= XI_KeyPress && cookie->evtype <= XI_Motion)
        hear_by_type(cookie->evtype, event->detail, (int)event->root_x, (int)event->root_y);
}
