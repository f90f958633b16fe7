/* The tape before each ALSA playback device. alsa.c has the hooks that use it.
 *
 * ALSA never calls a program back, and in slow motion a game may sleep for longer than the device's
 * buffer lasts. So a thread of ours feeds the devices too, and each deck has a lock. It writes only
 * what fits, and so never waits in the library. The numbers are as in <alsa/pcm.h>. */
#pragma once

#include <pthread.h>

#include "shim/audio/deck.h"

enum {
    STREAM_PLAYBACK = 0,
    MODE_NONBLOCK = 1,
    STATE_PREPARED = 2,
    STATE_RUNNING = 3,
    STATE_XRUN = 4,
    STATE_PAUSED = 6,
    STATE_SUSPENDED = 7,
    ACCESS_MMAP_INTERLEAVED = 0,
    ACCESS_MMAP_NONINTERLEAVED = 1,
    ACCESS_RW_INTERLEAVED = 3,
    ACCESS_RW_NONINTERLEAVED = 4,
};

struct channel_area {
    void *address;
    unsigned first_bit;
    unsigned step_bits;
};

struct alsa_library {
    size_t (*hw_params_sizeof)(void);
    int (*hw_params_current)(void *pcm, void *params);
    int (*hw_params_get_access)(const void *params, int *access);
    int (*hw_params_get_format)(const void *params, int *format);
    int (*hw_params_get_channels)(const void *params, unsigned *channels);
    int (*hw_params_get_rate)(const void *params, unsigned *rate, int *direction);
    int (*get_params)(void *pcm, unsigned long *size, unsigned long *period);
    int (*state)(void *pcm);
    int (*drain)(void *pcm);
    long (*avail)(void *pcm);
    int (*delay)(void *pcm, long *frames);
    long (*writei)(void *pcm, const void *data, unsigned long frames);
    long (*writen)(void *pcm, void **planes, unsigned long frames);
    long (*mmap_writei)(void *pcm, const void *data, unsigned long frames);
    long (*mmap_writen)(void *pcm, void **planes, unsigned long frames);
};

struct alsa_deck {
    pthread_mutex_t lock;
    struct alsa_library snd;
    void *pcm;
    _Atomic bool is_nonblocking;
    bool is_mapped;
    bool awaits_start; /* A commit to a mapped buffer must not start the device. */
    bool is_draining;  /* The feeder is to drain the device once the tape has run out. */
    struct tape tape;
    struct tape_device device;
    int64_t promised_end; /* the frame up to which the game was last told that it has room */
    /* A game that maps the device gets this buffer in its place. */
    void *mapping;
    void *mapped_planes[PCM_CHANNELS_MAX];
    struct channel_area areas[PCM_CHANNELS_MAX];
    /* The game's last snd_pcm_status_t is opaque, so its figures are kept here. */
    const void *_Atomic status;
    long status_room;
    long status_delay;
};

/* Gives a device that has just been opened a deck. `sibling` is a function of its library. */
void alsa_adopt(void *pcm, int mode, const void *sibling);

/* These two take no lock, and return NULL if there is no such deck. */
struct alsa_deck *alsa_find(void *pcm);
struct alsa_deck *alsa_deck_of_status(const void *status);

/* These return the device's deck with its lock held, or NULL if it has none. alsa_lock also returns
 * NULL unless the device plays through a tape. */
struct alsa_deck *alsa_lock_any(void *pcm);
struct alsa_deck *alsa_lock(void *pcm);

/* `deck` may be NULL. */
void alsa_unlock(struct alsa_deck *deck);

void alsa_start_feeder(void);
void alsa_after_fork(void);

/* The rest need the deck's lock. */

/* Lets go of the lock for a moment. Returns NULL if the device lost its tape meanwhile. */
struct alsa_deck *alsa_wait_a_little(struct alsa_deck *deck);

/* The game has chosen the device's format and buffer. */
void alsa_open_tape(struct alsa_deck *deck);

/* Fills the device. Returns the frames that the game may then write, or the device's error. */
long alsa_feed(struct alsa_deck *deck);

/* Drops the sound that has not been played. */
void alsa_discard(struct alsa_deck *deck);

void alsa_close_tape(struct alsa_deck *deck);

/* The device is about to be closed. */
void alsa_release(struct alsa_deck *deck);
