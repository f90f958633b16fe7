#include "ipc/page_probe.h"

#include <signal.h>
#include <unistd.h>

#include "ipc/page_layout.h"

static bool is_alive(pid_t pid)
{
    return pid > 0 && kill(pid, 0) == 0;
}

bool page_claim_for_probe(struct page *page)
{
    int32_t holder = page->prober;
    return !is_alive(holder) && atomic_compare_exchange_strong(&page->prober, &holder, getpid());
}

void page_release_from_probe(struct page *page)
{
    page->prober = 0;
}

pid_t page_prober(const struct page *page)
{
    pid_t pid = page->prober;
    return is_alive(pid) ? pid : 0;
}

void page_offer_film(struct page *page, const char name[SHM_NAME_MAX], uint32_t serial)
{
    text_copy_printable(page->film_name, name, SHM_NAME_MAX);
    page->film_serial = serial;
}

void page_start_film(struct page *page, const char name[SHM_NAME_MAX], int64_t date_ns)
{
    int64_t epoch_ns[EPOCH_COUNT] = {0};
    epoch_ns[EPOCH_REALTIME] = epoch_ns[EPOCH_TAI] = date_ns - PROBE_CLOCK_START_NS;
    timeline_init(&page->timeline);
    timeline_bend(&page->timeline, epoch_ns);
    probe_clock_start_at(&page->probe_clock, &page->timeline,
                         (struct game_time){PROBE_CLOCK_START_NS});
    page_claim_for_probe(page);
    page_offer_film(page, name, 1);
}

uint32_t page_film_serial(const struct page *page)
{
    return page->film_serial;
}

void page_film_name(const struct page *page, char name[SHM_NAME_MAX])
{
    text_copy_printable(name, page->film_name, SHM_NAME_MAX);
}

bool page_withdraw_film(struct page *page, uint32_t serial)
{
    return serial && atomic_compare_exchange_strong(&page->film_serial, &serial, 0);
}

struct probe_clock *page_probe_clock(struct page *page)
{
    return &page->probe_clock;
}

struct cue *page_cue(struct page *page)
{
    return &page->cue;
}

void page_set_swap_interval(struct page *page, int interval)
{
    page->swap_interval = interval;
}

int page_swap_interval(const struct page *page)
{
    return page->swap_interval;
}
