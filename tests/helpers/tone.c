/* Plays a tone of 1,000 Hz through a sound library that it opens at run time:
 *
 *     tone simple|alsa|alsa-sleepy|pipewire SECONDS
 *
 * As it plays, it prints its clock and how much the library says has been heard, in microseconds.
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define RATE 48000
#define PERIOD 960
#define BUFFER_US 100000

static void *library;
static int64_t written;
static int64_t total;

static void *find(const char *name)
{
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        fprintf(stderr, "tone: no %s\n", name);
        exit(1);
    }
    return function;
}

#define CALL(type, name, parameters) ((type(*) parameters)find(name))

static void check(long result)
{
    if (result < 0) {
        fprintf(stderr, "tone: error %ld\n", result);
        exit(1);
    }
}

/* A point turns by 1/48 of a circle for each frame. The tone is lifted clear of zero. */
static void generate(int16_t *samples, int count)
{
    static double x = 1;
    static double y;
    for (int i = 0; i < count; i++) {
        samples[i] = (int16_t)(16000 + 4000 * y);
        double next_x = x * 0.99144486137381 - y * 0.13052619222005;
        y = x * 0.13052619222005 + y * 0.99144486137381;
        x = next_x;
    }
    written += count;
}

static void report(int64_t delay_us)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    printf("%lld %lld\n", now.tv_sec * 1000000LL + now.tv_nsec / 1000,
           (long long)(written * 1000000 / RATE - delay_us));
}

static void play_simple(void)
{
    const uint32_t spec[] = {3, RATE, 1};
    const uint32_t attr[] = {UINT32_MAX, RATE / 10 * 2, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    library = dlopen("libpulse-simple.so.0", RTLD_LAZY);
    void *stream =
        CALL(void *, "pa_simple_new",
             (void *, const char *, int, void *, const char *, const void *, void *, const void *,
              void *))(NULL, "tone", 1, NULL, "tone", spec, NULL, attr, NULL);
    check(stream ? 0 : -1);
    while (written < total) {
        int16_t samples[PERIOD];
        generate(samples, PERIOD);
        check(CALL(int, "pa_simple_write",
                   (void *, void *, size_t, void *))(stream, samples, sizeof(samples), NULL));
        report((int64_t)CALL(uint64_t, "pa_simple_get_latency", (void *, void *))(stream, NULL));
    }
    check(CALL(int, "pa_simple_drain", (void *, void *))(stream, NULL));
    CALL(void, "pa_simple_free", (void *))(stream);
}

/* The sleepy kind writes only what fits, and sleeps by its own clock in between. */
static void play_alsa(int is_sleepy)
{
    void *pcm;
    library = dlopen("libasound.so.2", RTLD_LAZY);
    check(CALL(int, "snd_pcm_open", (void **, const char *, int, int))(&pcm, "pulse", 0, 0));
    check(CALL(int, "snd_pcm_set_params", (void *, int, int, unsigned, unsigned, int, unsigned))(
        pcm, 2, 3, 1, RATE, 1, BUFFER_US));
    while (written < total) {
        int16_t samples[PERIOD];
        long room = CALL(long, "snd_pcm_avail", (void *))(pcm);
        if (is_sleepy && room > 0 && room < PERIOD &&
            CALL(int, "snd_pcm_state", (void *))(pcm) == 3) {
            usleep(BUFFER_US / 3);
            continue;
        }
        generate(samples, PERIOD);
        long delay =
            CALL(long, "snd_pcm_writei", (void *, void *, unsigned long))(pcm, samples, PERIOD);
        if (delay < 0)
            check(CALL(int, "snd_pcm_recover", (void *, int, int))(pcm, (int)delay, 1));
        else if (CALL(int, "snd_pcm_delay", (void *, long *))(pcm, &delay) == 0)
            report((int64_t)delay * 1000000 / RATE);
    }
    CALL(int, "snd_pcm_drain", (void *))(pcm);
    CALL(int, "snd_pcm_close", (void *))(pcm);
}

struct pw_buffer {
    struct {
        uint32_t counts[2];
        void *metas;
        struct {
            uint32_t before[5], maxsize;
            int16_t *samples;
            uint32_t *chunk;
        } * data;
    } * spa;
};

static struct {
    void *loop, *stream;
    struct pw_buffer *(*dequeue)(void *);
    int (*queue)(void *, struct pw_buffer *);
    int (*get_time)(void *, int64_t *, size_t);
    int (*quit)(void *);
} pw;

static void process(void *data)
{
    struct pw_buffer *buffer = pw.dequeue(pw.stream);
    int64_t time[8];
    if (!buffer)
        return;
    pw.get_time(pw.stream, time, sizeof(time));
    report(time[3] * 1000000 / RATE);
    generate(buffer->spa->data->samples, PERIOD);
    memcpy(buffer->spa->data->chunk, (uint32_t[]){0, PERIOD * 2, 2}, 3 * sizeof(uint32_t));
    pw.queue(pw.stream, buffer);
    if (written >= total)
        pw.quit(pw.loop);
}

static void play_pipewire(void)
{
#define PROPERTY(key, type, value) key, 0, 4, type, value, 0
    /* This object asks for raw audio, in 16 bits and one channel. */
    static _Alignas(8) const uint32_t format[] = {128,
                                                  15,
                                                  0x40003,
                                                  3,
                                                  PROPERTY(1, 3, 1),
                                                  PROPERTY(2, 3, 1),
                                                  PROPERTY(0x10001, 3, 0x103),
                                                  PROPERTY(0x10003, 4, RATE),
                                                  PROPERTY(0x10004, 4, 1)};
    static void *const events[10] = {[8] = process};
    library = dlopen("libpipewire-0.3.so.0", RTLD_LAZY);
    CALL(void, "pw_init", (void *, void *))(NULL, NULL);
    pw.dequeue = find("pw_stream_dequeue_buffer");
    pw.queue = find("pw_stream_queue_buffer");
    pw.get_time = find("pw_stream_get_time_n");
    pw.quit = find("pw_main_loop_quit");
    pw.loop = CALL(void *, "pw_main_loop_new", (void *))(NULL);
    check(pw.loop ? 0 : -1);
    void *properties = CALL(void *, "pw_properties_new_string",
                            (const char *))("media.type=Audio media.category=Playback");
    pw.stream = CALL(void *, "pw_stream_new_simple",
                     (void *, const char *, void *, const void *, void *))(
        CALL(void *, "pw_main_loop_get_loop", (void *))(pw.loop), "tone", properties, events, NULL);
    /* It connects by itself, has its buffers mapped, and is called on the real-time thread. */
    check(CALL(int, "pw_stream_connect", (void *, int, uint32_t, int, const void *, uint32_t))(
        pw.stream, 1, UINT32_MAX, 1 | 4 | 16, (const void *[]){format}, 1));
    CALL(int, "pw_main_loop_run", (void *))(pw.loop);
    CALL(void, "pw_stream_destroy", (void *))(pw.stream);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    total = (int64_t)(strtod(argv[2], NULL) * RATE);
    if (strcmp(argv[1], "simple") == 0)
        play_simple();
    else if (strcmp(argv[1], "pipewire") == 0)
        play_pipewire();
    else
        play_alsa(strcmp(argv[1], "alsa-sleepy") == 0);
    return 0;
}
