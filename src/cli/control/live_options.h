/* Reads a running game's options from its page, and changes several of them as one step. */
#pragma once

#include "cli/control/games.h"
#include "ipc/page_steering.h"

struct live_options {
    struct page *page;
    struct overrides overrides;
    /* These are the options in force. Of those that the game started with, the page holds only
     * those that `struct readings` names. */
    struct options options;
    double shared_speed;
    bool sets_log; /* One of the changes is to `log`, even if it names the same path. */
    int lock_fd;
};

void live_options_read(struct live_options *live, struct page *page);

/* Takes the lock that keeps other writers out, and reads the options. Returns NULL, after which
 * live_options_commit or live_options_unlock must follow; or returns why the game cannot be changed
 * now. */
const char *live_options_lock(struct live_options *live, const struct game *game);
/* Publishes the changes and unlocks. Returns the serial that the game will report once they are in
 * force. */
uint32_t live_options_commit(struct live_options *live);
void live_options_unlock(struct live_options *live);

/* Changes one option as overrides_set does, and brings `options` up to date. */
bool live_options_set(struct live_options *live, enum author author, const struct option_spec *spec,
                      const char *value);

/* Returns the option that sets the cap now: `battery-fps` while that applies, and otherwise
 * `fps`. */
const struct option_spec *live_options_cap(const struct live_options *live);
