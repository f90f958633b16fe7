#include "cli/report/notes.h"

#include <math.h>

#include "cli/util/memory.h"

__attribute__((format(printf, 2, 3))) static void add(struct run_summary *summary, const char *note,
                                                      ...)
{
    va_list arguments;
    va_start(arguments, note);
    g_ptr_array_add(summary->notes, format_list(note, arguments));
    va_end(arguments);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static const char *was(size_t count)
{
    return count == 1 ? "was" : "were";
}

static void explain_sampling(struct run_summary *summary, const struct log_run *run)
{
    const char *effect =
        "So 'frames' counts samples, the average, lows and percentiles are "
        "estimates, a spike between two samples is missed, and jitter and stutters "
        "cannot be known.";
    if (run->has_only_rates)
        effect =
            "So 'frames' counts samples. Each is a mean rate, which hides spikes and makes the "
            "lows and percentiles look better than they were. Jitter and stutters cannot be known.";
    else if (run->frames.has_mean_fps && run->tool != TOOL_AFTERBURNER)
        effect = "So 'frames' counts samples, and jitter and stutters cannot be known. The average "
                 "is that of its frame rates, and the lows and percentiles are estimates from its "
                 "frame times.";
    else if (run->frames.has_mean_fps)
        effect =
            "So 'frames' counts samples, and jitter and stutters cannot be known. Afterburner's "
            "Frametime is usually the longest of its interval, which makes the lows and "
            "percentiles look worse than they were; the average is that of its Framerate.";
    add(summary, "This log has a sample every %.4g ms%s, not every frame. %s%s",
        summary->interval_ms, run->has_useless_clock ? " (assumed: it does not say)" : "", effect,
        run->tool == TOOL_MANGOHUD ? " log_interval=0 makes MangoHud record every frame." : "");
}

const char *notes_why_no_animation_error(const struct figures *figures)
{
    if (figures->animation == ANIMATION_COPIED)
        return "game_dt only repeats the frame time. The game reads no clock, or the log is old.";
    if (figures->animation == ANIMATION_BENT)
        return "the game's clock did not keep to real time, as under --dt or --uncap=warp.";
    return NULL;
}

void notes_about_run(struct run_summary *summary, const struct log_run *run)
{
    const struct figures *figures = &summary->figures;
    double missing_s =
        summary->to_s - summary->from_s - figures->seconds - fmax(figures->paused_s, 0);
    if (summary->is_sampled)
        explain_sampling(summary, run);
    else if (run->has_only_rates)
        add(summary, "This log has rates but no frame times, so each row is taken as one frame, "
                     "of 1000 ms over its rate.");
    if (fabs(figures->mean_sample_fps / figures->fps_avg - 1) > 0.05 && summary->is_sampled)
        add(summary,
            "Its frame rate varies widely, and slow stretches have more samples than their "
            "share of the frames. The true average is probably nearer %.1f FPS.",
            figures->mean_sample_fps);
    if (run->has_useless_clock && !summary->is_sampled)
        add(summary, "The elapsed column is of no use, so there is no telling whether the "
                     "log has every frame. It is taken to.");
    if (run->coverage == COVERAGE_GAPS && missing_s > 0.01)
        add(summary, "%.4g s of this log's time have no rows, and are left out of its figures.",
            missing_s);
    if (run->coverage == COVERAGE_OVERLAPPING)
        add(summary, "The frame times add up to more than the log's time, as when several "
                     "windows draw. The rates are those of one window.");
    if (run->contradicted.count > 0)
        add(summary,
            "%zu row%s %s left out, for a frame time far longer than the log's own timestamps "
            "allow. The first is line %ld.",
            run->contradicted.count, plural(run->contradicted.count), was(run->contradicted.count),
            run->contradicted.first_line);
    if (run->has_conflicting_fps)
        add(summary, "The fps and frametime columns disagree, as when a spreadsheet has taken "
                     "decimal points for thousands. The figures come from frametime.");
    if (figures->paused_s > 0)
        add(summary, "The game was paused for %.4g s, which is left out of the figures.",
            figures->paused_s);
    if (run->has_more_settings)
        add(summary, "Only the log's first %d changes of cap and speed are shown.", SETTINGS_MAX);
}

void notes_about_file(struct run_summary *summary, const struct log *log, size_t outside_range,
                      size_t all_paused)
{
    if (log->unreadable.count)
        add(summary, "%zu unreadable row%s of this file %s left out. The first is line %ld: %s.",
            log->unreadable.count, plural(log->unreadable.count), was(log->unreadable.count),
            log->unreadable.first_line, log->unreadable_why);
    if (log->idle.count)
        add(summary,
            "%zu row%s of this file had no frame to time, and %s left out. The "
            "first is line %ld.",
            log->idle.count, plural(log->idle.count), was(log->idle.count), log->idle.first_line);
    if (log->title_lines)
        add(summary, "The %zu line%s above the first number %s taken for a title.",
            log->title_lines, plural(log->title_lines), was(log->title_lines));
    if (log->cut_line)
        add(summary, "The last row, line %ld, is cut short and was left out.", log->cut_line);
    if (outside_range)
        add(summary, "%zu of this file's runs had no frame between --from and --to.",
            outside_range);
    if (all_paused)
        add(summary, "%zu of this file's runs had only paused frames.", all_paused);
}
