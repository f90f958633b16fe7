/* What a reader must know to trust a run's figures, in the same words for every output. */
#ifndef TICKWARP_CLI_REPORT_NOTES_H
#define TICKWARP_CLI_REPORT_NOTES_H

#include "cli/report/digest.h"

void notes_about_run(struct digest *digest, const struct log_run *run);

/* For the file's first run. `left_out` of its others had no frame between --from and --to. */
void notes_about_file(struct digest *digest, const struct log *log, size_t left_out);

#endif
