/* Wine's sound drivers pass on one period of sound for each turn of a loop, which sleeps on a
 * thread of its own. That loop has to keep pace with the device, whatever the game's clock does. */
#pragma once

#include "base/objects.h"

/* Hooks the sleep in winepulse.so or winealsa.so. */
void sound_timer_hook(const struct object *driver);
