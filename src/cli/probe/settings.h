/* The probe's command line. */
#ifndef TICKWARP_CLI_PROBE_SETTINGS_H
#define TICKWARP_CLI_PROBE_SETTINGS_H

#include <sys/types.h>

#include "analysis/probe/verdict.h"

struct settings {
    char **game; /* NULL if live */
    double rates[RATES_MAX];
    int rate_count;
    double skip_s;
    double seconds; /* 0: the probe chooses */
    double timeout_s;
    const char *html;
    enum verdict expected;
    pid_t pid;
    bool expects;
    bool json;
    bool live;
    bool save;
    bool quiet;
};

/* Returns false, having said why, if the words are bad. */
bool settings_read(struct settings *settings, char **words);

#endif
