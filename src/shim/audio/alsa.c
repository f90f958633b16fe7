/* Puts a tape before each ALSA playback device.
 *
 * ALSA never calls a program back, and in slow motion a game may sleep for longer than the device's
 * buffer lasts. So a thread of ours feeds the devices too, and each deck has a lock. It writes only
 * what fits, and so never waits in the library. The numbers are as in <alsa/pcm.h>. */
#include "shim/audio/alsa.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#include "shim/audio/deck.h"
#include "shim/host/delay.h"
#include "shim/link/route.h"
#include "shim/session/background.h"
#include "shim/time/game_clock.h"

#define LOOK_NS (2 * NS_PER_MS)
#define LOOKS_PER_CHECK 128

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

struct library {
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

struct deck {
    pthread_mutex_t lock;
    struct library snd;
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

static struct deck_table table;
static struct deck decks[DECKS_MAX];

static struct deck *lock_any(void *pcm)
{
    int index = deck_find(&table, pcm);
    if (index < 0)
        return NULL;
    pthread_mutex_lock(&decks[index].lock);
    return &decks[index];
}

static void unlock(struct deck *deck)
{
    if (deck)
        pthread_mutex_unlock(&deck->lock);
}

/* Returns the device's deck with its lock held, or NULL unless it plays through a tape. */
static struct deck *lock(void *pcm)
{
    struct deck *deck = lock_any(pcm);
    if (deck && deck->pcm == pcm && tape_is_open(&deck->tape))
        return deck;
    unlock(deck);
    return NULL;
}

static void split_planes(const struct pcm_format *format, char *data, size_t frames, void **planes)
{
    for (unsigned i = 0; i < pcm_planes(format); i++)
        planes[i] = data + i * frames * pcm_stride(format);
}

static long write_device(const struct deck *deck, void **planes, size_t count)
{
    if (deck->tape.format.is_planar)
        return (deck->is_mapped ? deck->snd.mmap_writen : deck->snd.writen)(deck->pcm, planes,
                                                                            count);
    return (deck->is_mapped ? deck->snd.mmap_writei : deck->snd.writei)(deck->pcm, planes[0],
                                                                        count);
}

/* Fills the device. Returns the frames that the game may then write, or the device's error. */
static long feed(struct deck *deck)
{
    long room = deck->snd.avail(deck->pcm);
    int state = deck->snd.state(deck->pcm);
    if (room < 0)
        return room;
    struct tape_motion motion = deck_motion();
    const struct pcm_format *format = &deck->tape.format;
    char chunk[DECK_CHUNK_SIZE];
    void *planes[PCM_CHANNELS_MAX];
    size_t most = sizeof(chunk) / (pcm_stride(format) * pcm_planes(format));
    split_planes(format, chunk, most, planes);
    /* The silence of a pause keeps a device running, but must not start one. */
    bool plays = state == STATE_RUNNING ||
                 (state == STATE_PREPARED && motion.speed > 0 && !deck->awaits_start);
    while (plays && room > 0) {
        size_t count = tape_play(&deck->tape, motion, planes, (size_t)min64(room, (int64_t)most));
        long written = count ? write_device(deck, planes, count) : 0;
        if (written < 0 && written != -EAGAIN)
            return written;
        if (written <= 0)
            break;
        room -= written;
    }
    deck->device.room = room;
    return (long)tape_room(&deck->tape, motion.speed, deck->device);
}

static void feed_all(void);
static struct background feeder = {.name = "tickwarp-sound", .run = feed_all};

static bool feed_each(void)
{
    bool has_any = false;
    for (int i = 0; i < DECKS_MAX; i++) {
        struct deck *deck = lock((void *)table.handles[i]);
        has_any |= deck != NULL;
        if (deck && (tape_waiting(&deck->tape) > 0 || deck_motion().speed == 0))
            feed(deck);
        if (deck && deck->is_draining && tape_waiting(&deck->tape) == 0) {
            deck->is_draining = false;
            deck->snd.drain(deck->pcm);
        }
        unlock(deck);
    }
    return has_any;
}

static void feed_all(void)
{
    for (unsigned looks = 1; feed_each() && !background_should_stop(); looks++) {
        if (looks % LOOKS_PER_CHECK == 0 && background_is_alone())
            break;
        delay_for(LOOK_NS);
    }
    feeder.is_running = false;
}

void alsa_after_fork(void)
{
    feeder.is_running = false;
    for (int i = 0; i < DECKS_MAX; i++) {
        if (table.handles[i])
            decks[i] = (struct deck){.lock = PTHREAD_MUTEX_INITIALIZER};
        deck_release(&table, i);
    }
}

static void discard(struct deck *deck)
{
    tape_discard(&deck->tape, 0);
    deck->awaits_start = deck->is_draining = false;
    deck->promised_end = 0;
}

static void close_tape(struct deck *deck)
{
    discard(deck);
    tape_close(&deck->tape);
    free(deck->mapping);
    deck->mapping = NULL;
    deck->status = NULL;
}

static enum pcm_type type_of(int format)
{
    static const enum pcm_type types[] = {
        [1] = PCM_U8,   [2] = PCM_S16,  [6] = PCM_S24_IN_32, [10] = PCM_S32,
        [14] = PCM_F32, [16] = PCM_F64, [32] = PCM_S24};
    return (size_t)format < COUNT_OF(types) ? types[format] : PCM_UNKNOWN;
}

static bool map(struct deck *deck)
{
    const struct pcm_format *format = &deck->tape.format;
    unsigned sample_bits = 8 * (unsigned)pcm_sample_size(format);
    deck->mapping = calloc((size_t)deck->device.size, format->channels * pcm_sample_size(format));
    if (!deck->mapping)
        return false;
    split_planes(format, deck->mapping, (size_t)deck->device.size, deck->mapped_planes);
    for (unsigned i = 0; i < format->channels; i++)
        deck->areas[i] = (struct channel_area){deck->mapped_planes[format->is_planar ? i : 0],
                                               format->is_planar ? 0 : i * sample_bits,
                                               8 * (unsigned)pcm_stride(format)};
    return true;
}

/* The game has chosen the device's format and buffer. */
static void open_tape(struct deck *deck)
{
    const struct library *snd = &deck->snd;
    struct pcm_format format = {0};
    int access = -1;
    int type = -1;
    unsigned long size = 0;
    unsigned long period = 0;
    void *params = calloc(1, snd->hw_params_sizeof());
    if (params && snd->hw_params_current(deck->pcm, params) == 0) {
        snd->hw_params_get_access(params, &access);
        snd->hw_params_get_format(params, &type);
        snd->hw_params_get_channels(params, &format.channels);
        snd->hw_params_get_rate(params, &format.rate, &(int){0});
        snd->get_params(deck->pcm, &size, &period);
    }
    free(params);
    format.type = type_of(type);
    format.is_planar = access == ACCESS_MMAP_NONINTERLEAVED || access == ACCESS_RW_NONINTERLEAVED;
    deck->is_mapped = access == ACCESS_MMAP_INTERLEAVED || access == ACCESS_MMAP_NONINTERLEAVED;
    deck->device = (struct tape_device){(int64_t)size, (int64_t)period, 0};
    bool is_known = deck->is_mapped || format.is_planar || access == ACCESS_RW_INTERLEAVED;
    if (!is_known || size == 0 || !tape_open(&deck->tape, format) ||
        (deck->is_mapped && !map(deck))) {
        close_tape(deck);
        deck_say_left_alone("its sample format is unusual");
    }
}

static void adopt(void *pcm, int mode, const void *sibling)
{
    struct library snd;
#define IMPORT(name)                                                                               \
    {                                                                                              \
        "snd_pcm_" #name, &snd.name                                                                \
    }
    const struct deck_import imports[] = {IMPORT(hw_params_sizeof),
                                          IMPORT(hw_params_current),
                                          IMPORT(hw_params_get_access),
                                          IMPORT(hw_params_get_format),
                                          IMPORT(hw_params_get_channels),
                                          IMPORT(hw_params_get_rate),
                                          IMPORT(get_params),
                                          IMPORT(state),
                                          IMPORT(drain),
                                          IMPORT(avail),
                                          IMPORT(delay),
                                          IMPORT(writei),
                                          IMPORT(writen),
                                          IMPORT(mmap_writei),
                                          IMPORT(mmap_writen)};
#undef IMPORT
    if (!deck_import(sibling, imports, COUNT_OF(imports)) || deck_claim(&table, pcm) < 0)
        return;
    struct deck *deck = lock_any(pcm);
    deck->snd = snd;
    deck->pcm = pcm;
    deck->is_nonblocking = mode & MODE_NONBLOCK;
    unlock(deck);
}

SOUND_HOOK(int, snd_pcm_open, (void **pcm, const char *name, int stream, int mode),
           (pcm, name, stream, mode))
{
    int result = real(pcm, name, stream, mode);
    if (result == 0 && stream == STREAM_PLAYBACK)
        adopt(*pcm, mode, real);
    return result;
}

SOUND_HOOK(int, snd_pcm_open_lconf,
           (void **pcm, const char *name, int stream, int mode, void *config),
           (pcm, name, stream, mode, config))
{
    int result = real(pcm, name, stream, mode, config);
    if (result == 0 && stream == STREAM_PLAYBACK)
        adopt(*pcm, mode, real);
    return result;
}

SOUND_HOOK(int, snd_pcm_close, (void *pcm), (pcm))
{
    struct deck *deck = lock_any(pcm);
    if (deck) {
        close_tape(deck);
        deck_release(&table, (int)(deck - decks));
    }
    unlock(deck);
    return real(pcm);
}

/* It takes no lock, because a signal handler may call it to end a blocking write. */
SOUND_HOOK(int, snd_pcm_nonblock, (void *pcm, int mode), (pcm, mode))
{
    int result = real(pcm, mode);
    int index = deck_find(&table, pcm);
    if (index >= 0 && result == 0)
        decks[index].is_nonblocking = mode != 0;
    return result;
}

static int end_setup(struct deck *deck, int result)
{
    if (deck)
        close_tape(deck);
    if (deck && result == 0)
        open_tape(deck);
    unlock(deck);
    return result;
}

SOUND_HOOK(int, snd_pcm_hw_params, (void *pcm, void *params), (pcm, params))
{
    struct deck *deck = lock_any(pcm);
    return end_setup(deck, real(pcm, params));
}

SOUND_HOOK(int, snd_pcm_set_params,
           (void *pcm, int format, int access, unsigned channels, unsigned rate, int resamples,
            unsigned latency_us),
           (pcm, format, access, channels, rate, resamples, latency_us))
{
    struct deck *deck = lock_any(pcm);
    return end_setup(deck, real(pcm, format, access, channels, rate, resamples, latency_us));
}

SOUND_HOOK(int, snd_pcm_hw_free, (void *pcm), (pcm))
{
    struct deck *deck = lock(pcm);
    if (deck)
        close_tape(deck);
    unlock(deck);
    return real(pcm);
}

#define DISCARDING_HOOK(name)                                                                      \
    SOUND_HOOK(int, name, (void *pcm), (pcm))                                                      \
    {                                                                                              \
        struct deck *deck = lock(pcm);                                                             \
        if (deck)                                                                                  \
            discard(deck);                                                                         \
        unlock(deck);                                                                              \
        return real(pcm);                                                                          \
    }

DISCARDING_HOOK(snd_pcm_drop)
DISCARDING_HOOK(snd_pcm_prepare)
DISCARDING_HOOK(snd_pcm_reset)

/* In slow motion the tape may have started the device before the game has written enough to. */
SOUND_HOOK(int, snd_pcm_start, (void *pcm), (pcm))
{
    struct deck *deck = lock(pcm);
    if (!deck)
        return real(pcm);
    deck->awaits_start = false;
    feed(deck);
    int result = deck->snd.state(pcm) == STATE_RUNNING ? 0 : real(pcm);
    unlock(deck);
    return result;
}

/* Lets go of the lock for a moment. Returns NULL if the device lost its tape meanwhile. */
static struct deck *wait_a_little(struct deck *deck)
{
    void *pcm = deck->pcm;
    unlock(deck);
    delay_for(LOOK_NS);
    return lock(pcm);
}

/* Returns the error that a write to the device would get in its present state, or 0. */
static int refusal(const struct deck *deck)
{
    int state = deck->snd.state(deck->pcm);
    if (state == STATE_PREPARED || state == STATE_RUNNING || state == STATE_PAUSED)
        return 0;
    if (state == STATE_XRUN)
        return -EPIPE;
    return state == STATE_SUSPENDED ? -ESTRPIPE : -EBADFD;
}

/* Does what a write to the device does, and unlocks the deck. */
static long record(struct deck *deck, void *const *planes, unsigned long count)
{
    unsigned long done = 0;
    long error = 0;
    background_ensure(&feeder);
    while (done < count && error == 0) {
        long room = feed(deck);
        error = room < 0 ? room : refusal(deck);
        if (error == 0 && room > 0) {
            size_t part = (unsigned long)room < count - done ? (size_t)room : count - done;
            error = tape_add(&deck->tape, planes, done, part) ? 0 : -ENOMEM;
            done += error ? 0 : part;
        } else if (error == 0 && deck->is_nonblocking) {
            error = -EAGAIN;
        } else if (error == 0) {
            deck = wait_a_little(deck);
            error = deck ? 0 : -EBADFD;
        }
    }
    if (error == 0)
        feed(deck);
    unlock(deck);
    return done ? (long)done : error;
}

#define WRITING_HOOK(name, takes_planes)                                                           \
    SOUND_HOOK(long, name, (void *pcm, void *data, unsigned long count), (pcm, data, count))       \
    {                                                                                              \
        struct deck *deck = lock(pcm);                                                             \
        if (deck && data && deck->tape.format.is_planar == (takes_planes))                         \
            return record(deck, (takes_planes) ? data : (void *)&data, count);                     \
        unlock(deck);                                                                              \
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
    struct deck *deck = lock(pcm);
    if (!deck || !deck->is_mapped) {
        unlock(deck);
        return real(pcm, areas, offset, count);
    }
    long room = feed(deck);
    *areas = deck->areas;
    *offset = (unsigned long)(deck->tape.added % deck->device.size);
    /* The speed may have changed since the game was told of room, and some insist on filling it. */
    room = room < 0 ? room : (long)max64(room, deck->promised_end - deck->tape.added);
    unsigned long most = (unsigned long)clamp64(room, 0, deck->device.size - (int64_t)*offset);
    *count = *count < most ? *count : most;
    unlock(deck);
    return room < 0 ? (int)room : 0;
}

SOUND_HOOK(long, snd_pcm_mmap_commit, (void *pcm, unsigned long offset, unsigned long count),
           (pcm, offset, count))
{
    struct deck *deck = lock(pcm);
    if (!deck || !deck->is_mapped) {
        unlock(deck);
        return real(pcm, offset, count);
    }
    background_ensure(&feeder);
    deck->awaits_start = deck->snd.state(pcm) == STATE_PREPARED;
    unsigned long size = (unsigned long)deck->device.size;
    bool is_added = offset <= size && count <= size - offset &&
                    tape_add(&deck->tape, deck->mapped_planes, offset, count);
    long result = is_added ? feed(deck) : -EPIPE;
    unlock(deck);
    return result < 0 ? result : (long)count;
}

/* A tape does not go back. ALSA lets any device refuse. */
SOUND_HOOK(long, snd_pcm_rewind, (void *pcm, unsigned long count), (pcm, count))
{
    struct deck *deck = lock(pcm);
    unlock(deck);
    return deck ? 0 : real(pcm, count);
}

SOUND_HOOK(int, snd_pcm_drain, (void *pcm), (pcm))
{
    struct deck *deck = lock(pcm);
    if (deck)
        deck->awaits_start = false;
    if (deck && tape_waiting(&deck->tape) == 0 && !deck->is_nonblocking)
        tape_finish(&deck->tape);
    /* A device that is not running makes no room, so the rest of the tape is lost. */
    while (deck && feed(deck) >= 0 && tape_waiting(&deck->tape) > 0 &&
           deck->snd.state(pcm) == STATE_RUNNING) {
        if (deck->is_nonblocking) {
            deck->is_draining = true;
            unlock(deck);
            return -EAGAIN;
        }
        deck = wait_a_little(deck);
    }
    unlock(deck);
    return real(pcm);
}

/* Feeds the device for a game that asks how much room it has. */
static long promise_room(struct deck *deck)
{
    long room = feed(deck);
    deck->promised_end = deck->tape.added + room;
    return room;
}

SOUND_HOOK(int, snd_pcm_wait, (void *pcm, int timeout_ms), (pcm, timeout_ms))
{
    struct deck *deck = lock(pcm);
    if (!deck)
        return real(pcm, timeout_ms);
    int64_t end_ns = game_clock_now().game.ns + timeout_ms * NS_PER_MS;
    for (; deck; deck = wait_a_little(deck)) {
        long room = promise_room(deck);
        int result = room < 0 ? (int)room : refusal(deck);
        if (result == 0)
            result = room >= deck->device.period;
        if (result || (timeout_ms >= 0 && game_clock_now().game.ns >= end_ns)) {
            unlock(deck);
            return result;
        }
    }
    return -EBADFD;
}

/* Finds the game's room and delay, either of which may be NULL, and unlocks the deck. */
static int measure(struct deck *deck, long *room, long *delay)
{
    long result = room ? promise_room(deck) : feed(deck);
    if (result >= 0 && room)
        *room = result;
    if (result >= 0 && delay)
        result = deck->snd.delay(deck->pcm, delay);
    if (result >= 0 && delay)
        *delay = (long)((double)deck->tape.added - tape_heard(&deck->tape, (double)*delay));
    unlock(deck);
    return result < 0 ? (int)result : 0;
}

#define ROOM_HOOK(name)                                                                            \
    SOUND_HOOK(long, name, (void *pcm), (pcm))                                                     \
    {                                                                                              \
        struct deck *deck = lock(pcm);                                                             \
        long room = deck ? promise_room(deck) : real(pcm);                                         \
        unlock(deck);                                                                              \
        return room;                                                                               \
    }

ROOM_HOOK(snd_pcm_avail)
ROOM_HOOK(snd_pcm_avail_update)

SOUND_HOOK(int, snd_pcm_delay, (void *pcm, long *delay), (pcm, delay))
{
    struct deck *deck = lock(pcm);
    return deck ? measure(deck, NULL, delay) : real(pcm, delay);
}

SOUND_HOOK(int, snd_pcm_avail_delay, (void *pcm, long *room, long *delay), (pcm, room, delay))
{
    struct deck *deck = lock(pcm);
    return deck ? measure(deck, room, delay) : real(pcm, room, delay);
}

static struct deck *deck_of_status(const void *status)
{
    for (int i = 0; status && i < DECKS_MAX; i++) {
        if (table.handles[i] && decks[i].status == status)
            return &decks[i];
    }
    return NULL;
}

SOUND_HOOK(int, snd_pcm_status, (void *pcm, void *status), (pcm, status))
{
    struct deck *deck = deck_of_status(status);
    if (deck)
        deck->status = NULL;
    deck = lock(pcm);
    if (deck && measure(deck, &deck->status_room, &deck->status_delay) == 0)
        deck->status = status;
    return real(pcm, status);
}

SOUND_HOOK(unsigned long, snd_pcm_status_get_avail, (const void *status), (status))
{
    const struct deck *deck = deck_of_status(status);
    return deck ? (unsigned long)deck->status_room : real(status);
}

SOUND_HOOK(long, snd_pcm_status_get_delay, (const void *status), (status))
{
    const struct deck *deck = deck_of_status(status);
    return deck ? deck->status_delay : real(status);
}
