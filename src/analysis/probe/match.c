/* Picture a table of the distances between every picture of one run and every picture of the other.
 * Each candidate speed is a line through that table, and the line with the least distance along it
 * gives the speed. Pairing each picture with its nearest match would fail on scenes that repeat. */
#include "analysis/probe/match.h"

#include <math.h>
#include <stdlib.h>

/* A line is judged at this many points, which keeps a search through thousands of lines quick. */
#define SAMPLES 32
#define SPEEDS_MAX 2048
/* The search reaches this factor beyond both the right speed and the frame-locked one. */
#define SPEED_MARGIN 2.5
#define OFFSETS_MAX 12
/* A line's cost is measured as a share of a typical line's. Below CLEAR_COST the search stops, and
 * above WEAK_COST the line tells nothing. */
#define CLEAR_COST 0.35
#define WEAK_COST 0.8
/* Motion changes a picture much less over one frame than over four. Noise does not. */
#define SMOOTH_SHARE 0.75
/* Costs that differ by this share of the gap between the best line and a typical one are a tie. */
#define TIE_SHARE 0.02
/* A game that adapts is judged by this last part of its run. The line there must cost less than
 * SETTLED_COST of the whole run's line. */
#define SETTLED_PART 0.4
#define SETTLED_COST 0.3
/* Two runs are alike if they differ by less than this share of what unrelated pictures do. */
#define ALIKE_SHARE 0.05
/* A speed follows frames or time if it is this near to doing so. Any other is poorly matched if the
 * runs differ along its line by POOR_SHARE of what unrelated pictures do. */
#define PLAIN_SPEED 0.08
#define POOR_SHARE 0.2
/* A speed that changes by this factor within a run is not one speed. */
#define BENT_FACTOR 1.1
/* Rates that are closer than this cannot tell following frames from following time. */
#define DISTINCT_RATIO 1.4

/* A picture has drifted if it is off by DRIFT_SHARE of what unrelated pictures differ by. So that a
 * passing difference does not count, DRIFT_LASTS of the remaining pictures must be off, and for
 * DRIFT_MIN_S in all. */
#define DRIFT_SHARE 0.03
#define DRIFT_LASTS 0.4
#define DRIFT_MIN_S 0.2

/* A cell that changes by less than half a grey level is only rounding, and a share of fewer than
 * CELLS_MIN cells is only chance. */
#define CELL_MOVES (0.5 * THUMB_LEVEL)
#define CELLS_MIN 4
/* Motion beneath noise tells the speed if it covers more than a clock on the screen would. */
#define CELLS_BENEATH_NOISE (THUMB_CELLS / 100)
/* A line fits exactly if it costs less than this share of what unrelated pictures differ by. */
#define EXACT_SHARE 0.03

struct pair {
    struct footage reference;
    struct footage run;
    double reference_step_s;
    double run_step_s;
    double floor; /* the part of each distance that comes from cells which move in neither run */
    float *distances; /* a cache that holds each distance plus one, or 0 until it is needed */
};

/* At time t the run shows what the reference does at speed * t + offset_s. */
struct line {
    double speed;
    double offset_s;
    double from_s; /* The line is judged between these two times of the reference. */
    double to_s;
    double cost;
};

/* A sample pairs one picture of the run that has the longer steps with the three pictures of the
 * other run that are nearest to the line. */
struct sample {
    size_t run[3];
    size_t reference[3];
};

static double end_s(struct footage footage)
{
    return footage_seconds(footage, footage.count - 1);
}

static double distance(const struct pair *pair, size_t run, size_t reference)
{
    float *known = &pair->distances[run * pair->reference.count + reference];
    if (*known == 0) {
        double whole = shot_distance(&pair->run.shots[run], &pair->reference.shots[reference]);
        *known = (float)(1 + fmax(whole - pair->floor, 0));
    }
    return *known - 1;
}

static double still_distance(struct footage a, struct footage b)
{
    struct thumb low[2];
    struct thumb high[2];
    footage_range(a, &low[0], &high[0]);
    footage_range(b, &low[1], &high[1]);
    double sum = 0;
    for (int i = 0; i < THUMB_CELLS; i++) {
        if (low[0].cells[i] == high[0].cells[i] && low[1].cells[i] == high[1].cells[i])
            sum += abs(low[0].cells[i] - low[1].cells[i]);
    }
    return sum / THUMB_CELLS / THUMB_LEVEL;
}

static void set_neighbours(size_t out[3], struct footage footage, size_t middle, size_t reach)
{
    out[0] = middle >= reach ? middle - reach : middle;
    out[1] = middle;
    out[2] = middle + reach < footage.count ? middle + reach : middle;
}

static struct sample sample_line(const struct pair *pair, const struct line *line, int index)
{
    double to_s = fmin(line->to_s, line->speed * end_s(pair->run) + line->offset_s);
    double reference_s = line->from_s + (to_s - line->from_s) * (index + 0.5) / SAMPLES;
    bool run_is_coarse = line->speed * pair->run_step_s > pair->reference_step_s;
    size_t run = footage_at(pair->run, (reference_s - line->offset_s) / line->speed);
    size_t reference = footage_at(pair->reference, reference_s);
    if (run_is_coarse)
        reference = footage_at(pair->reference,
                               line->speed * footage_seconds(pair->run, run) + line->offset_s);
    else
        run = footage_at(pair->run, (footage_seconds(pair->reference, reference) - line->offset_s) /
                                        line->speed);
    struct sample sample;
    set_neighbours(sample.run, pair->run, run, !run_is_coarse);
    set_neighbours(sample.reference, pair->reference, reference, run_is_coarse);
    return sample;
}

static double line_cost(const struct pair *pair, const struct line *line)
{
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        struct sample sample = sample_line(pair, line, i);
        double costs[3];
        for (int k = 0; k < 3; k++)
            costs[k] = distance(pair, sample.run[k], sample.reference[k]);
        /* A little weight on the middle picture breaks ties in favour of the exact line. */
        sum += 0.9 * fmin(costs[1], fmin(costs[0], costs[2])) + 0.1 * costs[1];
    }
    return sum / SAMPLES;
}

/* Tries a few offsets for one speed, because a game may show a step one frame late, and because the
 * two runs part in the middle of a frame. */
static struct line best_offset(const struct pair *pair, double speed, double span_s)
{
    double run_s = speed * pair->run_step_s;
    double reach_s = 1.5 * (run_s + pair->reference_step_s);
    int offsets = (int)fmin(ceil(reach_s / fmin(run_s, pair->reference_step_s)), OFFSETS_MAX / 2.0);
    struct line best = {.cost = INFINITY};
    for (int i = -offsets; i <= offsets; i++) {
        struct line line = {speed, reach_s * i / offsets, 0, span_s, 0};
        line.cost = line_cost(pair, &line);
        if (line.cost < best.cost)
            best = line;
    }
    return best;
}

static double rate_ratio(const struct pair *pair)
{
    return pair->reference_step_s / pair->run_step_s;
}

static bool rates_are_distinct(const struct pair *pair)
{
    return fabs(log(rate_ratio(pair))) > log(DISTINCT_RATIO);
}

/* Whether most of the picture's change is drawn anew for each frame, as sparks and static are. */
static bool is_noisy(struct footage footage)
{
    double near = 0;
    double far = 0;
    for (size_t i = 4; i < footage.count; i++) {
        near += footage_step(footage, i);
        far += shot_distance(&footage.shots[i - 4], &footage.shots[i]);
    }
    return near > SMOOTH_SHARE * far;
}

/* Returns the best line. Its cost is a share of a typical line's, or infinite if the line tells
 * nothing. */
static struct line best_line(const struct pair *pair, double span_s)
{
    double ratio = rate_ratio(pair);
    double lowest = log(fmin(ratio, 1) / SPEED_MARGIN);
    double range = log(fmax(ratio, 1) * SPEED_MARGIN) - lowest;
    double frames = span_s / fmin(pair->reference_step_s, pair->run_step_s);
    size_t count = (size_t)fmin(range / fmin(1.5 / frames, 0.005), SPEEDS_MAX);
    double costs[SPEEDS_MAX];
    struct line by_time = best_offset(pair, 1, span_s);
    struct line by_frames = best_offset(pair, ratio, span_s);
    struct line plain = by_frames.cost < by_time.cost ? by_frames : by_time;
    struct line best = plain;
    for (size_t i = 0; i < count; i++) {
        struct line line =
            best_offset(pair, exp(lowest + range * (double)i / (double)count), span_s);
        costs[i] = line.cost;
        if (line.cost < best.cost)
            best = line;
    }
    double typical = quantile(costs, count, 0.5);
    /* Noise that is drawn anew for each frame matches frame for frame in any game. If the line by
     * time also fits well, the motion beneath the noise follows time. */
    if (rates_are_distinct(pair) && by_frames.cost < by_time.cost &&
        by_frames.cost > EXACT_SHARE * typical && typical - by_time.cost > 0.4 * by_frames.cost &&
        is_noisy(pair->reference)) {
        by_time.cost = 0;
        return by_time;
    }
    /* Among so many lines, one will always fit slightly better by chance, so the two plain
     * explanations win a near tie. */
    if (plain.cost <= best.cost + TIE_SHARE * (typical - best.cost))
        best = plain;
    bool both_fit = rates_are_distinct(pair) &&
                    fmax(by_time.cost, by_frames.cost) <= best.cost + 0.1 * (typical - best.cost);
    best.cost = typical > 0 && !both_fit ? best.cost / typical : INFINITY;
    return best;
}

/* A game that smooths its step, or adapts to the frame rate, needs a moment to settle at a new
 * rate. This looks for a line near speed 1 in the last part of the run alone, at any offset, and
 * returns its speed if it fits far better than `whole` does. */
static double settled_speed(const struct pair *pair, struct line whole)
{
    double run_s = end_s(pair->run);
    double late_s = (1 - SETTLED_PART) * run_s;
    struct line best = {.cost = INFINITY};
    int offsets = (int)(SETTLED_PART * run_s / fmin(pair->reference_step_s, pair->run_step_s));
    for (int percent = 90; percent <= 110; percent += 2) {
        for (int i = -offsets; i <= offsets / 2; i++) {
            double speed = percent / 100.0;
            double from_s = late_s + SETTLED_PART * run_s * i / fmax(offsets, 1);
            struct line line = {speed, from_s - speed * late_s, from_s, end_s(pair->reference), 0};
            line.cost = from_s < line.to_s ? line_cost(pair, &line) : INFINITY;
            if (line.cost < best.cost)
                best = line;
        }
    }
    whole.to_s = end_s(pair->reference);
    whole.from_s = fmin(whole.speed * late_s, (1 - SETTLED_PART) * whole.to_s);
    return best.cost < SETTLED_COST * line_cost(pair, &whole) ? best.speed : whole.speed;
}

/* Returns how far apart unrelated pictures of the scene are. */
static double scene_scale(struct footage footage)
{
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t a = i * footage.count / SAMPLES;
        size_t b = (a + (i * 13 % SAMPLES + 1) * footage.count / (SAMPLES + 1)) % footage.count;
        sum += shot_distance(&footage.shots[a], &footage.shots[b]);
    }
    return sum / SAMPLES;
}

/* Returns how far a picture lies outside the range of all that the other run shows at about the
 * same time. */
static double excess(const struct pair *pair, struct footage coarse, size_t shot,
                     struct footage fine)
{
    double at_s = footage_seconds(coarse, shot);
    double reach_s = 1.25 * (pair->run_step_s + pair->reference_step_s);
    struct thumb low;
    struct thumb high;
    footage_range(
        footage_part(fine, footage_at(fine, at_s - reach_s), footage_at(fine, at_s + reach_s) + 1),
        &low, &high);
    double sum = 0;
    for (int i = 0; i < THUMB_CELLS; i++) {
        int64_t cell = coarse.shots[shot].thumb.cells[i];
        sum += (double)max64(max64(low.cells[i] - cell, cell - high.cells[i]), 0);
    }
    return sum / THUMB_CELLS / THUMB_LEVEL - pair->floor;
}

/* Returns the time from which the runs' pictures mostly differ, or NAN. They need not always
 * differ, since things that swing meet again now and then. */
static double drift_start(const struct pair *pair)
{
    bool run_is_coarse = pair->run_step_s > pair->reference_step_s;
    struct footage coarse = run_is_coarse ? pair->run : pair->reference;
    struct footage fine = run_is_coarse ? pair->reference : pair->run;
    double limit = DRIFT_SHARE * scene_scale(pair->reference);
    size_t last = footage_at(coarse, end_s(fine) - pair->run_step_s - pair->reference_step_s);
    double start_s = NAN;
    double drifted = 0;
    for (size_t back = 0; back <= last; back++) {
        bool is_off = excess(pair, coarse, last - back, fine) > limit;
        drifted += is_off;
        if (is_off && drifted >= DRIFT_LASTS * (double)(back + 1) &&
            drifted >= DRIFT_MIN_S * footage_fps(coarse))
            start_s = footage_seconds(coarse, last - back);
    }
    return start_s;
}

/* For each cell, this holds the mean error along a line, and how much the reference moves there. */
struct cell_fit {
    float error[THUMB_CELLS];
    float motion[THUMB_CELLS];
};

static void fit_cells(const struct pair *pair, double speed, struct cell_fit *fit)
{
    struct line line = best_offset(pair, speed, end_s(pair->reference));
    const struct shot *previous = NULL;
    *fit = (struct cell_fit){0};
    for (int i = 0; i < SAMPLES; i++) {
        struct sample sample = sample_line(pair, &line, i);
        const struct shot *shown = &pair->reference.shots[sample.reference[1]];
        for (int cell = 0; cell < THUMB_CELLS; cell++) {
            int64_t error = INT16_MAX;
            for (int k = 0; k < 3; k++)
                error =
                    min64(error, abs(pair->run.shots[sample.run[k]].thumb.cells[cell] -
                                     pair->reference.shots[sample.reference[k]].thumb.cells[cell]));
            fit->error[cell] += (float)error / SAMPLES;
            if (previous)
                fit->motion[cell] +=
                    (float)abs(shown->thumb.cells[cell] - previous->thumb.cells[cell]) / SAMPLES;
        }
        previous = shown;
    }
}

/* Noise that is drawn anew for each frame follows frames too, but it is not motion. */
static bool moves_smoothly(struct footage footage, int cell)
{
    double near = 0;
    double far = 0;
    for (size_t i = 4; i < footage.count; i++) {
        near += abs(footage.shots[i].thumb.cells[cell] - footage.shots[i - 1].thumb.cells[cell]);
        far += abs(footage.shots[i].thumb.cells[cell] - footage.shots[i - 4].thumb.cells[cell]);
    }
    return near < SMOOTH_SHARE * far;
}

/* How many cells clearly move by frames, and how many by time. */
struct cell_votes {
    int locked;
    int timed;
};

static struct cell_votes count_votes(const struct pair *pair)
{
    struct cell_fit by_time;
    struct cell_fit by_frames;
    fit_cells(pair, 1, &by_time);
    fit_cells(pair, rate_ratio(pair), &by_frames);
    struct cell_votes votes = {0};
    for (int i = 0; i < THUMB_CELLS; i++) {
        bool is_locked = by_time.error[i] > CELL_MOVES && by_frames.motion[i] > CELL_MOVES &&
                         by_frames.error[i] < 0.05 * by_time.error[i];
        bool is_timed = by_frames.error[i] > CELL_MOVES && by_time.motion[i] > CELL_MOVES &&
                        by_time.error[i] < 0.25 * by_frames.error[i];
        votes.locked += is_locked && moves_smoothly(pair->reference, i);
        votes.timed += is_timed;
    }
    return votes;
}

/* Strong noise pulls the best line towards the frame-locked speed, or to any by chance, whatever
 * the scene beneath it does. The cells that it leaves alone then decide. */
static void discount_noise(const struct pair *pair, struct cell_votes votes, struct match *match)
{
    double ratio = rate_ratio(pair);
    double power = log(match->speed) / log(ratio);
    bool is_plausible = power < 0.5 && (power >= 0 || !match->is_poor);
    bool is_borne_out = votes.locked >= CELLS_MIN && votes.locked >= votes.timed;
    if (is_plausible || is_borne_out || !is_noisy(pair->reference))
        return;
    if (votes.timed >= CELLS_BENEATH_NOISE) {
        match->speed = 1;
        match->is_poor = false;
    } else {
        match->is_poor |= best_offset(pair, ratio, end_s(pair->reference)).cost >
                          EXACT_SHARE * scene_scale(pair->reference);
    }
}

/* Of all the lines that are searched, some line is always the best. One that follows neither frames
 * nor time must also fit from end to end, as it does when a game clamps its step. */
static bool is_poor(const struct pair *pair, double speed)
{
    if (!(fmin(fabs(log(speed)), fabs(log(speed / rate_ratio(pair)))) > PLAIN_SPEED))
        return false;
    double span_s = fmin(end_s(pair->reference), speed * end_s(pair->run));
    struct footage covered =
        footage_part(pair->reference, 0, footage_at(pair->reference, span_s) + 1);
    if (best_offset(pair, speed, span_s).cost > POOR_SHARE * scene_scale(covered))
        return true;
    /* If another speed fits the first half better, the speed changed along the way. */
    return fmin(best_offset(pair, speed * BENT_FACTOR, span_s / 2).cost,
                best_offset(pair, speed / BENT_FACTOR, span_s / 2).cost) <
           best_offset(pair, speed, span_s / 2).cost;
}

static bool has_frozen(const struct pair *pair)
{
    struct footage run = footage_part(pair->run, 2, pair->run.count);
    size_t covered = footage_at(pair->reference, end_s(run) * fmin(rate_ratio(pair), 1));
    return covered > MATCH_SHOTS_MIN && scene_scale(run) == 0 &&
           scene_scale(footage_part(pair->reference, covered / 2, covered)) > 0;
}

struct match match_run(struct footage reference, struct footage run)
{
    struct match match = {NAN, NAN, NAN, false};
    if (reference.count < MATCH_SHOTS_MIN || run.count < MATCH_SHOTS_MIN)
        return match;
    struct pair pair = {reference,
                        run,
                        1 / footage_fps(reference),
                        1 / footage_fps(run),
                        still_distance(reference, run),
                        calloc(run.count * reference.count, sizeof(float))};
    if (!pair.distances || !(pair.run_step_s > 0 && pair.reference_step_s > 0)) {
        free(pair.distances);
        return match;
    }
    if (has_frozen(&pair)) {
        free(pair.distances);
        /* The step is so short that the game rounds it to nothing. */
        return (struct match){0, NAN, NAN, false};
    }
    /* Runs that drift apart are still alike at first, so a poor fit is tried again on the first
     * half, and on the first quarter. */
    struct line best = {.cost = INFINITY};
    for (int part = 1; part <= 4 && best.cost > CLEAR_COST; part *= 2) {
        struct line line = best_line(&pair, end_s(reference) / part);
        if (line.cost < best.cost * (part > 1 ? 0.7 : 1))
            best = line;
    }
    match.speed = best.cost <= WEAK_COST ? best.speed : NAN;
    if (fabs(match.speed - 1) > 0.02)
        match.speed = settled_speed(&pair, best);
    match.is_poor = is_poor(&pair, match.speed);
    match.drift_s = drift_start(&pair);
    if (rates_are_distinct(&pair)) {
        struct cell_votes votes = count_votes(&pair);
        if (votes.locked + votes.timed >= CELLS_MIN)
            match.locked_share = (double)votes.locked / (votes.locked + votes.timed);
        discount_noise(&pair, votes, &match);
    }
    free(pair.distances);
    return match;
}

enum likeness match_control(struct footage reference, struct footage control)
{
    size_t count = reference.count < control.count ? reference.count : control.count;
    double sum = 0;
    if (count < MATCH_SHOTS_MIN)
        return RUNS_DIFFER;
    for (size_t i = 0; i < count; i++)
        sum += shot_distance(&reference.shots[i], &control.shots[i]);
    if (sum == 0)
        return RUNS_IDENTICAL;
    return sum / (double)count < ALIKE_SHARE * scene_scale(reference) ? RUNS_ALIKE : RUNS_DIFFER;
}

double match_tick_rate(struct footage run)
{
    double steps[FILM_SHOTS];
    double gaps[FILM_SHOTS];
    if (run.count < MATCH_SHOTS_MIN || run.count > FILM_SHOTS)
        return NAN;
    for (size_t i = 0; i < run.count; i++)
        steps[i] = footage_step(run, i);
    /* Only steps that are large for their neighbours count as ticks, because something small may
     * move with every frame over a world that does not. */
    size_t count = 0;
    for (size_t i = 1, last = 0; i + 1 < run.count; i++) {
        double around = fmax(fmax(steps[i - 1], steps[i + 1]), steps[last] / 2);
        if (steps[i] <= 0.1 * around)
            continue;
        if (last)
            gaps[count++] = (double)(i - last);
        last = i;
    }
    if (count < MATCH_SHOTS_MIN)
        return NAN;
    double usual = quantile(gaps, count, 0.5);
    double frames = 0;
    double ticks = 0;
    for (size_t i = 0; i < count; i++) {
        frames += fabs(gaps[i] - usual) <= 1 ? gaps[i] : 0;
        ticks += fabs(gaps[i] - usual) <= 1;
    }
    return ticks >= 0.8 * (double)count && frames > 1.25 * ticks ? footage_fps(run) * ticks / frames
                                                                 : NAN;
}
