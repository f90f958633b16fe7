#include "shim/frame/pinning_watch.h"

#include <unistd.h>

#include "ipc/page_steering.h"
#include "shim/frame/vsync.h"
#include "shim/session/message.h"
#include "shim/session/session.h"

#define SAY_AFTER_NS NS_PER_S

static void say_pinned(const struct pinning *pinning)
{
    static atomic_flag has_said = ATOMIC_FLAG_INIT;
    if (pinning->pin != PIN_NONE && pinning->pinned_ns > SAY_AFTER_NS &&
        !atomic_flag_test_and_set(&has_said))
        message(MESSAGE_NOTICE,
                "%s holds the frame rate at any speed, so a frame-locked game will not change its "
                "speed. For such a game, add --cap-follows-speed",
                pinning->pin == PIN_CAP ? "the cap" : "vsync");
}

void pinning_watch_frame(const struct frame *frame, const struct log_row *row)
{
    struct pinning *pinning = &frame->surface->pinning;
    const struct options *options = &frame->surface->live.options;
    if (!options->cap_follows_speed && options->speed == 1)
        return;
    struct page *page = session_page();
    struct circumstances now = page_circumstances(page, frame->entered);
    int interval = vsync_interval(options);
    if (interval == 0 && pinning->vsync_fps > 0) {
        pinning->vsync_fps = 0;
        page_set_vsync_rate(page, 0);
    }
    /* Once our cap stands in for vsync, the frames show nothing of it. */
    bool stands_in = options->cap_follows_speed && options->speed != 1 &&
                     (now.vsync_uhz || options->lifts_vsync);
    if (stands_in || (now.in_background && row->cap > 0))
        return;
    struct pinning_frame evidence = {
        .frametime_ns = row->frametime_ns,
        .swap_ns = row->swap_ns,
        .cap = row->cap,
        .speed = options->speed,
        .may_have_vsync = interval > 0,
        .vsync_fps = interval ? (double)now.refresh_uhz / MICROHERTZ / interval : 0,
    };
    if (!pinning_add(pinning, &evidence))
        return;
    if (!options->cap_follows_speed)
        say_pinned(pinning);
    else if (page_presenter(page) == getpid())
        page_set_vsync_rate(page, (uint32_t)(pinning->vsync_fps * MICROHERTZ + 0.5));
}
