/* What the shim knows about this process. session/setup.h fills it in. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "ipc/page.h"
#include "options/options.h"

struct session {
    _Atomic bool is_set_up;
    /* These are the options that the process started with. Each window has those now in force. */
    struct options options;
    /* These options matter outside a frame too, so their values in force are kept here. */
    _Atomic bool is_logging;
    _Atomic bool quiet;
    _Atomic bool verbose;
    _Atomic int vsync;
    _Atomic int vulkan_vsync;
    /* The hooks note what each thread does, in order to find the simulation thread. That begins
     * with the first frame, or at once if frames are to drive the clock. */
    _Atomic bool watches_threads;
    /* Under `uncap` they also see which waits time out. */
    _Atomic bool times_waits;

    /* Use the two functions below for these. */
    struct page *_Atomic page;
    struct timeline *_Atomic timeline;
    char page_name[SHM_NAME_MAX];
};

extern struct session session;

/* The timeline of a process that does not follow its launch's. */
extern struct timeline session_own_timeline;

/* Returns the launch's shared page, or a private one until there is one. */
static inline struct page *session_page(void)
{
    return session.page;
}

static inline struct timeline *session_timeline(void)
{
    return session.timeline;
}

static inline bool session_shares_time(void)
{
    return session.timeline != &session_own_timeline;
}

/* A stream cannot be taken over once it plays, so the options at the start decide this. */
static inline bool session_hooks_sound(void)
{
    return session.options.audio != AUDIO_REAL;
}

/* Copies the options that matter outside a frame. */
void session_adopt(const struct options *options);
