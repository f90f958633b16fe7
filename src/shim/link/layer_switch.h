/* Turns the Vulkan layer on for this process and its children. */
#pragma once

/* Only for a constructor. */
void layer_switch_on(void);
