#include "cli/report/digest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "cli/report/notes.h"
#include "cli/util/say.h"

static char *name_of(const struct log *log, const struct log_run *run, const char *file)
{
    const char(*identity)[RUN_NAME_MAX] = run->identity;
    if (run->tool == TOOL_PRESENTMON)
        return format("%s: %s%s%s%s%s", file, identity[IDENTITY_PROGRAM],
                      *identity[IDENTITY_PID] ? ", pid " : "", identity[IDENTITY_PID],
                      *identity[IDENTITY_SWAP_CHAIN] ? ", swap chain " : "",
                      identity[IDENTITY_SWAP_CHAIN]);
    return log->run_count > 1 ? format("%s: from line %ld", file, run->first_line)
                              : format("%s", file);
}

static void keep_changes(struct digest *digest, const struct log_run *run,
                         const struct excerpt *excerpt)
{
    digest->changes = allocate(NULL, run->change_count, sizeof(*digest->changes));
    for (size_t i = 0; i < run->change_count; i++) {
        struct change change = run->changes[i];
        if (change.frame >= excerpt->first + excerpt->frames.count)
            break;
        if (change.frame <= excerpt->first) {
            change.at_s = excerpt->start_s;
            digest->change_count = 0;
        }
        digest->changes[digest->change_count++] = change;
    }
    /* The list ended before the excerpt, so it cannot say what was in force there. */
    if (run->has_more_changes && run->changes[run->change_count - 1].frame < excerpt->first)
        digest->change_count = 0;
}

static void keep_shape(struct digest *digest, const struct excerpt *excerpt)
{
    const struct frames *frames = &excerpt->frames;
    size_t room = frames->count < POINTS_MAX ? frames->count + 1 : POINTS_MAX;
    digest->points = allocate(NULL, room, sizeof(*digest->points));
    digest->point_count = shape_thin(excerpt, digest->points, room);
    shape_count(frames, &digest->histogram);
    double span_ms = 0;
    for (size_t i = 0; i < frames->count; i++)
        span_ms += frames_step_ms(frames, i);
    digest->from_s = excerpt->start_s;
    digest->to_s = excerpt->start_s + span_ms / 1e3;
    digest->interval_ms = digest->is_sampled ? span_ms / (double)frames->count : NAN;
}

static struct digest *digest_of(const struct log *log, const struct log_run *run,
                                const struct excerpt *excerpt, const char *file)
{
    struct digest *digest = allocate(NULL, 1, sizeof(*digest));
    *digest = (struct digest){.file = file,
                              .name = name_of(log, run, file),
                              .pid = run->pid,
                              .tool = run->tool,
                              .is_sampled = run->coverage == COVERAGE_SAMPLED,
                              .idle = log->idle,
                              .unreadable = log->unreadable};
    memcpy(digest->identity, run->identity, sizeof(digest->identity));
    keep_changes(digest, run, excerpt);
    keep_shape(digest, excerpt);
    figures_work_out(&digest->figures, excerpt, digest->is_sampled);
    notes_about_run(digest, run);
    return digest;
}

static bool is_wanted(const struct log_run *run, const char *program)
{
    const char *name = run->identity[IDENTITY_PROGRAM];
    size_t length = program ? strlen(program) : 0;
    return !program || run->tool != TOOL_PRESENTMON ||
           (strncasecmp(name, program, length) == 0 &&
            (!name[length] || text_is(name + length, ".exe")));
}

static char *add_runs(struct digests *digests, const struct log *log, const char *file,
                      const struct request *request)
{
    size_t first = digests->count;
    size_t left_out = 0;
    double longest_s = 0;
    for (const struct log_run *run = log->runs; run < log->runs + log->run_count; run++) {
        if (!is_wanted(run, request->program))
            continue;
        struct excerpt excerpt = frames_trim(&run->frames, request->from_s, request->to_s);
        if (excerpt.frames.count == 0) {
            longest_s = fmax(longest_s, frames_trim(&run->frames, INFINITY, INFINITY).start_s);
            left_out++;
            continue;
        }
        digests->list = allocate(digests->list, digests->count + 1, sizeof(struct digest *));
        digests->list[digests->count++] = digest_of(log, run, &excerpt, file);
    }
    if (digests->count == first && left_out)
        return format("%s: no frame ends between --from and --to; it lasts %.6g s", file,
                      longest_s);
    if (digests->count == first)
        return format("%s: it has no program '%s'; its first is '%s'", file, request->program,
                      log->runs[0].identity[IDENTITY_PROGRAM]);
    notes_about_file(digests->list[first], log, left_out);
    return NULL;
}

char *digests_add_stream(struct digests *digests, FILE *in, const char *file,
                         const struct request *request)
{
    struct log log;
    char *why = log_read(&log, in, file, request->unit_ms);
    if (!why)
        why = add_runs(digests, &log, file, request);
    log_free(&log);
    return why;
}

char *digests_add_file(struct digests *digests, const char *file, const struct request *request)
{
    struct stat status;
    if (strcmp(file, "-") == 0)
        return digests_add_stream(digests, stdin, file, request);
    if (stat(file, &status) == 0 && S_ISDIR(status.st_mode))
        return format("%s is a directory; name the logs in it, as DIRECTORY/*.csv", file);
    FILE *in = fopen(file, "re");
    if (!in)
        return format("cannot read %s: %m", file);
    char *why = digests_add_stream(digests, in, file, request);
    fclose(in);
    return why;
}

void digests_free(struct digests *digests)
{
    while (digests->count > 0) {
        struct digest *digest = digests->list[--digests->count];
        while (digest->note_count > 0)
            free(digest->notes[--digest->note_count]);
        free(digest->name);
        free(digest->points);
        free(digest->changes);
        free(digest);
    }
    free(digests->list);
    digests->list = NULL;
}

const char *digest_letters(size_t index, char out[LETTERS_MAX])
{
    char *at = out + LETTERS_MAX - 1;
    *at = '\0';
    for (index++; index > 0 && at > out; index = (index - 1) / 26)
        *--at = (char)('A' + (index - 1) % 26);
    return at;
}

struct binning digests_binning(const struct digests *digests, size_t count, int most)
{
    double min_ms = INFINITY;
    double max_ms = 0;
    for (size_t i = 0; i < count; i++) {
        min_ms = fmin(min_ms, digests->list[i]->figures.min_ms);
        max_ms = fmax(max_ms, digests->list[i]->figures.max_ms);
    }
    return shape_binning(min_ms, max_ms, most);
}
