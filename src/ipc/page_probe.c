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

void page_set_swap_interval(struct page *page, int interval)
{
    page->swap_interval = interval;
}

int page_swap_interval(const struct page *page)
{
    return page->swap_interval;
}
