/* Reads the probe's command line. */
#pragma once

#include <sys/types.h>

#include "analysis/probe/verdict.h"
#include "cli/input/input_script.h"

struct probe_request {
    char **game; /* NULL if live */
    double rates[RATES_MAX];
    int rate_count;
    double skip_s;
    double seconds; /* 0 if the probe is to choose */
    double timeout_s;
    const char *html;
    enum verdict expected;                 /* VERDICT_COUNT if any will do */
    enum physics_outcome expected_physics; /* PHYSICS_UNKNOWN if any will do */
    const char *input_path;                /* NULL if there is no script */
    struct input_script input;
    pid_t pid;
    bool json;
    bool live;
    bool save;
    bool quiet;
};

/* Returns false, having said why, if the words are bad. */
bool probe_request_read(struct probe_request *request, char **words);
