/* Reading a running game's options from its page, and changing them as one step. */
#ifndef TICKWARP_CLI_STEER_REMOTE_H
#define TICKWARP_CLI_STEER_REMOTE_H

#include "ipc/page_steering.h"

struct remote {
    struct page *page;
    struct overrides overrides;
    /* In force. The page has only the rates and the speed of those that the game started with. */
    struct options options;
    double shared_speed;
    int turn;
};

void remote_read(struct remote *remote, struct page *page);

/* Waits for other writers, and reads. Returns NULL, after which one of the next two must follow; or
 * why the game cannot be changed now. */
const char *remote_begin(struct remote *remote, struct page *page, const char *page_name);
/* Returns the serial that the game will have taken up when the changes are in force. */
uint32_t remote_commit(struct remote *remote);
void remote_abandon(struct remote *remote);

/* As overrides_set. */
bool remote_set(struct remote *remote, enum author author, const struct option_spec *spec,
                const char *value);

/* `battery-fps` while that applies, and otherwise `fps`. */
const struct option_spec *remote_cap_option(const struct remote *remote);

/* What the page says about the game. */
struct glance {
    double fps; /* NAN before its second frame */
    double cap; /* 0 if there is none */
    double speed;
    const char *cap_cause; /* "battery", "background" or NULL */
    uint64_t frames;
    bool is_paused;
    bool is_logging;
    char api[PAGE_API_MAX];
};

struct glance remote_glance(struct page *page);

#endif
