/* The ways to show a report. Each needs at least one run. */
#ifndef TICKWARP_CLI_REPORT_VIEWS_H
#define TICKWARP_CLI_REPORT_VIEWS_H

#include "cli/report/digest.h"

void view_text(const struct digests *digests, FILE *out);
void view_json(const struct digests *digests, FILE *out);
/* Takes the digests, as html_write hands them on. */
void view_html(const void *digests, FILE *out);

#endif
