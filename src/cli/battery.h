/* Keeps a launch's page told whether the machine is on battery. */
#ifndef TICKWARP_CLI_BATTERY_H
#define TICKWARP_CLI_BATTERY_H

#include "os/page.h"

/* Looks every second, on a thread, until battery_stop. */
void battery_watch(struct page *page);
void battery_stop(void);

#endif
