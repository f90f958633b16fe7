#include "shim/frame/surface.h"

#include <stddef.h>

#define SURFACES 32

struct claim {
    _Atomic bool taken;
    const void *_Atomic display;
    _Atomic uintptr_t window;
    _Atomic int64_t used_ns;
};

static struct claim claims[SURFACES];
static struct surface surfaces[SURFACES];

static bool is_for(const struct claim *claim, const void *display, uintptr_t window)
{
    return claim->used_ns && claim->window == window && claim->display == display;
}

static int stalest(void)
{
    int found = -1;
    for (int i = 0; i < SURFACES; i++) {
        if (!claims[i].taken && (found < 0 || claims[i].used_ns < claims[found].used_ns))
            found = i;
    }
    return found;
}

struct surface *surface_acquire(const void *display, uintptr_t window)
{
    for (int i = 0; i < SURFACES; i++) {
        if (!is_for(&claims[i], display, window) || atomic_exchange(&claims[i].taken, true))
            continue;
        if (is_for(&claims[i], display, window))
            return &surfaces[i];
        claims[i].taken = false;
    }
    for (int i; (i = stalest()) >= 0;) {
        if (atomic_exchange(&claims[i].taken, true))
            continue;
        claims[i].display = display;
        claims[i].window = window;
        surfaces[i] = (struct surface){0};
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
    for (int i = 0; i < SURFACES; i++) {
        claims[i].used_ns = 0;
        claims[i].taken = false;
    }
}
