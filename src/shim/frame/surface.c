#include "shim/frame/surface.h"

#include <stddef.h>

#include "base/clock.h"
#include "shim/session/message.h"

/* Records that are never used take no memory. */
#define SURFACES 1024
/* A window that has presented within this time is still in use. */
#define IN_USE_NS NS_PER_S

/* These are apart from the records, so that a search reads little memory. */
struct claim {
    _Atomic bool taken;
    const void *_Atomic display;
    _Atomic uintptr_t window;
    _Atomic int64_t used_ns; /* 0 until its first frame has ended */
};

static struct claim claims[SURFACES];
static struct surface surfaces[SURFACES];
static _Atomic int claims_used;
static _Atomic uint32_t windows_seen;

static bool is_for(const struct claim *claim, const void *display, uintptr_t window)
{
    return claim->window == window && claim->display == display && claim->used_ns;
}

/* Returns a record that was never used, or else the one that was unused for longest, or else -1. */
static int find_spare(void)
{
    int used = claims_used;
    while (used < SURFACES) {
        if (atomic_compare_exchange_weak(&claims_used, &used, used + 1))
            return used;
    }
    int found = -1;
    for (int i = 0; i < SURFACES; i++) {
        if (!claims[i].taken && (found < 0 || claims[i].used_ns < claims[found].used_ns))
            found = i;
    }
    if (found < 0 || clock_now().ns - claims[found].used_ns < IN_USE_NS)
        message(
            MESSAGE_ERROR,
            "this game draws more than %d windows at once, so the cap and the log are not reliable",
            SURFACES);
    return found;
}

struct surface *surface_acquire(const void *display, uintptr_t window)
{
    for (int i = 0; i < claims_used; i++) {
        if (!is_for(&claims[i], display, window) || atomic_exchange(&claims[i].taken, true))
            continue;
        if (is_for(&claims[i], display, window))
            return &surfaces[i];
        claims[i].taken = false;
    }
    for (int i; (i = find_spare()) >= 0;) {
        if (atomic_exchange(&claims[i].taken, true))
            continue;
        claims[i].display = display;
        claims[i].window = window;
        surfaces[i] = (struct surface){.number = ++windows_seen};
        return &surfaces[i];
    }
    return NULL;
}

void surface_release(struct surface *surface)
{
    struct claim *claim = &claims[surface - surfaces];
    atomic_store_explicit(&claim->used_ns, surface->presented.real.ns, memory_order_relaxed);
    atomic_store_explicit(&claim->taken, false, memory_order_release);
}

void surface_after_fork(void)
{
    for (int i = 0; i < claims_used; i++) {
        claims[i].used_ns = 0;
        claims[i].taken = false;
    }
    claims_used = 0;
    windows_seen = 0;
}
