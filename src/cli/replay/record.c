/* tickwarp record: plays a game at its own pace, and writes its frames and input into a script. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <xcb/xinput.h>

#include "base/clock.h"
#include "cli/input/playhead.h"
#include "cli/launch/summary.h"
#include "cli/replay/director.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"

#define USAGE                                                                                      \
    "Usage: tickwarp record FILE [OPTIONS] [--] GAME [ARGS]\n"                                     \
    "\n"                                                                                           \
    "Play a game, and write its keyboard and mouse input and each frame's dt into a new FILE.\n"   \
    "tickwarp replay plays that again, and tickwarp probe --input tries it at other rates.\n"      \
    "The options are those of tickwarp --help, such as --fps 60 or --speed 0.5.\n"

#define WRITE_EVERY_NS (100 * NS_PER_MS)
/* A picture takes some milliseconds to read back, so only a few frames get a checksum. */
#define PICTURE_EVERY_NS (500 * NS_PER_MS)
/* Waits take no real time on the probe's clock. Only a limiter's are made up for, so that a game
 * which has waited through a long load does not then freeze. */
#define WAIT_MAX_NS (260 * NS_PER_MS)

static struct {
    struct director director;
    const char *path;
    int file;
    bool has_failed;
    GString *text; /* what has not been written yet */
    struct real_time written;
    int64_t frame_ns;   /* when the current frame began */
    int64_t event_ns;   /* the time for its next event */
    int64_t picture_ns; /* when the last frame with a checksum began */
    size_t events;
} recording;

static void write_text(void)
{
    GString *text = recording.text;
    off_t size = lseek(recording.file, 0, SEEK_CUR);
    errno = ENOSPC;
    if (!recording.has_failed &&
        write(recording.file, text->str, text->len) != (ssize_t)text->len) {
        say("cannot write %s: %m. The recording ends here, and the game plays on", recording.path);
        recording.has_failed = true;
        if (ftruncate(recording.file, size) != 0)
            say("its last line may be cut short");
    }
    g_string_truncate(text, 0);
    recording.written = clock_now();
}

/* Each event gets a time of its own, so that sorting the lines cannot change their order. */
static void add_event(struct script_event event)
{
    event.time_ns = recording.event_ns;
    recording.event_ns =
        min64(recording.event_ns + NS_PER_US, recording.frame_ns + PLAYHEAD_SLACK_NS - NS_PER_US);
    input_script_put_event(recording.text, event);
}

static void add_heard_input(void)
{
    struct seat *seat = &recording.director.seat;
    bool has_looked = false;
    for (struct heard_input heard; cue_take(recording.director.cue, &heard); has_looked = true) {
        struct script_event event = {0, heard.kind, heard.a, heard.b};
        if (!has_looked)
            seat_look(seat);
        if (heard.kind == INPUT_KEY)
            event.a = (int32_t)keyboard_keysym(&seat->keyboard, heard.a);
        if (heard.kind == INPUT_POINT) {
            event.a -= seat->desktop.window.x;
            event.b -= seat->desktop.window.y;
        }
        /* A game hears the mouse move even while another window is in use. */
        if (heard.kind == INPUT_MOVE ? !seat->has_focus : heard.kind != INPUT_POINT && !event.a)
            continue;
        add_event(event);
        recording.events++;
    }
}

/* Returns when the next frame begins, which is a whole number of microseconds after the first. */
static int64_t choose_end(struct director *director, int64_t real_ns)
{
    const struct options *options = &director->options.now;
    int64_t dt_ns = options->dt_ns ? options->dt_ns : (int64_t)((double)real_ns * options->speed);
    if (options->max_dt_ns)
        dt_ns = min64(dt_ns, options->max_dt_ns);
    int64_t end_ns =
        director_set_end(director, recording.frame_ns + max64(dt_ns, DIRECTOR_STEP_MIN_NS));
    return director_set_end(director, (end_ns + NS_PER_US - 1) / NS_PER_US * NS_PER_US);
}

static void begin_file(const struct director *director)
{
    input_script_put_head(recording.text, director->start);
    input_script_put_frame(recording.text, 0);
    add_event(seat_pointer(&director->seat));
}

static void end_frame(struct director *director)
{
    struct script_picture picture = {.time_ns = recording.frame_ns};
    if (director_checksum(director, &picture.checksum))
        input_script_put_picture(recording.text, picture);

    int64_t real_ns = max64(clock_now().ns - director->due.ns, director_cap_ns(director));
    int64_t end_ns = choose_end(director, real_ns);
    double shown_ns =
        (double)min64(end_ns - recording.frame_ns, WAIT_MAX_NS) / director->options.now.speed;
    recording.frame_ns = recording.event_ns = end_ns;
    input_script_put_frame(recording.text, end_ns);
    /* A pause or a low speed may hold the game for long. */
    if (shown_ns > WRITE_EVERY_NS || pause_is_on(page_pause(director->launch.page)))
        write_text();
    director_hold(director, max64(real_ns, (int64_t)shown_ns));

    bool takes_picture = end_ns - recording.picture_ns >= PICTURE_EVERY_NS;
    recording.picture_ns = takes_picture ? end_ns : recording.picture_ns;
    director_answer(director, takes_picture);
}

static void *direct(void *unused)
{
    struct director *director = &recording.director;
    while (director_goes_on(director) && !recording.has_failed) {
        bool has_ended = director_await_frame(director);
        if (has_ended && director->frame == 0)
            begin_file(director);
        if (has_ended || director->frame > 0)
            add_heard_input();
        if (has_ended)
            end_frame(director);
        if (clock_now().ns - recording.written.ns > WRITE_EVERY_NS)
            write_text();
    }
    add_heard_input();
    cue_dismiss(director->cue);
    input_script_put_end(recording.text, recording.frame_ns + PLAYHEAD_SLACK_NS);
    write_text();
    return NULL;
}

static bool create_file(void)
{
    recording.file = open(recording.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (recording.file < 0 && errno == EEXIST)
        say("%s exists already, and is left as it is. Choose another name", recording.path);
    else if (recording.file < 0)
        say("cannot create %s: %m", recording.path);
    return recording.file >= 0;
}

static int run(char **game, int *status)
{
    struct director *director = &recording.director;
    struct script_start start = {.seed = g_random_int(), .date_s = time(NULL)};
    if (!director_prepare(director, game) || !director_take_clock(director, start, TAKE_HEED))
        return EXIT_FAILURE;
    if (director->launch.options.uncap != UNCAP_OFF)
        say("uncap lifts only vsync in a recording. The game's own limiter stays");
    director->cue->input_opcode =
        xcb_get_extension_data(director->seat.desktop.x, &xcb_input_id)->major_opcode;
    recording.text = g_string_new(NULL);
    return director_run(director, game, direct, status);
}

static void say_outcome(void)
{
    const struct director *director = &recording.director;
    if (director->cue->has_lost_input)
        say("some input came too quickly to be recorded, so a replay may go astray");
    if (director->launch.options.quiet)
        return;
    say("recorded %.1f s, with %zu frames and %zu input events, in %s",
        (double)recording.frame_ns / 1e9, director->frame, recording.events, recording.path);
    if (recording.events == 0)
        say("if you did play, the game reads its input in a way that tickwarp cannot hear: from a "
            "gamepad, through Wayland, or through xcb without Xlib");
}

int record_main(char **words)
{
    struct director *director = &recording.director;
    char **game = director_read_words(director, USAGE, words, &recording.path);
    if (!game || !create_file())
        return EXIT_USAGE;
    int status = 0;
    int failure = run(game, &status);
    if (director->frame == 0)
        unlink(recording.path);
    if (failure)
        return failure;
    summary_say(&director->launch, status);
    if (director->frame == 0)
        say("nothing was recorded");
    else if (!recording.has_failed)
        say_outcome();
    if (status == 0 && (director->frame == 0 || recording.has_failed))
        return EXIT_FAILURE;
    exit_like(status);
}
