/* The pNext chains of a new swapchain and of a present. A chain is the game's, and may be read-only
 * or shared between threads, so a link is changed only in a copy. */
#pragma once

#include "shim/vulkan/dispatch.h"

/* VK_KHR_swapchain_maintenance1's list of the modes that a swapchain may use, and of the one that
 * each is to use in a present. Both have this layout, and older headers lack them. */
#define CHAIN_ALLOWED_MODES 1000275002
#define CHAIN_CHOSEN_MODES 1000275003
struct mode_list {
    VkBaseInStructure head;
    uint32_t count;
    const VkPresentModeKHR *modes;
};

/* Room for a copy of a chain. */
struct chain {
    uint64_t words[128];
};

/* Returns NULL if no link has this type. */
const void *chain_find(const void *first, int type);

/* Copies the links up to the one of this type, points `first` at them, and returns that link's
 * copy. If the size of one of them is unknown, it returns NULL and leaves `first` alone. */
void *chain_copy_through(struct chain *room, const void **first, int type);
