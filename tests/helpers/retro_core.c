/* A libretro core that shows 60 frames for each second of a 1,000 Hz tone. A ramp of blue moves a
 * little in each frame. It needs no game. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define SIDE 64
#define FRAME_SAMPLES 800
#define SET_SUPPORT_NO_GAME 18

static void (*show)(const void *pixels, unsigned width, unsigned height, size_t pitch);
static size_t (*play)(const int16_t *samples, size_t frames);
static void (*poll_input)(void);

void retro_set_environment(bool (*environment)(unsigned command, void *data))
{
    environment(SET_SUPPORT_NO_GAME, &(bool){true});
}

void retro_set_video_refresh(void *callback)
{
    show = callback;
}

void retro_set_audio_sample_batch(void *callback)
{
    play = callback;
}

void retro_set_input_poll(void *callback)
{
    poll_input = callback;
}

void retro_get_system_info(void *out)
{
    const char *names[] = {"tone", "1", ""};
    memcpy(out, names, sizeof(names));
}

void retro_get_system_av_info(void *out)
{
    struct {
        unsigned sizes[4];
        float aspect;
        double fps, rate;
    } info = {{SIDE, SIDE, SIDE, SIDE}, 1, 60, 60 * FRAME_SAMPLES};
    memcpy(out, &info, sizeof(info));
}

void retro_run(void)
{
    static uint16_t pixels[SIDE * SIDE];
    static double x = 1;
    static double y;
    int16_t samples[FRAME_SAMPLES][2];
    static int frame;
    poll_input();
    frame++;
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = (uint16_t)((i * 3 + frame) % (3 * SIDE) * 32 / (3 * SIDE));
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        samples[i][0] = samples[i][1] = (int16_t)(16000 + 4000 * y);
        double next_x = x * 0.99144486137381 - y * 0.13052619222005;
        y = x * 0.13052619222005 + y * 0.99144486137381;
        x = next_x;
    }
    show(pixels, SIDE, SIDE, SIDE * sizeof(*pixels));
    play(samples[0], FRAME_SAMPLES);
}

/* The rest of the interface ignores its arguments. */
#define RETURNS(value, name)                                                                       \
    intptr_t retro_##name(void)                                                                    \
    {                                                                                              \
        return value;                                                                              \
    }

RETURNS(1, api_version)
RETURNS(1, load_game)
RETURNS(0, init)
RETURNS(0, deinit)
RETURNS(0, set_audio_sample)
RETURNS(0, set_input_state)
RETURNS(0, set_controller_port_device)
RETURNS(0, reset)
RETURNS(0, serialize_size)
RETURNS(0, serialize)
RETURNS(0, unserialize)
RETURNS(0, cheat_reset)
RETURNS(0, cheat_set)
RETURNS(0, load_game_special)
RETURNS(0, unload_game)
RETURNS(0, get_region)
RETURNS(0, get_memory_data)
RETURNS(0, get_memory_size)
