/* Turns the Vulkan layer on for this process and its children. */
#ifndef TICKWARP_SHIM_LINK_LAYER_SWITCH_H
#define TICKWARP_SHIM_LINK_LAYER_SWITCH_H

/* Only for a constructor. */
void layer_switch_on(void);

#endif
