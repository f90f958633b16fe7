/* Puts off Ctrl-C and similar signals until the command has cleaned up. */
#ifndef TICKWARP_CLI_UTIL_INTERRUPT_H
#define TICKWARP_CLI_UTIL_INTERRUPT_H

#include <stdbool.h>

void interrupt_watch(void);
bool interrupt_came(void);

/* Ends this process by the signal, if one came. */
void interrupt_reraise(void);

#endif
