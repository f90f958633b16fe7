/* Hooks for ALSA's playback functions, as adapters onto audio/alsa_deck.h. */
#include <errno.h>

#include "shim/audio/alsa_deck.h"
#include "shim/link/route.h"
#include "shim/time/game_clock.h"

SOUND_HOOK(int, snd_pcm_open, (void **pcm, const char *name, int stream, int mode),
           (pcm, name, stream, mode))
{
    int result = real(pcm, name, stream, mode);
    if (result == 0 && stream == STREAM_PLAYBACK)
        alsa_adopt(*pcm, mode, real);
    return result;
}

SOUND_HOOK(int, snd_pcm_open_lconf,
           (void **pcm, const char *name, int stream, int mode, void *config),
           (pcm, name, stream, mode, config))
{
    int result = real(pcm, name, stream, mode, config);
    if (result == 0 && stream == STREAM_PLAYBACK)
        alsa_adopt(*pcm, mode, real);
    return result;
}

SOUND_HOOK(int, snd_pcm_close, (void *pcm), (pcm))
{
    struct alsa_deck *deck = alsa_lock_any(pcm);
    if (deck)
        alsa_release(deck);
    alsa_unlock(deck);
    return real(pcm);
}

/* It takes no lock, because a signal handler may call it to end a blocking write. */
SOUND_HOOK(int, snd_pcm_nonblock, (void *pcm, int mode), (pcm, mode))
{
    int result = real(pcm, mode);
    struct alsa_deck *deck = alsa_find(pcm);
    if (deck && result == 0)
        deck->is_nonblocking = mode != 0;
    return result;
}

static int end_setup(struct alsa_deck *deck, int result)
{
    if (deck)
        alsa_close_tape(deck);
    if (deck && result == 0)
        alsa_open_tape(deck);
    alsa_unlock(deck);
    return result;
}

SOUND_HOOK(int, snd_pcm_hw_params, (void *pcm, void *params), (pcm, params))
{
    struct alsa_deck *deck = alsa_lock_any(pcm);
    return end_setup(deck, real(pcm, params));
}

SOUND_HOOK(int, snd_pcm_set_params,
           (void *pcm, int format, int access, unsigned channels, unsigned rate, int resamples,
            unsigned latency_us),
           (pcm, format, access, channels, rate, resamples, latency_us))
{
    struct alsa_deck *deck = alsa_lock_any(pcm);
    return end_setup(deck, real(pcm, format, access, channels, rate, resamples, latency_us));
}

SOUND_HOOK(int, snd_pcm_hw_free, (void *pcm), (pcm))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    if (deck)
        alsa_close_tape(deck);
    alsa_unlock(deck);
    return real(pcm);
}

#define DISCARDING_HOOK(name)                                                                      \
    SOUND_HOOK(int, name, (void *pcm), (pcm))                                                      \
    {                                                                                              \
        struct alsa_deck *deck = alsa_lock(pcm);                                                   \
        if (deck)                                                                                  \
            alsa_discard(deck);                                                                    \
        alsa_unlock(deck);                                                                         \
        return real(pcm);                                                                          \
    }

DISCARDING_HOOK(snd_pcm_drop)
DISCARDING_HOOK(snd_pcm_prepare)
DISCARDING_HOOK(snd_pcm_reset)

/* In slow motion the tape may have started the device before the game has written enough to. */
SOUND_HOOK(int, snd_pcm_start, (void *pcm), (pcm))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    if (!deck)
        return real(pcm);
    deck->awaits_start = false;
    alsa_feed(deck);
    int result = deck->snd.state(pcm) == STATE_RUNNING ? 0 : real(pcm);
    alsa_unlock(deck);
    return result;
}

/* Returns the error that a write to the device would get in its present state, or 0. */
static int refusal(const struct alsa_deck *deck)
{
    int state = deck->snd.state(deck->pcm);
    if (state == STATE_PREPARED || state == STATE_RUNNING || state == STATE_PAUSED)
        return 0;
    if (state == STATE_XRUN)
        return -EPIPE;
    return state == STATE_SUSPENDED ? -ESTRPIPE : -EBADFD;
}

/* Does what a write to the device does, and unlocks the deck. */
static long record(struct alsa_deck *deck, void *const *planes, unsigned long count)
{
    unsigned long done = 0;
    long error = 0;
    alsa_start_feeder();
    while (done < count && error == 0) {
        long room = alsa_feed(deck);
        error = room < 0 ? room : refusal(deck);
        if (error == 0 && room > 0) {
            size_t part = (unsigned long)room < count - done ? (size_t)room : count - done;
            error = tape_add(&deck->tape, planes, done, part) ? 0 : -ENOMEM;
            done += error ? 0 : part;
        } else if (error == 0 && deck->is_nonblocking) {
            error = -EAGAIN;
        } else if (error == 0) {
            deck = alsa_wait_a_little(deck);
            error = deck ? 0 : -EBADFD;
        }
    }
    if (error == 0)
        alsa_feed(deck);
    alsa_unlock(deck);
    return done ? (long)done : error;
}

#define WRITING_HOOK(name, takes_planes)                                                           \
    SOUND_HOOK(long, name, (void *pcm, void *data, unsigned long count), (pcm, data, count))       \
    {                                                                                              \
        struct alsa_deck *deck = alsa_lock(pcm);                                                   \
        if (deck && data && deck->tape.format.is_planar == (takes_planes))                         \
            return record(deck, (takes_planes) ? data : (void *)&data, count);                     \
        alsa_unlock(deck);                                                                         \
        return real(pcm, data, count);                                                             \
    }

WRITING_HOOK(snd_pcm_writei, false)
WRITING_HOOK(snd_pcm_writen, true)
WRITING_HOOK(snd_pcm_mmap_writei, false)
WRITING_HOOK(snd_pcm_mmap_writen, true)

SOUND_HOOK(int, snd_pcm_mmap_begin,
           (void *pcm, const struct channel_area **areas, unsigned long *offset,
            unsigned long *count),
           (pcm, areas, offset, count))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    if (!deck || !deck->is_mapped) {
        alsa_unlock(deck);
        return real(pcm, areas, offset, count);
    }
    long room = alsa_feed(deck);
    *areas = deck->areas;
    *offset = (unsigned long)(deck->tape.added % deck->device.size);
    /* The speed may have changed since the game was told of room, and some insist on filling it. */
    room = room < 0 ? room : (long)max64(room, deck->promised_end - deck->tape.added);
    unsigned long most = (unsigned long)clamp64(room, 0, deck->device.size - (int64_t)*offset);
    *count = *count < most ? *count : most;
    alsa_unlock(deck);
    return room < 0 ? (int)room : 0;
}

SOUND_HOOK(long, snd_pcm_mmap_commit, (void *pcm, unsigned long offset, unsigned long count),
           (pcm, offset, count))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    if (!deck || !deck->is_mapped) {
        alsa_unlock(deck);
        return real(pcm, offset, count);
    }
    alsa_start_feeder();
    deck->awaits_start = deck->snd.state(pcm) == STATE_PREPARED;
    unsigned long size = (unsigned long)deck->device.size;
    bool is_added = offset <= size && count <= size - offset &&
                    tape_add(&deck->tape, deck->mapped_planes, offset, count);
    long result = is_added ? alsa_feed(deck) : -EPIPE;
    alsa_unlock(deck);
    return result < 0 ? result : (long)count;
}

/* A tape does not go back. ALSA lets any device refuse. */
SOUND_HOOK(long, snd_pcm_rewind, (void *pcm, unsigned long count), (pcm, count))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    alsa_unlock(deck);
    return deck ? 0 : real(pcm, count);
}

SOUND_HOOK(int, snd_pcm_drain, (void *pcm), (pcm))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    if (deck)
        deck->awaits_start = false;
    if (deck && tape_waiting(&deck->tape) == 0 && !deck->is_nonblocking)
        tape_finish(&deck->tape);
    /* A device that is not running makes no room, so the rest of the tape is lost. */
    while (deck && alsa_feed(deck) >= 0 && tape_waiting(&deck->tape) > 0 &&
           deck->snd.state(pcm) == STATE_RUNNING) {
        if (deck->is_nonblocking) {
            deck->is_draining = true;
            alsa_unlock(deck);
            return -EAGAIN;
        }
        deck = alsa_wait_a_little(deck);
    }
    alsa_unlock(deck);
    return real(pcm);
}

/* Feeds the device for a game that asks how much room it has. */
static long promise_room(struct alsa_deck *deck)
{
    long room = alsa_feed(deck);
    deck->promised_end = deck->tape.added + room;
    return room;
}

SOUND_HOOK(int, snd_pcm_wait, (void *pcm, int timeout_ms), (pcm, timeout_ms))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    if (!deck)
        return real(pcm, timeout_ms);
    int64_t end_ns = game_clock_now().game.ns + timeout_ms * NS_PER_MS;
    for (; deck; deck = alsa_wait_a_little(deck)) {
        long room = promise_room(deck);
        int result = room < 0 ? (int)room : refusal(deck);
        if (result == 0)
            result = room >= deck->device.period;
        if (result || (timeout_ms >= 0 && game_clock_now().game.ns >= end_ns)) {
            alsa_unlock(deck);
            return result;
        }
    }
    return -EBADFD;
}

/* Finds the game's room and delay, either of which may be NULL, and unlocks the deck. */
static int measure(struct alsa_deck *deck, long *room, long *delay)
{
    long result = room ? promise_room(deck) : alsa_feed(deck);
    if (result >= 0 && room)
        *room = result;
    if (result >= 0 && delay)
        result = deck->snd.delay(deck->pcm, delay);
    if (result >= 0 && delay)
        *delay = (long)((double)deck->tape.added - tape_heard(&deck->tape, (double)*delay));
    alsa_unlock(deck);
    return result < 0 ? (int)result : 0;
}

#define ROOM_HOOK(name)                                                                            \
    SOUND_HOOK(long, name, (void *pcm), (pcm))                                                     \
    {                                                                                              \
        struct alsa_deck *deck = alsa_lock(pcm);                                                   \
        long room = deck ? promise_room(deck) : real(pcm);                                         \
        alsa_unlock(deck);                                                                         \
        return room;                                                                               \
    }

ROOM_HOOK(snd_pcm_avail)
ROOM_HOOK(snd_pcm_avail_update)

SOUND_HOOK(int, snd_pcm_delay, (void *pcm, long *delay), (pcm, delay))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    return deck ? measure(deck, NULL, delay) : real(pcm, delay);
}

SOUND_HOOK(int, snd_pcm_avail_delay, (void *pcm, long *room, long *delay), (pcm, room, delay))
{
    struct alsa_deck *deck = alsa_lock(pcm);
    return deck ? measure(deck, room, delay) : real(pcm, room, delay);
}

SOUND_HOOK(int, snd_pcm_status, (void *pcm, void *status), (pcm, status))
{
    struct alsa_deck *deck = alsa_deck_of_status(status);
    if (deck)
        deck->status = NULL;
    deck = alsa_lock(pcm);
    if (deck && measure(deck, &deck->status_room, &deck->status_delay) == 0)
        deck->status = status;
    return real(pcm, status);
}

SOUND_HOOK(unsigned long, snd_pcm_status_get_avail, (const void *status), (status))
{
    const struct alsa_deck *deck = alsa_deck_of_status(status);
    return deck ? (unsigned long)deck->status_room : real(status);
}

SOUND_HOOK(long, snd_pcm_status_get_delay, (const void *status), (status))
{
    const struct alsa_deck *deck = alsa_deck_of_status(status);
    return deck ? deck->status_delay : real(status);
}
