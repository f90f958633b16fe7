#include "shim/control/readings.h"

#include <errno.h>
#include <signal.h>

#include <unistd.h>

#include "ipc/page_steering.h"
#include "shim/session/session.h"
#include "shim/time/simulation.h"

#define SILENCE_NS NS_PER_S

static _Atomic pid_t own_pid;
static const char *_Atomic own_api;

void readings_claim(const char *api)
{
    static _Atomic pid_t claiming; /* a pid, so that a fork in the middle leaves nothing locked */
    own_api = api;
    own_pid = getpid();
    if (atomic_exchange(&claiming, own_pid) == own_pid)
        return; /* Another thread is making the same claim. */
    page_become_presenter(session_page(), api, &session.options);
    claiming = 0;
}

void readings_claim_if_orphaned(void)
{
    if (kill(page_presenter(session_page()), 0) != 0 && errno == ESRCH)
        readings_claim(own_api);
}

void readings_add(bool is_left_alone, int64_t frametime_ns, struct real_time now)
{
    struct page *page = session_page();
    if (page_presenter(page) != own_pid && now.ns - page_recent_frames(page)->last_ns > SILENCE_NS)
        readings_claim(own_api);
    if (page_presenter(page) != own_pid)
        return;
    page_set_left_alone(page, is_left_alone);
    page_set_threads(page, thread_record()->voter.id, simulation_thread());
    recent_add(page_recent_frames(page), frametime_ns, now);
}
