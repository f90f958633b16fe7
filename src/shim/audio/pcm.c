#include "shim/audio/pcm.h"

#include <string.h>

#include "base/units.h"

static const struct {
    uint8_t size;
    uint8_t bits;
} types[] = {
    [PCM_U8] = {1, 8},   [PCM_S16] = {2, 16}, [PCM_S24] = {3, 24}, [PCM_S24_IN_32] = {4, 24},
    [PCM_S32] = {4, 32}, [PCM_F32] = {4, 0},  [PCM_F64] = {8, 0},
};

bool pcm_is_valid(const struct pcm_format *format)
{
    return format->type != PCM_UNKNOWN && format->rate > 0 && format->channels > 0 &&
           format->channels <= PCM_CHANNELS_MAX;
}

size_t pcm_sample_size(const struct pcm_format *format)
{
    return types[format->type].size;
}

static uint8_t *locate(const struct pcm_format *format, void *const *planes, size_t frame,
                       unsigned channel)
{
    uint8_t *plane = planes[format->is_planar ? channel : 0];
    size_t index = format->is_planar ? frame : frame * format->channels + channel;
    return plane ? plane + index * pcm_sample_size(format) : NULL;
}

static float decode(enum pcm_type type, const uint8_t *bytes)
{
    if (type == PCM_F32) {
        float value;
        memcpy(&value, bytes, sizeof(value));
        return value;
    }
    if (type == PCM_F64) {
        double value;
        memcpy(&value, bytes, sizeof(value));
        return (float)value;
    }
    uint32_t word = 0;
    for (unsigned i = 0; i < types[type].bits / 8U; i++)
        word = word >> 8 | (uint32_t)bytes[i] << 24;
    return (float)(int32_t)(type == PCM_U8 ? word ^ 0x80000000 : word) * 0x1p-31F;
}

static void encode(enum pcm_type type, uint8_t *bytes, float value)
{
    if (type == PCM_F32) {
        memcpy(bytes, &value, sizeof(value));
        return;
    }
    if (type == PCM_F64) {
        memcpy(bytes, &(double){value}, sizeof(double));
        return;
    }
    int64_t full = INT64_C(1) << (types[type].bits - 1);
    double scaled = (double)value * (double)full;
    int64_t level = clamp64((int64_t)(scaled + (scaled < 0 ? -0.5 : 0.5)), -full, full - 1);
    uint64_t word = (uint64_t)(type == PCM_U8 ? level + full : level);
    for (unsigned i = 0; i < types[type].size; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

void pcm_read(const struct pcm_format *format, void *const *planes, size_t frame, float *out)
{
    for (unsigned channel = 0; channel < format->channels; channel++) {
        const uint8_t *bytes = locate(format, planes, frame, channel);
        out[channel] = bytes ? decode(format->type, bytes) : 0;
    }
}

void pcm_write(const struct pcm_format *format, void *const *planes, size_t frame, const float *in)
{
    for (unsigned channel = 0; channel < format->channels; channel++)
        encode(format->type, locate(format, planes, frame, channel), in[channel]);
}
