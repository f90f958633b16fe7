/* The three forms of a probe's result. */
#ifndef TICKWARP_CLI_PROBE_OUTPUTS_H
#define TICKWARP_CLI_PROBE_OUTPUTS_H

#include <stdio.h>

#include "cli/probe/result.h"

void output_text(const struct result *result, FILE *out);
void output_json(const struct result *result, FILE *out);
void output_html(const struct result *result, FILE *out);

#endif
