/* Reading a running game's options from its page, and changing them as one step. */
#ifndef TICKWARP_CLI_CONTROL_LIVE_OPTIONS_H
#define TICKWARP_CLI_CONTROL_LIVE_OPTIONS_H

#include "ipc/page_steering.h"

struct live_options {
    struct page *page;
    struct overrides overrides;
    /* In force. The page has only the rates and the speed of those that the game started with. */
    struct options options;
    double shared_speed;
    int lock_fd;
};

void live_options_read(struct live_options *live, struct page *page);

/* Waits for other writers, and reads. Returns NULL, after which one of the next two must follow; or
 * why the game cannot be changed now. */
const char *live_options_lock(struct live_options *live, struct page *page, const char *page_name);
/* Returns the serial that the game will have taken up when the changes are in force. */
uint32_t live_options_commit(struct live_options *live);
void live_options_unlock(struct live_options *live);

/* As overrides_set. */
bool live_options_set(struct live_options *live, enum author author, const struct option_spec *spec,
                      const char *value);

/* `battery-fps` while that applies, and otherwise `fps`. */
const struct option_spec *live_options_cap(const struct live_options *live);

#endif
