/* Uncompressed sound as programs lay it out in memory. Samples are little-endian. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PCM_CHANNELS_MAX 32

enum pcm_type {
    PCM_UNKNOWN,
    PCM_U8,
    PCM_S16,
    PCM_S24,
    PCM_S24_IN_32,
    PCM_S32,
    PCM_F32,
    PCM_F64,
};

struct pcm_format {
    enum pcm_type type;
    unsigned channels;
    unsigned rate;
    bool is_planar; /* Each channel has a plane of its own. Otherwise there is one plane. */
};

bool pcm_is_valid(const struct pcm_format *format);
size_t pcm_sample_size(const struct pcm_format *format);

static inline unsigned pcm_planes(const struct pcm_format *format)
{
    return format->is_planar ? format->channels : 1;
}

/* Returns the bytes that one frame takes in each plane. */
static inline size_t pcm_stride(const struct pcm_format *format)
{
    return pcm_sample_size(format) * (format->is_planar ? 1 : format->channels);
}

/* These convert one frame to and from a float for each channel, at which full scale is 1. A plane
 * that is NULL reads as silence. */
void pcm_read(const struct pcm_format *format, void *const *planes, size_t frame, float *out);
void pcm_write(const struct pcm_format *format, void *const *planes, size_t frame, const float *in);
