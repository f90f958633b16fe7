/* Puts off Ctrl-C and similar signals until the command has cleaned up. */
#pragma once

#include <stdbool.h>

void interrupt_watch(void);
bool interrupt_came(void);

/* Ends this process by the signal, if one came. */
void interrupt_reraise(void);
