/* The ways to show a report. Each needs at least one run. */
#pragma once

#include "cli/report/summaries.h"

void view_text(const struct summaries *summaries, FILE *out);
void view_json(const struct summaries *summaries, FILE *out);
/* Takes a pointer to the summaries, in the form that html_write needs. */
void view_html(const void *summaries, FILE *out);
