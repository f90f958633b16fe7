#include "shim/audio/tape.h"

#include <stdlib.h>
#include <string.h>

#include "base/units.h"

#define FADE_STEP (1.0F / 128)
/* A queue that is longer than this many samples is a game's mistake. */
#define SAMPLES_MAX (INT64_C(1) << 26)

bool tape_open(struct tape *tape, struct pcm_format format)
{
    tape_close(tape);
    if (pcm_is_valid(&format))
        tape->format = format;
    return tape_is_open(tape);
}

void tape_close(struct tape *tape)
{
    free(tape->samples);
    *tape = (struct tape){0};
}

static float *frame_at(const struct tape *tape, int64_t frame)
{
    return tape->samples + (size_t)(frame - tape->first) * tape->format.channels;
}

static bool make_room(struct tape *tape, size_t count)
{
    int64_t channels = tape->format.channels;
    if (count > SAMPLES_MAX)
        return false;
    if ((tape->added - tape->first + (int64_t)count) * channels <= (int64_t)tape->capacity)
        return true;
    int64_t first = clamp64((int64_t)tape->position - 2 * TAPE_REACH, tape->first, tape->added);
    int64_t kept = (tape->added - first) * channels;
    if (kept > 0)
        memmove(tape->samples, frame_at(tape, first), (size_t)kept * sizeof(float));
    tape->first = first;
    /* With twice what is needed, the samples are seldom moved. */
    int64_t wanted = 2 * (kept + (int64_t)count * channels);
    if (wanted <= (int64_t)tape->capacity)
        return true;
    float *samples =
        wanted <= SAMPLES_MAX ? realloc(tape->samples, (size_t)wanted * sizeof(float)) : NULL;
    if (!samples)
        return false;
    tape->samples = samples;
    tape->capacity = (size_t)wanted;
    return true;
}

bool tape_add(struct tape *tape, void *const *planes, size_t from, size_t count)
{
    if (!make_room(tape, count))
        return false;
    for (size_t i = 0; i < count; i++)
        pcm_read(&tape->format, planes, from + i, frame_at(tape, tape->added++));
    return true;
}

void tape_finish(struct tape *tape)
{
    static void *const silence[PCM_CHANNELS_MAX];
    tape_add(tape, silence, 0, (size_t)TAPE_REACH);
}

/* This is the Catmull-Rom kernel. It is 1 at 0, and 0 at every other whole number. */
static float kernel(float x)
{
    x = x < 0 ? -x : x;
    if (x < 1)
        return (1.5F * x - 2.5F) * x * x + 1;
    return x < 2 ? ((2.5F - 0.5F * x) * x - 4) * x + 2 : 0;
}

/* Above normal speed the kernel is stretched, to weaken the tones that the device's rate cannot
 * hold. Frames before the first count as silence. */
static void interpolate(struct tape *tape, double speed)
{
    double width = speed > 1 ? speed : 1;
    double centre = tape->position - TAPE_REACH;
    int64_t whole = (int64_t)tape->position - TAPE_REACH;
    int64_t reach = (int64_t)(2 * width) + 1;
    float scale = (float)(1 / width);
    float total = 0;
    memset(tape->last, 0, tape->format.channels * sizeof(float));
    for (int64_t frame = whole - reach + 1; frame <= whole + reach; frame++) {
        float weight = kernel((float)((double)frame - centre) * scale);
        total += weight;
        if (frame < tape->first || frame >= tape->added)
            continue;
        const float *samples = frame_at(tape, frame);
        for (unsigned channel = 0; channel < tape->format.channels; channel++)
            tape->last[channel] += weight * samples[channel];
    }
    for (unsigned channel = 0; channel < tape->format.channels; channel++)
        tape->last[channel] /= total;
}

static void mark(struct tape *tape, double speed)
{
    if (tape->mark_count == 0 || tape->marks[(tape->mark_count - 1) % TAPE_MARKS].speed != speed)
        tape->marks[tape->mark_count++ % TAPE_MARKS] =
            (struct tape_mark){tape->played, tape->position, speed};
}

size_t tape_play(struct tape *tape, struct tape_motion motion, void *const *planes, size_t count)
{
    /* The timeline rounds speeds down a little. */
    bool is_audible = !motion.is_muted && motion.speed > TAPE_AUDIBLE_MIN - 1e-6 &&
                      motion.speed <= TAPE_AUDIBLE_MAX;
    if (tape->played == 0)
        tape->fade = is_audible ? 0 : 1;
    size_t done = 0;
    for (; done < count && (motion.speed == 0 || tape->position < (double)tape->added); done++) {
        mark(tape, motion.speed);
        if (is_audible)
            interpolate(tape, motion.speed);
        if (is_audible ? tape->fade > 0 : tape->fade < 1)
            tape->fade += is_audible ? -FADE_STEP : FADE_STEP;
        float frame[PCM_CHANNELS_MAX];
        for (unsigned channel = 0; channel < tape->format.channels; channel++)
            frame[channel] = tape->last[channel] * (1 - tape->fade);
        pcm_write(&tape->format, planes, done, frame);
        tape->position += motion.speed;
        tape->played++;
    }
    return done;
}

int64_t tape_lack(const struct tape *tape, double speed, int64_t count)
{
    if (speed == 0 || count == 0)
        return 0;
    /* One frame more covers the rounding in a long sum of steps. */
    int64_t needed = (int64_t)(tape->position + speed * (double)(count - 1)) + (speed == 1 ? 1 : 2);
    return max64(needed - tape->added, 0);
}

int64_t tape_waiting(const struct tape *tape)
{
    return max64(tape->added - (int64_t)tape->position, 0);
}

int64_t tape_room(const struct tape *tape, double speed, struct tape_device device)
{
    if (speed == 0)
        return 0;
    /* In slow motion the device holds less than a buffer of the game's frames, and the tape holds
     * the rest. A game that sleeps between its writes needs all of them. */
    double room = speed * (double)device.room + (speed < 1 ? (1 - speed) * (double)device.size : 0);
    /* A game may write only whole periods, and a device may start only once it is full. */
    if (speed != 1)
        room += (double)device.period;
    return clamp64((int64_t)room - tape_waiting(tape), 0, device.size);
}

double tape_heard(const struct tape *tape, double delay)
{
    double frame = (double)tape->played - (delay > 0 ? delay : 0);
    double heard = tape->position;
    for (unsigned back = 1; back <= tape->mark_count && back <= TAPE_MARKS; back++) {
        const struct tape_mark *from = &tape->marks[(tape->mark_count - back) % TAPE_MARKS];
        heard = from->position + (frame - (double)from->played) * from->speed;
        if (frame >= (double)from->played)
            break;
    }
    return heard < (double)tape->added ? heard : (double)tape->added;
}

void tape_discard(struct tape *tape, double delay)
{
    tape->first = tape->added = max64((int64_t)tape_heard(tape, delay), 0);
    tape->position = (double)tape->added;
    tape->mark_count = 0;
}
