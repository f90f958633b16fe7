#include "shim/frame/vsync.h"

#include "base/clock.h"
#include "ipc/page_probe.h"
#include "shim/host/callers.h"
#include "shim/session/session.h"
#include "shim/session/setup.h"

/* When this changes, every window gets its swap interval set again. */
static _Atomic unsigned vsync_epoch = 1;
static _Atomic int own_interval = VSYNC_ON; /* as in both GLX and EGL until the game sets it */

bool vsync_overrides(int interval)
{
    session_ensure();
    if (this_thread.in_driver)
        return false;
    own_interval = interval;
    page_set_swap_interval(session_page(), interval);
    if (session.vsync == VSYNC_UNSET)
        return false;
    /* Unless the game makes this call in every frame, it most likely has a new window
     * or context. */
    static _Atomic int64_t last_call_ns;
    int64_t now_ns = clock_now().ns;
    if (now_ns - atomic_exchange(&last_call_ns, now_ns) > NS_PER_S / 4)
        vsync_epoch++;
    return true;
}

int vsync_interval(const struct options *options)
{
    int vsync = options_asked_vsync(options);
    if (vsync == VSYNC_UNSET)
        vsync = (int)max64(own_interval, VSYNC_ADAPTIVE);
    return vsync == VSYNC_ADAPTIVE ? 1 : (int)max64(vsync, 0);
}

void vsync_hold(struct frame *frame)
{
    struct surface *surface = frame->surface;
    int vsync = options_vsync(&surface->live.options);
    unsigned epoch = vsync_epoch;
    surface->holds_vsync = vsync != VSYNC_UNSET;
    if (surface->vsync == vsync && surface->vsync_epoch == epoch &&
        surface->vsync_context == frame->context && frame->entered.ns < surface->vsync_until.ns)
        return;
    surface->vsync = vsync;
    surface->vsync_epoch = epoch;
    surface->vsync_context = frame->context;
    if (!surface->holds_vsync)
        vsync = (int)max64(own_interval, VSYNC_ADAPTIVE);
    surface->vsync_until.ns = frame->entered.ns + frame->api->set_vsync(frame, vsync);
}
