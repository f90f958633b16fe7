/* Puts a tape before each PulseAudio playback stream. The simple API is built on these functions.
 *
 * The server's requests drive the tape. The game's lock on its main loop covers a stream's deck,
 * as it covers the stream. The types are as in <pulse/def.h> and <pulse/sample.h>. */
#include <stdlib.h>
#include <sys/time.h>

#include "base/units.h"
#include "shim/audio/deck.h"
#include "shim/link/route.h"

enum {
    STREAM_READY = 2, /* The states after this one are final. */
    ERROR_TOO_LARGE = 18,
    LENT_SIZE_MAX = 65536,
};

struct sample_spec {
    int format;
    uint32_t rate;
    uint8_t channels;
};

struct buffer_attr {
    uint32_t maxlength, tlength, prebuf, minreq, fragsize;
};

struct timing_info {
    struct timeval timestamp;
    int synchronized_clocks;
    uint64_t sink_usec, source_usec, transport_usec;
    int playing;
    int write_index_corrupt;
    int64_t write_index;
    int read_index_corrupt;
    int64_t read_index;
    uint64_t configured_sink_usec, configured_source_usec;
    int64_t since_underrun;
};

struct mainloop_api {
    void *before[7];
    void (*time_free)(void *timer);
};

typedef void (*timer_callback)(const struct mainloop_api *api, void *timer, const void *time,
                               void *data);
typedef void (*request_callback)(void *stream, size_t size, void *data);
typedef void (*free_callback)(void *data);

struct library {
    void *(*ref)(void *stream);
    void (*unref)(void *stream);
    int (*get_state)(void *stream);
    const struct sample_spec *(*get_sample_spec)(void *stream);
    const struct buffer_attr *(*get_buffer_attr)(void *stream);
    void (*set_write_callback)(void *stream, request_callback callback, void *data);
    size_t (*writable_size)(void *stream);
    int (*write)(void *stream, const void *data, size_t size, free_callback release, int64_t offset,
                 int seek);
    int (*get_latency)(void *stream, uint64_t *usec, int *is_negative);
    void *(*trigger)(void *stream, void *callback, void *data);
    void (*unref_operation)(void *operation);
    void *(*get_context)(void *stream);
    void *(*new_timer)(void *context, uint64_t usec, timer_callback callback, void *data);
};

struct deck {
    struct library pa;
    void *stream;
    bool is_playback;
    struct tape tape;
    request_callback on_request;
    void *request_data;
    int64_t offer_end; /* the frame up to which the game was last asked for sound */
    bool has_timer;
    void *lent; /* what pa_stream_begin_write hands out */
    uint64_t time_usec;
    struct timing_info timing;
};

static struct deck_table table;
static struct deck decks[DECKS_MAX];

static enum pcm_type type_of(int format)
{
    static const enum pcm_type types[] = {[0] = PCM_U8,  [3] = PCM_S16, [5] = PCM_F32,
                                          [7] = PCM_S32, [9] = PCM_S24, [11] = PCM_S24_IN_32};
    return (size_t)format < COUNT_OF(types) ? types[format] : PCM_UNKNOWN;
}

/* Returns NULL unless the stream is ready to play through a tape. */
static struct deck *deck_of(void *stream)
{
    int index = deck_find(&table, stream);
    struct deck *deck = index < 0 ? NULL : &decks[index];
    if (!deck || !deck->is_playback || deck->pa.get_state(stream) != STREAM_READY)
        return NULL;
    if (tape_is_open(&deck->tape))
        return deck;
    const struct sample_spec *spec = deck->pa.get_sample_spec(stream);
    deck->is_playback = tape_open(
        &deck->tape, (struct pcm_format){type_of(spec->format), spec->channels, spec->rate, false});
    if (!deck->is_playback)
        deck_say_left_alone("its sample format is unusual");
    return deck->is_playback ? deck : NULL;
}

static int64_t frames_in(const struct deck *deck, size_t size)
{
    return size == SIZE_MAX ? 0 : (int64_t)(size / pcm_stride(&deck->tape.format));
}

static struct tape_device device_of(const struct deck *deck)
{
    const struct buffer_attr *attr = deck->pa.get_buffer_attr(deck->stream);
    return (struct tape_device){frames_in(deck, attr ? attr->tlength : 0),
                                frames_in(deck, attr ? attr->minreq : 0),
                                frames_in(deck, deck->pa.writable_size(deck->stream))};
}

static void play(struct deck *deck, struct tape_motion motion, int64_t frames)
{
    char chunk[DECK_CHUNK_SIZE];
    size_t stride = pcm_stride(&deck->tape.format);
    while (frames > 0) {
        size_t count = tape_play(&deck->tape, motion, (void *[]){chunk},
                                 (size_t)min64(frames, frames_in(deck, sizeof(chunk))));
        if (count == 0 || deck->pa.write(deck->stream, chunk, count * stride, NULL, 0, 0) < 0)
            return;
        frames -= (int64_t)count;
    }
}

/* Gives the server what it has asked for, and returns the bytes that the game may then write. */
static size_t feed(struct deck *deck)
{
    struct tape_motion motion = deck_motion();
    play(deck, motion, device_of(deck).room);
    return (size_t)tape_room(&deck->tape, motion.speed, device_of(deck)) *
           pcm_stride(&deck->tape.format);
}

static void call_game(const struct deck *deck, size_t size)
{
    if (!deck->on_request || size == 0)
        return;
    bool kept_real_time = deck_enter_game();
    deck->on_request(deck->stream, size, deck->request_data);
    deck_leave_game(kept_real_time);
}

/* At high speeds, one request of the server's takes several of the game's buffers. */
static void on_request(void *stream, size_t size, void *data)
{
    struct deck *deck = data;
    if (!deck_of(stream)) {
        call_game(deck, size);
        return;
    }
    int64_t added;
    do {
        added = deck->tape.added;
        size = feed(deck);
        deck->offer_end = added + frames_in(deck, size);
        call_game(deck, size);
    } while (deck_of(stream) && deck->tape.added > added && device_of(deck).room > 0);
}

static void on_timer(const struct mainloop_api *api, void *timer, const void *time, void *stream)
{
    api->time_free(timer);
    struct deck *deck = deck_of(stream);
    if (!deck)
        return;
    deck->has_timer = false;
    if (device_of(deck).room > 0)
        on_request(stream, 0, deck);
}

/* The server does not repeat a request. If the game has given all that it was asked for and that
 * was too little, the main loop asks it again. */
static void ask_again_if_short(struct deck *deck)
{
    struct tape_device device = device_of(deck);
    if (deck->on_request && !deck->has_timer && device.room > 0 &&
        deck->tape.added + device.period > deck->offer_end)
        deck->has_timer =
            deck->pa.new_timer(deck->pa.get_context(deck->stream), 1, on_timer, deck->stream);
}

/* A deck holds a reference, so that no other stream can get its stream's address. That also lets
 * any thread see that the stream has ended. */
static void release_ended(const struct library *pa)
{
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&busy))
        return;
    for (int i = 0; i < DECKS_MAX; i++) {
        struct deck *deck = &decks[i];
        void *stream = deck->stream;
        if (!stream || pa->get_state(stream) <= STREAM_READY)
            continue;
        tape_close(&deck->tape);
        free(deck->lent);
        deck->is_playback = false;
        deck->stream = NULL;
        deck_release(&table, i);
        pa->unref(stream);
    }
    atomic_flag_clear(&busy);
}

static struct deck *adopt(void *stream, const void *sibling)
{
    int index = deck_find(&table, stream);
    if (index >= 0)
        return &decks[index];
    struct library pa;
#define IMPORT(name)                                                                               \
    {                                                                                              \
        "pa_stream_" #name, &pa.name                                                               \
    }
    const struct deck_import imports[] = {IMPORT(ref),
                                          IMPORT(unref),
                                          IMPORT(get_state),
                                          IMPORT(get_sample_spec),
                                          IMPORT(get_buffer_attr),
                                          IMPORT(set_write_callback),
                                          IMPORT(writable_size),
                                          IMPORT(write),
                                          IMPORT(get_latency),
                                          IMPORT(get_context),
                                          IMPORT(trigger),
                                          {"pa_operation_unref", &pa.unref_operation},
                                          {"pa_context_rttime_new", &pa.new_timer}};
#undef IMPORT
    if (!stream || !deck_import(sibling, imports, COUNT_OF(imports)))
        return NULL;
    release_ended(&pa);
    index = deck_claim(&table, stream);
    if (index < 0)
        return NULL;
    decks[index] = (struct deck){.pa = pa, .stream = pa.ref(stream)};
    pa.set_write_callback(stream, on_request, &decks[index]);
    return &decks[index];
}

SOUND_HOOK(void, pa_stream_set_write_callback,
           (void *stream, request_callback callback, void *data), (stream, callback, data))
{
    /* Programs take their callback away as they close a stream, which needs no deck. */
    struct deck *deck = callback || deck_find(&table, stream) >= 0 ? adopt(stream, real) : NULL;
    if (!deck) {
        real(stream, callback, data);
        return;
    }
    deck->on_request = callback;
    deck->request_data = data;
}

SOUND_HOOK(int, pa_stream_connect_playback,
           (void *stream, const char *sink, const void *attr, int flags, const void *volume,
            void *master),
           (stream, sink, attr, flags, volume, master))
{
    struct deck *deck = adopt(stream, real);
    int result = real(stream, sink, attr, flags, volume, master);
    if (deck && result == 0)
        deck->is_playback = true;
    return result;
}

/* The stream stays ready until the server answers, but the game may already have freed its data. */
SOUND_HOOK(int, pa_stream_disconnect, (void *stream), (stream))
{
    int index = deck_find(&table, stream);
    int result = real(stream);
    if (index >= 0 && result == 0)
        decks[index].on_request = NULL;
    return result;
}

SOUND_HOOK(size_t, pa_stream_writable_size, (void *stream), (stream))
{
    struct deck *deck = deck_of(stream);
    return deck ? feed(deck) : real(stream);
}

/* While the library has lent out a buffer of its own, it refuses the tape's writes. */
SOUND_HOOK(int, pa_stream_begin_write, (void *stream, void **data, size_t *size),
           (stream, data, size))
{
    struct deck *deck = deck_of(stream);
    if (!deck || !data || !size || *size == 0)
        return real(stream, data, size);
    if (!deck->lent)
        deck->lent = malloc(LENT_SIZE_MAX);
    if (!deck->lent)
        return -ERROR_TOO_LARGE;
    size_t most = (size_t)frames_in(deck, LENT_SIZE_MAX) * pcm_stride(&deck->tape.format);
    *size = *size < most ? *size : most;
    *data = deck->lent;
    return 0;
}

SOUND_HOOK(int, pa_stream_cancel_write, (void *stream), (stream))
{
    return deck_of(stream) ? 0 : real(stream);
}

/* Above normal speed, the frames that should start a stream become too few for the server. */
static bool needs_trigger(const struct deck *deck, int64_t adding)
{
    const struct buffer_attr *attr = deck->pa.get_buffer_attr(deck->stream);
    struct tape_device device = device_of(deck);
    double speed = deck_motion().speed;
    int64_t queued =
        (int64_t)(speed * (double)(device.size - device.room)) + tape_waiting(&deck->tape);
    int64_t lack = frames_in(deck, attr ? attr->prebuf : 0) - queued;
    return speed > 1 && lack > 0 && lack <= adding;
}

/* A tape cannot seek, so every write goes to its end. */
static int record(struct deck *deck, const void *data, size_t size, free_callback release,
                  void *release_data)
{
    bool triggers = needs_trigger(deck, frames_in(deck, size));
    if (!tape_add(&deck->tape, (void *[]){(void *)data}, 0, (size_t)frames_in(deck, size)))
        return -ERROR_TOO_LARGE;
    feed(deck);
    void *operation = triggers ? deck->pa.trigger(deck->stream, NULL, NULL) : NULL;
    if (operation)
        deck->pa.unref_operation(operation);
    ask_again_if_short(deck);
    if (release)
        release(release_data);
    return 0;
}

SOUND_HOOK(int, pa_stream_write,
           (void *stream, const void *data, size_t size, free_callback release, int64_t offset,
            int seek),
           (stream, data, size, release, offset, seek))
{
    struct deck *deck = deck_of(stream);
    if (!deck || size % pcm_stride(&deck->tape.format))
        return real(stream, data, size, release, offset, seek);
    return record(deck, data, size, release, (void *)data);
}

SOUND_HOOK(int, pa_stream_write_ext_free,
           (void *stream, const void *data, size_t size, free_callback release, void *release_data,
            int64_t offset, int seek),
           (stream, data, size, release, release_data, offset, seek))
{
    struct deck *deck = deck_of(stream);
    if (!deck || size % pcm_stride(&deck->tape.format))
        return real(stream, data, size, release, release_data, offset, seek);
    return record(deck, data, size, release, release_data);
}

SOUND_HOOK(void *, pa_stream_drain, (void *stream, void *callback, void *data),
           (stream, callback, data))
{
    struct deck *deck = deck_of(stream);
    if (deck) {
        struct tape_motion motion = deck_motion();
        tape_finish(&deck->tape);
        play(deck, motion.speed > 0 ? motion : (struct tape_motion){1, true}, INT64_MAX);
    }
    return real(stream, callback, data);
}

/* Finds how many frames the server has still to play. Returns the library's result. */
static int measure_delay(const struct deck *deck, double *frames)
{
    uint64_t usec = 0;
    int is_negative = 0;
    int result = deck->pa.get_latency(deck->stream, &usec, &is_negative);
    *frames = is_negative ? 0 : (double)usec * deck->tape.format.rate / 1e6;
    return result;
}

static uint64_t usec_of(const struct deck *deck, double frames)
{
    return frames > 0 ? (uint64_t)(frames * 1e6 / deck->tape.format.rate) : 0;
}

SOUND_HOOK(void *, pa_stream_flush, (void *stream, void *callback, void *data),
           (stream, callback, data))
{
    struct deck *deck = deck_of(stream);
    if (deck) {
        struct tape_device device = device_of(deck);
        tape_discard(&deck->tape, (double)(device.size - device.room));
    }
    return real(stream, callback, data);
}

SOUND_HOOK(int, pa_stream_get_latency, (void *stream, uint64_t *usec, int *is_negative),
           (stream, usec, is_negative))
{
    struct deck *deck = deck_of(stream);
    if (!deck || !usec)
        return real(stream, usec, is_negative);
    double delay;
    int result = measure_delay(deck, &delay);
    if (result < 0)
        return result;
    *usec = usec_of(deck, (double)deck->tape.added - tape_heard(&deck->tape, delay));
    if (is_negative)
        *is_negative = 0;
    return 0;
}

SOUND_HOOK(int, pa_stream_get_time, (void *stream, uint64_t *usec), (stream, usec))
{
    struct deck *deck = deck_of(stream);
    int result = real(stream, usec);
    if (!deck || !usec || result < 0)
        return result;
    double delay;
    if (measure_delay(deck, &delay) == 0)
        deck->time_usec = (uint64_t)max64((int64_t)deck->time_usec,
                                          (int64_t)usec_of(deck, tape_heard(&deck->tape, delay)));
    *usec = deck->time_usec;
    return result;
}

SOUND_HOOK(const struct timing_info *, pa_stream_get_timing_info, (void *stream), (stream))
{
    struct deck *deck = deck_of(stream);
    const struct timing_info *info = real(stream);
    if (!deck || !info)
        return info;
    int64_t stride = (int64_t)pcm_stride(&deck->tape.format);
    int64_t queued = (info->write_index - info->read_index) / stride;
    double speed = deck_motion().speed;
    deck->timing = *info;
    deck->timing.write_index = deck->tape.added * stride;
    deck->timing.read_index = (int64_t)tape_heard(&deck->tape, (double)queued) * stride;
    deck->timing.sink_usec = (uint64_t)((double)info->sink_usec * speed);
    deck->timing.transport_usec = (uint64_t)((double)info->transport_usec * speed);
    return &deck->timing;
}
