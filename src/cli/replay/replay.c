/* tickwarp replay: plays a script into a game. */
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/input/playhead.h"
#include "cli/launch/summary.h"
#include "cli/replay/director.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"

#define USAGE                                                                                      \
    "Usage: tickwarp replay FILE [OPTIONS] [--] GAME [ARGS]\n"                                     \
    "\n"                                                                                           \
    "Play the keyboard and mouse input in FILE into a game. FILE comes from tickwarp record, or\n" \
    "is typed, with one event on each line:\n"                                                     \
    "\n"                                                                                           \
    "  0.5 key Right down     2.0 button 1 down     2.2 point 320 200\n"                           \
    "  1.5 key Right up       2.1 move 12 -3        4.0 end\n"                                     \
    "\n"                                                                                           \
    "The options are those of tickwarp --help. A recording gives the game the dts that it had,\n"  \
    "so --speed, --fps and --uncap change only how fast it is shown. --dt plays it at another\n"   \
    "rate. The exit status is the game's, or 1 if the replay went astray, or 2 for a bad line.\n"

#define POLL_US 1000
/* Frames that are this much longer than `dt` on average were held by the game's limiter. */
#define HELD_SHARE 1.05

static struct {
    struct director director;
    struct input_script script;
    struct playhead playhead;
    int64_t dt_ns;   /* as it was at the launch, or 0 */
    int64_t time_ns; /* when the current frame began */
    size_t pictures; /* how many of the script's have been passed */
    size_t compared;
    size_t differed;
    int64_t astray_ns; /* when the first picture differed */
    bool has_ended_game;
} replay;

static bool is_faithful(void)
{
    return input_script_is_recording(&replay.script) && !replay.dt_ns;
}

static const struct script_picture *next_picture(void)
{
    const GArray *pictures = replay.script.pictures;
    return is_faithful() && replay.pictures < pictures->len
               ? &g_array_index(pictures, struct script_picture, replay.pictures)
               : NULL;
}

static void check_picture(const struct director *director)
{
    const struct script_picture *recorded = next_picture();
    uint32_t checksum;
    if (!recorded || recorded->time_ns > replay.time_ns)
        return;
    replay.pictures++;
    if (!director_checksum(director, &checksum))
        return;
    bool differs = checksum != recorded->checksum;
    replay.compared++;
    replay.differed += differs;
    if (differs && replay.differed == 1)
        replay.astray_ns = recorded->time_ns;
}

/* A cap takes the place of the recorded pace, even if it is 0. */
static int64_t shown_ns(const struct director *director, int64_t dt_ns)
{
    const struct options *options = &director->options.now;
    bool is_capped = options->given.has[OPTION_FPS] || rate_is_set(options->fps);
    int64_t cap_ns = director_cap_ns(director);
    if (is_capped || options->uncap != UNCAP_OFF)
        return (int64_t)((double)cap_ns / (options->cap_follows_speed ? 1 : options->speed));
    return max64((int64_t)((double)dt_ns / options->speed), cap_ns);
}

/* Returns false when there is nothing left to direct. */
static bool end_frame(struct director *director)
{
    if (director->frame == 0 && !input_script_is_recording(&replay.script))
        seat_enter(&director->seat);
    check_picture(director);
    int64_t end_ns = replay.dt_ns ? replay.time_ns + replay.dt_ns
                                  : input_script_frame_ns(&replay.script, director->frame + 1);
    bool has_input = playhead_next_ns(&replay.playhead) < replay.script.end_ns;
    if (end_ns == NS_FOREVER || (end_ns >= replay.script.end_ns && !has_input)) {
        replay.time_ns = end_ns == NS_FOREVER ? replay.time_ns + PLAYHEAD_SLACK_NS : end_ns;
        return false;
    }
    int64_t start_ns = director_set_end(director, end_ns);
    director_hold(director, shown_ns(director, start_ns - replay.time_ns));
    /* Even if the game has overrun a recorded frame, the next one gets that frame's input. */
    replay.time_ns = replay.dt_ns ? start_ns : end_ns;
    playhead_play(&replay.playhead, &director->seat, replay.time_ns, NULL);
    director_answer(director, next_picture() && next_picture()->time_ns <= replay.time_ns);
    return true;
}

static int64_t game_ns(const struct director *director)
{
    return timeline_read(page_timeline(director->launch.page), clock_now).game.ns;
}

/* Plays what is left of the script on the game's usual clock. */
static void play_by_clock(struct director *director)
{
    int64_t origin_ns = game_ns(director) - replay.time_ns;
    while (director_game_goes_on(director) && replay.time_ns < replay.script.end_ns) {
        playhead_play(&replay.playhead, &director->seat, replay.time_ns, NULL);
        bool has_more = playhead_next_ns(&replay.playhead) != NS_FOREVER;
        if (!has_more && replay.script.end_ns == NS_FOREVER)
            return;
        usleep(POLL_US);
        replay.time_ns = game_ns(director) - origin_ns;
    }
}

static void *direct(void *unused)
{
    struct director *director = &replay.director;
    if (director->film) {
        while (director_goes_on(director) &&
               (!director_await_frame(director) || end_frame(director))) {
        }
        if (replay.time_ns < replay.script.end_ns)
            cue_dismiss(director->cue);
    } else {
        while (director_goes_on(director) && !page_presenter(director->launch.page))
            usleep(POLL_US);
        int64_t origin_ns = game_ns(director);
        if (director_goes_on(director)) {
            director_take_seat(director);
            seat_enter(&director->seat);
        }
        replay.time_ns = game_ns(director) - origin_ns;
    }
    play_by_clock(director);
    seat_release(&director->seat);
    replay.has_ended_game = replay.time_ns >= replay.script.end_ns && !director->has_ended;
    if (replay.has_ended_game)
        director_end_game(director);
    cue_dismiss(director->cue);
    return NULL;
}

static void mention_held_rate(const struct director *director)
{
    double dt_ns = (double)replay.time_ns / (double)(director->frame + 1);
    if (replay.dt_ns && dt_ns > HELD_SHARE * (double)replay.dt_ns)
        say("the game's own limiter held its dt at about %.1f ms. Turn that limiter off in the "
            "game's settings",
            dt_ns / 1e6);
}

/* Returns whether the replay went astray. */
static bool say_outcome(const struct director *director)
{
    size_t frames = replay.script.frames->len;
    bool was_cut = is_faithful() && next_picture() && replay.time_ns < replay.script.end_ns;
    bool is_quiet = director->launch.options.quiet;
    if (replay.differed)
        say("the replay went astray from %.1f s on: %zu of its %zu checked pictures differ from "
            "the "
            "recording's. The game's saves, settings or window size may have changed, or it got "
            "other input too, or it does not repeat itself",
            (double)replay.astray_ns / 1e9, replay.differed, replay.compared);
    else if (was_cut)
        say("the replay ended at %.1f s, after %zu of the recording's %zu frames",
            (double)replay.time_ns / 1e9, director->frame, frames);
    else if (!is_faithful() && playhead_next_ns(&replay.playhead) < replay.script.end_ns &&
             !is_quiet)
        say("the game ended at %.1f s, before the script's last input",
            (double)replay.time_ns / 1e9);
    else if (replay.compared && !is_quiet)
        say("the replay matched the recording in all %zu checked pictures", replay.compared);
    else if (is_faithful() && !is_quiet)
        say("no picture could be compared, so it is not known whether the replay kept to the "
            "recording");
    mention_held_rate(director);
    return replay.differed || was_cut;
}

int replay_main(char **words)
{
    struct director *director = &replay.director;
    const struct input_script *script = &replay.script;
    const char *path;
    char **game = director_read_words(director, USAGE, words, &path);
    if (!game || !input_script_load(&replay.script, path))
        return EXIT_USAGE;
    replay.dt_ns = director->launch.options.dt_ns;
    replay.playhead = (struct playhead){.script = script, .splits_taps = replay.dt_ns};
    if (!director_prepare(director, game))
        return EXIT_FAILURE;
    if (replay.dt_ns || is_faithful()) {
        if (!director_take_clock(director, script->start, replay.dt_ns ? TAKE_SKIP : TAKE_HEED))
            return EXIT_FAILURE;
        if (director->launch.options.max_dt_ns)
            say("max-dt has no effect while tickwarp sets each frame's dt");
    }
    int status = 0;
    int failure = director_run(director, game, direct, &status);
    if (failure)
        return failure;
    status = replay.has_ended_game ? 0 : status;
    summary_say(&director->launch, status);
    if (say_outcome(director) && status == 0)
        return EXIT_FAILURE;
    exit_like(status);
}
