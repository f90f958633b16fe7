#include "shim/audio/alsa_deck.h"

#include <errno.h>
#include <stdlib.h>

#include "shim/host/delay.h"
#include "shim/session/background.h"

#define LOOK_NS (2 * NS_PER_MS)
#define LOOKS_PER_CHECK 128

static struct deck_table table;
static struct alsa_deck decks[DECKS_MAX];

struct alsa_deck *alsa_find(void *pcm)
{
    int index = deck_find(&table, pcm);
    return index < 0 ? NULL : &decks[index];
}

struct alsa_deck *alsa_deck_of_status(const void *status)
{
    for (int i = 0; status && i < DECKS_MAX; i++) {
        if (table.handles[i] && decks[i].status == status)
            return &decks[i];
    }
    return NULL;
}

struct alsa_deck *alsa_lock_any(void *pcm)
{
    struct alsa_deck *deck = alsa_find(pcm);
    if (deck)
        pthread_mutex_lock(&deck->lock);
    return deck;
}

void alsa_unlock(struct alsa_deck *deck)
{
    if (deck)
        pthread_mutex_unlock(&deck->lock);
}

struct alsa_deck *alsa_lock(void *pcm)
{
    struct alsa_deck *deck = alsa_lock_any(pcm);
    if (deck && deck->pcm == pcm && tape_is_open(&deck->tape))
        return deck;
    alsa_unlock(deck);
    return NULL;
}

struct alsa_deck *alsa_wait_a_little(struct alsa_deck *deck)
{
    void *pcm = deck->pcm;
    alsa_unlock(deck);
    delay_for(LOOK_NS);
    return alsa_lock(pcm);
}

static void split_planes(const struct pcm_format *format, char *data, size_t frames, void **planes)
{
    for (unsigned i = 0; i < pcm_planes(format); i++)
        planes[i] = data + i * frames * pcm_stride(format);
}

static long write_device(const struct alsa_deck *deck, void **planes, size_t count)
{
    if (deck->tape.format.is_planar)
        return (deck->is_mapped ? deck->snd.mmap_writen : deck->snd.writen)(deck->pcm, planes,
                                                                            count);
    return (deck->is_mapped ? deck->snd.mmap_writei : deck->snd.writei)(deck->pcm, planes[0],
                                                                        count);
}

long alsa_feed(struct alsa_deck *deck)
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
        struct alsa_deck *deck = alsa_lock((void *)table.handles[i]);
        has_any |= deck != NULL;
        if (deck && (tape_waiting(&deck->tape) > 0 || deck_motion().speed == 0))
            alsa_feed(deck);
        if (deck && deck->is_draining && tape_waiting(&deck->tape) == 0) {
            deck->is_draining = false;
            deck->snd.drain(deck->pcm);
        }
        alsa_unlock(deck);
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

void alsa_start_feeder(void)
{
    background_ensure(&feeder);
}

void alsa_after_fork(void)
{
    feeder.is_running = false;
    for (int i = 0; i < DECKS_MAX; i++) {
        if (table.handles[i])
            decks[i] = (struct alsa_deck){.lock = PTHREAD_MUTEX_INITIALIZER};
        deck_release(&table, i);
    }
}

void alsa_discard(struct alsa_deck *deck)
{
    tape_discard(&deck->tape, 0);
    deck->awaits_start = deck->is_draining = false;
    deck->promised_end = 0;
}

void alsa_close_tape(struct alsa_deck *deck)
{
    alsa_discard(deck);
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

static bool map(struct alsa_deck *deck)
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

void alsa_open_tape(struct alsa_deck *deck)
{
    const struct alsa_library *snd = &deck->snd;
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
        alsa_close_tape(deck);
        deck_say_left_alone("its sample format is unusual");
    }
}

void alsa_adopt(void *pcm, int mode, const void *sibling)
{
    struct alsa_library snd;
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
    struct alsa_deck *deck = alsa_lock_any(pcm);
    deck->snd = snd;
    deck->pcm = pcm;
    deck->is_nonblocking = mode & MODE_NONBLOCK;
    alsa_unlock(deck);
}

void alsa_release(struct alsa_deck *deck)
{
    alsa_close_tape(deck);
    deck_release(&table, (int)(deck - decks));
}
