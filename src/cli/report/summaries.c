#include "cli/report/summaries.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/logs/reader.h"
#include "cli/report/notes.h"
#include "cli/util/memory.h"

static char *name_of(const struct log *log, const struct log_run *run, const char *file)
{
    const char(*source)[SOURCE_TEXT_MAX] = run->source;
    if (run->tool == TOOL_PRESENTMON || *source[SOURCE_PROGRAM])
        return format("%s: %s%s%s%s%s", file, source[SOURCE_PROGRAM],
                      *source[SOURCE_PID] ? ", pid " : "", source[SOURCE_PID],
                      *source[SOURCE_SWAP_CHAIN] ? ", swap chain " : "", source[SOURCE_SWAP_CHAIN]);
    if (run->window && log->run_count > 1)
        return format("%s: window %.0f", file, run->window);
    return log->run_count > 1 ? format("%s: from line %ld", file, run->first_line)
                              : format("%s", file);
}

static char *label_of(size_t index)
{
    GString *label = g_string_new("");
    for (index++; index > 0; index = (index - 1) / 26)
        g_string_prepend_c(label, (char)('A' + (index - 1) % 26));
    return g_string_free(label, false);
}

/* A run is compared with one of the first file, and of the same program if there is one. `place` is
 * the run's own among those of its file. */
static const struct run_summary *find_reference(const struct summaries *summaries,
                                                const struct run_summary *summary, size_t place)
{
    struct run_summary **list = summaries->list;
    const struct run_summary *best = NULL;
    int most = -1;
    for (size_t i = 0; summary->file != list[0]->file && list[i]->file == list[0]->file; i++) {
        int alike = 0;
        while (alike < SOURCE_PARTS && strcmp(summary->source[alike], list[i]->source[alike]) == 0)
            alike++;
        /* Window numbers mean nothing from one log to the next, so the busiest go together. */
        alike += summary->window && place == i;
        if (alike > most) {
            most = alike;
            best = list[i];
        }
    }
    return best;
}

/* Keeps the settings that were in force during `part`, a range of the run's frames. */
static void keep_settings(struct run_summary *summary, const struct log_run *run,
                          const struct frames *part)
{
    size_t first = (size_t)(part->list - run->frames.list);
    /* If the run's list filled up before the part began, the part's settings are unknown. */
    if (run->has_more_settings && run->settings[run->setting_count - 1].first_frame < first)
        return;
    summary->settings = allocate(NULL, run->setting_count, sizeof(*summary->settings));
    for (size_t i = 0; i < run->setting_count; i++) {
        struct run_setting setting = run->settings[i];
        if (setting.first_frame >= first + part->count)
            break;
        if (setting.first_frame <= first) {
            setting.from_s = part->start_s;
            summary->setting_count = 0;
        }
        summary->settings[summary->setting_count++] = setting;
    }
}

/* A window's first row is far shorter than a frame, and would make a slow window read high. It
 * stays if there is no other frame to take figures from. */
static struct frames without_partial_frame(const struct log_run *run, const struct frames *part)
{
    struct frames rest = *part;
    rest.list++;
    rest.count--;
    rest.start_s += frames_step_ms(part, 0) / 1e3;
    bool is_partial = run->has_partial_first_frame && part->list == run->frames.list &&
                      !frame_is_paused(part->list);
    return is_partial && frames_count_unpaused(&rest) > 0 ? rest : *part;
}

static void keep_errors(struct run_summary *summary, const struct frames *frames)
{
    size_t count = (size_t)summary->figures.animation_frames;
    if (count == 0)
        return;
    size_t room = MIN(count + 1, ERRORS_MAX);
    summary->errors = allocate(NULL, room, sizeof(*summary->errors));
    summary->error_count = plot_thin_errors(frames, count, summary->errors, room);
    summary->error_gaps = allocate(NULL, PAUSES_MAX, sizeof(*summary->error_gaps));
    summary->error_gap_count = plot_find_error_gaps(frames, summary->error_gaps, PAUSES_MAX);
}

static struct run_summary *summarise(const struct log *log, const struct log_run *run,
                                     const struct frames *part, const char *file)
{
    struct run_summary *summary = allocate(NULL, 1, sizeof(*summary));
    bool is_sampled = run->coverage == COVERAGE_SAMPLED;
    double span_ms = frames_span_ms(part);
    *summary = (struct run_summary){
        .file = file,
        .name = name_of(log, run, file),
        .notes = g_ptr_array_new_with_free_func(free),
        .window = run->window,
        .tool = run->tool,
        .is_sampled = is_sampled,
        .interval_ms = is_sampled ? span_ms / (double)part->count : NAN,
        .idle_rows = log->idle.count,
        .unreadable_rows = log->unreadable.count + run->contradicted.count,
        .from_s = part->start_s,
        .to_s = part->start_s + span_ms / 1e3,
    };
    memcpy(summary->source, run->source, sizeof(summary->source));
    keep_settings(summary, run, part);

    struct frames timed = without_partial_frame(run, part);
    size_t room = MIN(timed.count + 1, POINTS_MAX);
    summary->points = allocate(NULL, room, sizeof(*summary->points));
    summary->point_count = plot_thin_frames(&timed, summary->points, room);
    summary->pauses = allocate(NULL, PAUSES_MAX, sizeof(*summary->pauses));
    summary->pause_count = plot_find_pauses(&timed, summary->pauses, PAUSES_MAX);
    histogram_count(&summary->histogram, &timed);
    g_autofree double *scratch = allocate(NULL, timed.count, sizeof(*scratch));
    figures_compute(&summary->figures, &timed, is_sampled, scratch);
    keep_errors(summary, &timed);
    summary->timed_frames = summary->figures.frames;
    if (timed.count < part->count) {
        summary->figures.frames++;
        summary->figures.seconds += part->list[0].ms / 1e3;
    }
    notes_about_run(summary, run);
    return summary;
}

static bool is_of_program(const struct log_run *run, const char *program)
{
    const char *name = run->source[SOURCE_PROGRAM];
    if (!program || (run->tool != TOOL_PRESENTMON && !*name))
        return true;
    size_t length = strlen(program);
    return strncasecmp(name, program, length) == 0 &&
           (!name[length] || text_is(name + length, ".exe"));
}

static char *add_runs(struct summaries *summaries, const struct log *log, const char *file,
                      const struct request *request)
{
    size_t first = summaries->count;
    size_t outside_range = 0;
    size_t all_paused = 0;
    double longest_s = 0;
    for (const struct log_run *run = log->runs; run < log->runs + log->run_count; run++) {
        bool is_other_window = request->window && run->window && run->window != request->window;
        if (is_other_window || !is_of_program(run, request->program))
            continue;
        struct frames part = frames_between(&run->frames, request->from_s, request->to_s);
        if (part.count == 0) {
            longest_s = fmax(longest_s, run->frames.start_s + frames_span_ms(&run->frames) / 1e3);
            outside_range++;
        } else if (frames_count_unpaused(&part) == 0) {
            all_paused++;
        } else {
            struct run_summary *summary = summarise(log, run, &part, file);
            size_t index = summaries->count++;
            summaries->list = allocate(summaries->list, index + 1, sizeof(struct run_summary *));
            summaries->list[index] = summary;
            summary->label = label_of(index);
            summary->reference = find_reference(summaries, summary, index - first);
        }
    }
    if (summaries->count > first) {
        notes_about_file(summaries->list[first], log, outside_range, all_paused);
        return NULL;
    }
    if (all_paused)
        return format("%s: the game was paused in every frame, so there are no figures", file);
    if (outside_range)
        return format("%s: no frame ends between --from and --to; it lasts %.6g s", file,
                      longest_s);
    if (log->runs[0].window)
        return format("%s: it has no window %g; its busiest is %g", file, request->window,
                      log->runs[0].window);
    return format("%s: it has no program '%s'; its first is '%s'", file, request->program,
                  log->runs[0].source[SOURCE_PROGRAM]);
}

char *summaries_add_stream(struct summaries *summaries, FILE *in, const char *file,
                           const struct request *request)
{
    struct log log;
    char *why = log_read(&log, in, file, request->unit_ms);
    if (!why)
        why = add_runs(summaries, &log, file, request);
    summaries->was_summary_file = log.is_summary;
    log_free(&log);
    return why;
}

void summaries_free(struct summaries *summaries)
{
    while (summaries->count > 0) {
        struct run_summary *summary = summaries->list[--summaries->count];
        g_ptr_array_unref(summary->notes);
        free(summary->label);
        free(summary->name);
        free(summary->points);
        free(summary->pauses);
        free(summary->errors);
        free(summary->error_gaps);
        free(summary->settings);
        free(summary);
    }
    free(summaries->list);
    summaries->list = NULL;
}

struct histogram_bars summaries_histogram_bars(const struct summaries *summaries, size_t count,
                                               int most)
{
    double min_ms = INFINITY;
    double max_ms = 0;
    for (size_t i = 0; i < count; i++) {
        min_ms = fmin(min_ms, summaries->list[i]->figures.min_ms);
        max_ms = fmax(max_ms, summaries->list[i]->figures.max_ms);
    }
    return histogram_choose_bars(min_ms, max_ms, most);
}
