#include "demo/window.h"

#include <X11/keysym.h>

const char *window_open(struct demo_window *window, const char *title, int width, int height)
{
    XInitThreads();
    Display *display = XOpenDisplay(NULL);
    if (!display)
        return "cannot open the display that DISPLAY names";
    int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, None};
    XVisualInfo *visual = glXChooseVisual(display, DefaultScreen(display), wanted);
    GLXContext context = visual ? glXCreateContext(display, visual, NULL, True) : NULL;
    if (!context)
        return "this display has no OpenGL; is a driver such as libgl1-mesa-dri installed?";

    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(display, root, visual->visual, AllocNone),
        .event_mask = StructureNotifyMask | KeyPressMask,
    };
    *window = (struct demo_window){
        .display = display,
        .id = XCreateWindow(display, root, 0, 0, (unsigned)width, (unsigned)height, 0,
                            visual->depth, InputOutput, visual->visual,
                            CWBorderPixel | CWColormap | CWEventMask, &attributes),
        .context = context,
        .close_request = XInternAtom(display, "WM_DELETE_WINDOW", False),
        .width = width,
        .height = height,
    };
    XFree(visual);
    XStoreName(display, window->id, title);
    XSetWMProtocols(display, window->id, &window->close_request, 1);
    XMapWindow(display, window->id);
    return glXMakeCurrent(display, window->id, context) ? NULL : "cannot use the OpenGL context";
}

void window_use_context(const struct demo_window *window, bool uses)
{
    glXMakeCurrent(window->display, uses ? window->id : None, uses ? window->context : NULL);
}

bool window_poll(struct demo_window *window)
{
    window->space_pressed = false;
    while (XPending(window->display)) {
        XEvent event;
        XNextEvent(window->display, &event);
        if (event.type == ConfigureNotify) {
            window->width = event.xconfigure.width;
            window->height = event.xconfigure.height;
        }
        KeySym key = event.type == KeyPress ? XLookupKeysym(&event.xkey, 0) : NoSymbol;
        window->space_pressed |= key == XK_space;
        if (key == XK_Escape || key == XK_q ||
            (event.type == ClientMessage && (Atom)event.xclient.data.l[0] == window->close_request))
            return false;
    }
    return true;
}

void window_present(const struct demo_window *window)
{
    glXSwapBuffers(window->display, window->id);
}
