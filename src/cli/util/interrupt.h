/* Ctrl-C and its like, put off until the probe has cleaned up. */
#ifndef TICKWARP_CLI_UTIL_INTERRUPT_H
#define TICKWARP_CLI_UTIL_INTERRUPT_H

#include <stdbool.h>

void interrupt_watch(void);
bool interrupt_came(void);

/* Dies of the signal, if one came. */
void interrupt_reraise(void);

#endif
