/* Touching a mapped file that has been cut short raises SIGBUS, and a file in /dev/shm cannot be
 * sealed against that. This turns such a page into private memory instead. */
#ifndef TICKWARP_IPC_PAGE_GUARD_H
#define TICKWARP_IPC_PAGE_GUARD_H

#include "ipc/page.h"

/* Guards a page until page_unguard; there is room for PAGE_GUARDS. Does nothing in a program that
 * handles SIGBUS itself. Any other SIGBUS ends the process as usual. */
#define PAGE_GUARDS 64
void page_guard(struct page *page);
void page_unguard(const struct page *page);

#endif
