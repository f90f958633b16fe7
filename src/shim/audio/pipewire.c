/* Puts a tape before each PipeWire playback stream.
 *
 * We take the stream's `process` event. For each buffer of the graph's, we lend that buffer to the
 * game's handler as often as the tape needs, and then fill it from the tape. The types and numbers
 * are as in <pipewire/stream.h> and the SPA headers. */
#include <string.h>

#include "shim/audio/deck.h"
#include "shim/link/route.h"
#include "shim/time/game_clock.h"

enum {
    DIRECTION_OUTPUT = 1,
    PARAM_FORMAT = 4,
    POD_CHOICE = 19,
    KEY_FORMAT = 0x10001,
    KEY_RATE = 0x10003,
    KEY_CHANNELS = 0x10004,
    FORMAT_FIRST_PLANAR = 0x200,
    EVENTS_VERSION = 2,
    /* A graph that does not say how many frames it wants gets this many. */
    USUAL_FRAMES = 1024,
};

struct spa_chunk {
    uint32_t offset, size;
    int32_t stride, flags;
};

struct spa_data {
    uint32_t type, flags;
    int64_t fd;
    uint32_t mapoffset, maxsize;
    void *data;
    struct spa_chunk *chunk;
};

struct spa_buffer {
    uint32_t n_metas, n_datas;
    void *metas;
    struct spa_data *datas;
};

struct pw_buffer {
    struct spa_buffer *buffer;
    void *user_data;
    uint64_t size, requested;
};

struct spa_hook {
    void *next, *previous, *functions, *data;
    void (*removed)(struct spa_hook *hook);
    void *owner;
};

struct pw_time {
    int64_t now;
    uint32_t rate_num, rate_denom;
    uint64_t ticks;
    int64_t delay;
    uint64_t queued, buffered;
};

struct events {
    uint32_t version;
    void (*destroy)(void *data);
    void *state_changed, *control_info, *io_changed;
    void (*param_changed)(void *data, uint32_t id, const uint32_t *pod);
    void *add_buffer;
    void (*remove_buffer)(void *data, struct pw_buffer *buffer);
    void (*process)(void *data);
    void *drained;
    void *command, *trigger_done; /* Versions 1 and 2 each added one. */
};

struct library {
    void (*add_listener)(void *stream, struct spa_hook *hook, const struct events *events,
                         void *data);
    struct pw_buffer *(*dequeue_buffer)(void *stream);
    int (*queue_buffer)(void *stream, struct pw_buffer *buffer);
    void *get_time_n; /* It came with 0.3.50, by when buffers had `requested`. */
};

enum loan {
    LOAN_NONE,
    LOAN_OFFERED,
    LOAN_TAKEN,
};

struct deck {
    struct library pw;
    void *stream;
    struct spa_hook listener;
    struct events game_events; /* the game's, less `process` */
    void (*_Atomic game_process)(void *data);
    void *game_data;
    _Atomic bool is_playback;
    /* Other threads than that of `process` leave these for it. */
    struct pcm_format format;
    _Atomic bool has_new_format;
    _Atomic bool is_flushed;
    _Atomic bool is_draining;
    /* It leaves these for them. */
    _Atomic double position_s;
    _Atomic int64_t waiting;

    struct tape tape;
    struct pw_buffer *_Atomic buffer; /* the one being filled, if it is still ours */
    _Atomic enum loan loan;
    _Atomic bool is_processing;
    _Atomic bool has_processed; /* Until then, a game may fill buffers ahead. */
};

static struct deck_table table;
static struct deck decks[DECKS_MAX];

static struct deck *deck_of(void *stream)
{
    int index = deck_find(&table, stream);
    return index >= 0 && decks[index].is_playback ? &decks[index] : NULL;
}

static enum pcm_type type_of(uint32_t format)
{
    static const struct {
        uint32_t interleaved, planar;
        enum pcm_type type;
    } types[] = {{0x102, 0x201, PCM_U8},  {0x103, 0x202, PCM_S16}, {0x107, 0x203, PCM_S24_IN_32},
                 {0x10b, 0x204, PCM_S32}, {0x10f, 0x205, PCM_S24}, {0x11b, 0x206, PCM_F32},
                 {0x11d, 0x207, PCM_F64}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (format == types[i].interleaved || format == types[i].planar)
            return types[i].type;
    }
    return PCM_UNKNOWN;
}

/* An object has four words before its properties. A property has its key, flags, size and type,
 * and then its value. A choice has four more words before its first value. */
static uint32_t property(const uint32_t *object, uint32_t key)
{
    size_t end = 2 + object[0] / 4;
    for (size_t at = 4; at + 4 < end; at += 4 + ((size_t)object[at + 2] + 7) / 8 * 2) {
        size_t value = at + (object[at + 3] == POD_CHOICE ? 8 : 4);
        if (object[at] == key && value < end)
            return object[value];
    }
    return 0;
}

static void on_param_changed(void *data, uint32_t id, const uint32_t *pod)
{
    struct deck *deck = data;
    if (id != PARAM_FORMAT || !pod)
        return;
    uint32_t format = property(pod, KEY_FORMAT);
    deck->format = (struct pcm_format){type_of(format), property(pod, KEY_CHANNELS),
                                       property(pod, KEY_RATE), format > FORMAT_FIRST_PLANAR};
    deck->has_new_format = true;
    if (deck->is_playback && format && !pcm_is_valid(&deck->format))
        deck_say_left_alone("its sample format is unusual");
}

/* The game may disconnect its stream from within `process`. */
static void on_remove_buffer(void *data, struct pw_buffer *buffer)
{
    struct deck *deck = data;
    if (buffer == deck->buffer)
        deck->buffer = NULL;
}

static void on_destroy(void *data)
{
    struct deck *deck = data;
    deck->buffer = NULL;
    deck->is_playback = false;
    deck_release(&table, (int)(deck - decks));
}

static void call_game(struct deck *deck)
{
    void (*process)(void *) = deck->game_process;
    bool kept_real_time = deck_enter_game();
    if (process)
        process(deck->game_data);
    deck_leave_game(kept_real_time);
}

static void give_up(struct deck *deck)
{
    deck->is_playback = false;
    deck_say_left_alone("the game does not fill PipeWire's buffers when it is asked to");
}

/* Returns how many frames the buffer holds, or 0 if it does not suit the tape. */
static size_t find_planes(const struct deck *deck, const struct spa_buffer *buffer, void **planes)
{
    size_t size = SIZE_MAX;
    for (unsigned i = 0; i < pcm_planes(&deck->tape.format); i++) {
        if (i >= buffer->n_datas || !buffer->datas[i].data)
            return 0;
        planes[i] = buffer->datas[i].data;
        size = buffer->datas[i].maxsize < size ? buffer->datas[i].maxsize : size;
    }
    return size / pcm_stride(&deck->tape.format);
}

/* Has the game fill the buffer once, and adds that to the tape. Returns whether it gave any. */
static bool borrow_sound(struct deck *deck, struct pw_buffer *buffer, void *const *planes,
                         size_t capacity, int64_t lack)
{
    struct spa_chunk *chunk = buffer->buffer->datas[0].chunk;
    chunk->size = 0;
    buffer->requested = (uint64_t)min64(lack, (int64_t)capacity);
    deck->loan = LOAN_OFFERED;
    deck->is_draining = false;
    call_game(deck);
    bool is_kept = atomic_exchange(&deck->loan, LOAN_NONE) == LOAN_TAKEN;
    /* A game that has come to the end of its sound need not hand its last buffer back. */
    if (!deck->buffer || (is_kept && deck->is_draining))
        return false;
    if (is_kept) {
        deck->buffer = NULL;
        give_up(deck);
        return false;
    }
    size_t stride = pcm_stride(&deck->tape.format);
    size_t from = chunk->offset / stride % capacity;
    size_t count = chunk->size / stride < capacity - from ? chunk->size / stride : capacity - from;
    bool is_added = count > 0 && tape_add(&deck->tape, planes, from, count);
    deck->waiting = tape_waiting(&deck->tape);
    return is_added && !deck->is_draining;
}

/* Another thread may destroy the stream, and so clear `deck->buffer`, at any time. It frees the
 * buffer only after `process` has returned. */
static void fill_buffer(struct deck *deck, struct pw_buffer *buffer)
{
    void *planes[PCM_CHANNELS_MAX];
    size_t capacity = find_planes(deck, buffer->buffer, planes);
    if (capacity == 0) {
        give_up(deck);
        deck->pw.queue_buffer(deck->stream, buffer);
        return;
    }
    struct tape_motion motion = deck_motion();
    int64_t wanted =
        min64(buffer->requested ? (int64_t)buffer->requested : USUAL_FRAMES, (int64_t)capacity);
    int64_t lack;
    while ((lack = tape_lack(&deck->tape, motion.speed, wanted)) > 0 &&
           borrow_sound(deck, buffer, planes, capacity, lack))
        continue;
    if (!deck->buffer)
        return;
    size_t count = tape_play(&deck->tape, motion, planes, (size_t)wanted);
    size_t stride = pcm_stride(&deck->tape.format);
    for (unsigned i = 0; i < pcm_planes(&deck->tape.format); i++)
        *buffer->buffer->datas[i].chunk =
            (struct spa_chunk){.size = (uint32_t)(count * stride), .stride = (int32_t)stride};
    deck->position_s = deck->tape.position / deck->tape.format.rate;
    deck->waiting = tape_waiting(&deck->tape);
    deck->pw.queue_buffer(deck->stream, buffer);
}

static void on_process(void *data)
{
    struct deck *deck = data;
    if (atomic_exchange(&deck->has_new_format, false))
        tape_open(&deck->tape, deck->format);
    if (atomic_exchange(&deck->is_flushed, false))
        tape_discard(&deck->tape, 0);
    if (!deck->is_playback || !tape_is_open(&deck->tape)) {
        call_game(deck);
        return;
    }
    deck->has_processed = deck->is_processing = true;
    struct pw_buffer *buffer = deck->pw.dequeue_buffer(deck->stream);
    deck->buffer = buffer;
    if (buffer)
        fill_buffer(deck, buffer);
    deck->is_processing = false;
}

static void take_events(struct deck *deck, const struct events *events, void *data)
{
    uint32_t version = events->version < EVENTS_VERSION ? events->version : EVENTS_VERSION;
    memcpy(&deck->game_events, events, offsetof(struct events, command) + version * sizeof(void *));
    deck->game_events.version = version;
    deck->game_events.process = NULL;
    deck->game_data = data;
    deck->game_process = events->process;
}

/* Returns a deck that has taken `process` out of the game's events, or NULL. Until the stream
 * exists, any other unique address stands for it. */
static struct deck *adopt(const void *handle, const struct events *events, void *data,
                          const void *sibling)
{
    struct library pw;
#define IMPORT(name)                                                                               \
    {                                                                                              \
        "pw_stream_" #name, &pw.name                                                               \
    }
    const struct deck_import imports[] = {IMPORT(add_listener), IMPORT(dequeue_buffer),
                                          IMPORT(queue_buffer), IMPORT(get_time_n)};
#undef IMPORT
    if (!events || !events->process || deck_find(&table, handle) >= 0 ||
        !deck_import(sibling, imports, COUNT_OF(imports)))
        return NULL;
    int index = deck_claim(&table, handle);
    if (index < 0)
        return NULL;
    struct deck *deck = &decks[index];
    /* The last stream's thread may have run until that stream was gone, so its tape ends here. */
    tape_close(&deck->tape);
    *deck = (struct deck){.pw = pw};
    take_events(deck, events, data);
    return deck;
}

static void listen_to(struct deck *deck, void *stream)
{
    static const struct events events = {.destroy = on_destroy,
                                         .param_changed = on_param_changed,
                                         .remove_buffer = on_remove_buffer,
                                         .process = on_process};
    table.handles[deck - decks] = deck->stream = stream;
    if (stream)
        deck->pw.add_listener(stream, &deck->listener, &events, deck);
}

static void on_game_listener_removed(struct spa_hook *hook)
{
    struct deck *deck = hook->owner;
    deck->game_process = NULL;
}

SOUND_HOOK(void, pw_stream_add_listener,
           (void *stream, struct spa_hook *hook, const struct events *events, void *data),
           (stream, hook, events, data))
{
    int index = deck_find(&table, stream);
    bool is_replacement = index >= 0 && !decks[index].game_process && events && events->process;
    struct deck *deck = is_replacement ? &decks[index] : adopt(stream, events, data, real);
    if (is_replacement)
        take_events(deck, events, data);
    real(stream, hook, deck ? &deck->game_events : events, data);
    if (!deck)
        return;
    hook->removed = on_game_listener_removed;
    hook->owner = deck;
    if (!is_replacement)
        listen_to(deck, stream);
}

SOUND_HOOK(void *, pw_stream_new_simple,
           (void *loop, const char *name, void *properties, const struct events *events,
            void *data),
           (loop, name, properties, events, data))
{
    char stand_in = 0;
    struct deck *deck = adopt(&stand_in, events, data, real);
    void *stream = real(loop, name, properties, deck ? &deck->game_events : events, data);
    if (deck)
        listen_to(deck, stream);
    return stream;
}

SOUND_HOOK(int, pw_stream_connect,
           (void *stream, int direction, uint32_t target, int flags, void *params, uint32_t count),
           (stream, direction, target, flags, params, count))
{
    int index = deck_find(&table, stream);
    if (index >= 0)
        decks[index].is_playback = direction == DIRECTION_OUTPUT;
    return real(stream, direction, target, flags, params, count);
}

SOUND_HOOK(struct pw_buffer *, pw_stream_dequeue_buffer, (void *stream), (stream))
{
    struct deck *deck = deck_of(stream);
    if (deck && deck->is_processing)
        return atomic_compare_exchange_strong(&deck->loan, &(enum loan){LOAN_OFFERED}, LOAN_TAKEN)
                   ? deck->buffer
                   : NULL;
    if (deck && deck->has_processed)
        give_up(deck);
    return real(stream);
}

SOUND_HOOK(int, pw_stream_queue_buffer, (void *stream, struct pw_buffer *buffer), (stream, buffer))
{
    struct deck *deck = deck_of(stream);
    if (deck && buffer == deck->buffer &&
        atomic_compare_exchange_strong(&deck->loan, &(enum loan){LOAN_TAKEN}, LOAN_NONE))
        return 0;
    return real(stream, buffer);
}

SOUND_HOOK(int, pw_stream_flush, (void *stream, bool drains), (stream, drains))
{
    struct deck *deck = deck_of(stream);
    if (deck && drains)
        deck->is_draining = true;
    if (deck && !drains)
        deck->is_flushed = true;
    return real(stream, drains);
}

static void translate_time(void *stream, struct pw_time *time, size_t size)
{
    const struct deck *deck = deck_of(stream);
    if (!deck || size < offsetof(struct pw_time, queued) || time->rate_num == 0 ||
        !pcm_is_valid(&deck->format))
        return;
    double speed = deck_motion().speed;
    double ticks_per_s = (double)time->rate_denom / time->rate_num;
    struct moment now = game_clock_now();
    time->now = now.game.ns - (int64_t)((double)(now.real.ns - time->now) * now.speed);
    time->ticks = (uint64_t)(deck->position_s * ticks_per_s);
    /* Programs from before `buffered` know only of `delay`, so what waits on the tape goes there.
     */
    time->delay = (int64_t)((double)time->delay * speed +
                            (double)deck->waiting / deck->format.rate * ticks_per_s);
}

SOUND_HOOK(int, pw_stream_get_time_n, (void *stream, struct pw_time *time, size_t size),
           (stream, time, size))
{
    int result = real(stream, time, size);
    if (result == 0)
        translate_time(stream, time, size);
    return result;
}

SOUND_HOOK(int, pw_stream_get_time, (void *stream, struct pw_time *time), (stream, time))
{
    int result = real(stream, time);
    if (result == 0)
        translate_time(stream, time, offsetof(struct pw_time, queued));
    return result;
}
