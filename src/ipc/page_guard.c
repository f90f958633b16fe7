#include "ipc/page_guard.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>

#include "ipc/page_layout.h"

static struct page *_Atomic guarded[PAGE_GUARDS];

static bool replace(struct page *page, const char *address)
{
    if (!page || address < (char *)page || address >= (char *)(page + 1) ||
        mmap(page, sizeof(*page), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
             -1, 0) == MAP_FAILED)
        return false;
    timeline_init(&page->timeline);
    return true;
}

static void on_bus_error(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    bool is_mended = false;
    for (int i = 0; i < PAGE_GUARDS && !is_mended && info && info->si_code > 0; i++)
        is_mended = replace(guarded[i], info->si_addr);
    if (!is_mended) {
        sigaction(SIGBUS, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        raise(SIGBUS);
    }
    errno = saved_errno;
}

static void exchange(const struct page *old, struct page *new)
{
    for (int i = 0; i < PAGE_GUARDS; i++) {
        struct page *expected = (struct page *)old;
        if (atomic_compare_exchange_strong(&guarded[i], &expected, new))
            return;
    }
}

void page_guard(struct page *page)
{
    struct sigaction action;
    exchange(NULL, page);
    if (sigaction(SIGBUS, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action = (struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGBUS, &action, NULL);
}

void page_unguard(const struct page *page)
{
    exchange(page, NULL);
}
