#include "shim/control/readings.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "shim/session/session.h"

#define SILENCE_NS NS_PER_S

static _Atomic pid_t own_pid;
static const char *_Atomic own_api;

void readings_claim(const char *api)
{
    own_api = api;
    own_pid = getpid();
    page_become_presenter(session.page, api, &session.options);
}

void readings_claim_if_orphaned(void)
{
    if (kill(session.page->presenter, 0) != 0 && errno == ESRCH)
        readings_claim(own_api);
}

void readings_add(bool is_left_alone, int64_t frametime_ns, struct real_time now)
{
    struct page *page = session.page;
    if (page->presenter != own_pid && now.ns - page->recent.last_ns > SILENCE_NS)
        readings_claim(own_api);
    if (page->presenter != own_pid)
        return;
    atomic_store_explicit(&page->is_left_alone, is_left_alone, memory_order_relaxed);
    recent_add(&page->recent, frametime_ns, now);
}
