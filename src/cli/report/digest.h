/* What the outputs need of each run, in little memory however long its log was. */
#ifndef TICKWARP_CLI_REPORT_DIGEST_H
#define TICKWARP_CLI_REPORT_DIGEST_H

#include "analysis/frames/shape.h"
#include "cli/logs/log.h"
#include "cli/report/request.h"

/* For all the runs on a page together. */
#define POINTS_MAX 60000
#define DIGEST_NOTES 12

struct digest {
    const char *file;
    char *name; /* the file, and which of its runs */
    char identity[IDENTITY_COUNT][RUN_NAME_MAX];
    double pid;
    enum tool tool;
    bool is_sampled;
    double interval_ms; /* between samples; NAN if it has every frame */
    size_t idle;
    size_t unreadable; /* rows of the whole file */
    char *notes[DIGEST_NOTES];
    int note_count;

    struct figures figures;
    double from_s;
    double to_s;
    struct point *points;
    size_t point_count;
    struct histogram histogram;
    struct change *changes; /* the first is the start */
    size_t change_count;
};

struct digests {
    struct digest **list;
    size_t count;
};

/* Both add the runs of one file, whose name must stay. They return NULL, or why that gives none, as
 * a new string. */
char *digests_add_file(struct digests *digests, const char *file, const struct request *request);
char *digests_add_stream(struct digests *digests, FILE *in, const char *file,
                         const struct request *request);
void digests_free(struct digests *digests);

/* "A" to "Z", then "AA": what a run is called beside others. */
#define LETTERS_MAX 8
const char *digest_letters(size_t index, char out[LETTERS_MAX]);

/* Bins for the first `count` runs together. */
struct binning digests_binning(const struct digests *digests, size_t count, int most);

#endif
