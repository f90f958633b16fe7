/* The three forms of a probe's result. */
#pragma once

#include <stdio.h>

#include "cli/probe/result.h"

void output_text(const struct result *result, FILE *out);
void output_json(const struct result *result, FILE *out);
void output_html(const struct result *result, FILE *out);
