/* The report's command line. */
#pragma once

#include <stdbool.h>

enum threshold {
    MIN_FPS,
    MIN_LOW,
    MIN_LOW_01,
    MAX_FRAMETIME,
    MAX_JITTER,
    MAX_STUTTERS,
    THRESHOLD_COUNT,
};

struct request {
    char **files;
    const char *html;
    const char *program;
    double window; /* 0 if it was not given */
    double from_s;
    double to_s;                        /* INFINITY for the end */
    double unit_ms;                     /* 0 if it was not given */
    double thresholds[THRESHOLD_COUNT]; /* NAN where there is none */
    bool json;
};

/* If the arguments are bad, prints why and returns false. */
bool request_read(struct request *request, char **words);
