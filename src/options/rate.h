/* A cap as the user writes it: a number, or so much of the monitor's refresh rate. */
#pragma once

#include "base/text.h"

#define FPS_MIN 0.01
#define FPS_MAX 100000.0
#define MICROHERTZ 1000000
#define RATE_TEXT_MAX 32

/* num/den frames a second, or none if that is 0. With a divisor, it is the refresh rate over the
 * divisor, less num/den. The layout is the same in 32 and 64 bits. */
struct rate_spec {
    int64_t num;
    int64_t den;
    int64_t divisor;
};

#define RATE_OFF                                                                                   \
    {                                                                                              \
        0, 1, 0                                                                                    \
    }

/* Takes "60", "60000/1001", "off", "refresh", "refresh/2" and "refresh-3". */
bool rate_parse(struct rate_spec *out, const char *text);

/* Copies the next entry of a list such as "30,60 off", and moves past it. Returns false at its end.
 * An entry that is too long comes out empty. */
bool rate_list_next(const char **list, char out[RATE_TEXT_MAX]);

bool rate_is_valid(struct rate_spec rate);

static inline bool rate_is_set(struct rate_spec rate)
{
    return rate.num || rate.divisor;
}

/* The cap: zero if there is none, or if the refresh rate is needed and is unknown (0) or
 * too low. */
struct ratio rate_resolve(struct rate_spec rate, uint32_t refresh_uhz);
