/* Decides which code keeps real time. Graphics drivers give deadlines to the kernel, and audio back
 * ends feed a sound card. Neither of those can be told that time has changed speed. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "shim/host/hook.h"

struct thread {
    /* This counts the calls into a graphics driver that we are inside of. Such a call keeps real
     * time, and a present within it is not a second frame. */
    int in_driver;
    /* The thread belongs to a graphics driver, to an audio back end or to us. */
    bool keeps_real_time;
    /* A sound library has read the clock or waited on this thread. */
    bool called_sound;
    /* It is the process's first thread, or it presents. */
    bool runs_loop;
};

extern THREAD_LOCAL struct thread this_thread;

/* A sound library's clock reads and waits on the game's threads. */
extern struct sound_calls {
    _Atomic bool by_any;
    _Atomic uint32_t by_loop;
} sound_calls;

bool caller_is_sound_library(const char *name);

static inline void caller_note_sound(void)
{
    this_thread.called_sound = true;
    sound_calls.by_any = true;
    if (this_thread.runs_loop)
        sound_calls.by_loop++;
}

enum caller_class {
    CALLER_LIBRARY, /* It may work for either side, so it gets its thread's time. */
    CALLER_PROGRAM,
    CALLER_DRIVER, /* This class and the next keep real time. */
    CALLER_SOUND,
    CALLER_CLASSES,
};

/* Finding the library behind an address takes longer than a clock read, so the answers are cached.
 * An entry is one word, address * CALLER_CLASSES + class, so that it needs no lock. */
#define CALLER_CACHE_SIZE 1024
extern _Atomic uint64_t caller_cache[CALLER_CACHE_SIZE];

/* Finds the class without the cache. Before glibc 2.35 this takes the loader's lock for
 * a moment. */
enum caller_class caller_classify(const void *address);

static inline enum caller_class caller_class(const void *address)
{
    _Atomic uint64_t *entry =
        &caller_cache[((uintptr_t)address ^ (uintptr_t)address >> 12) % CALLER_CACHE_SIZE];
    uint64_t key = (uint64_t)(uintptr_t)address * CALLER_CLASSES;
    uint64_t class = *entry - key;
    if (class >= CALLER_CLASSES) {
        class = caller_classify(address);
        *entry = key + class;
    }
    return (enum caller_class) class;
}

/* Whether the code at this address, on this thread, is to see real time. */
static inline bool caller_keeps_real_time(const void *address)
{
    if (this_thread.keeps_real_time)
        return true;
    /* The program's own code can run inside a driver's call, as a callback or a signal handler. */
    enum caller_class class = caller_class(address);
    if (class == CALLER_SOUND)
        caller_note_sound();
    return class >= CALLER_DRIVER || (class == CALLER_LIBRARY && this_thread.in_driver);
}

/* Returns the path of the object that holds an address: "" for the program, and NULL for none. */
const char *caller_path(const void *address);
