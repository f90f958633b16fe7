#include "shim/frame/film_player.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "ipc/film_file.h"
#include "ipc/page_probe.h"
#include "shim/audio/sound_watch.h"
#include "shim/host/callers.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/time/game_clock.h"
#include "shim/time/mode_probe.h"
#include "shim/time/simulation.h"

#define STEP_MAX_NS (3600 * NS_PER_S)
#define LOOK_NS (20 * NS_PER_MS)
/* The frame in which a threaded game's election ends differs from run to run. So the film begins
 * only after this many presents, and until then nothing but the game's own waits moves the clock.
 */
#define PRELUDE_PRESENTS (5 * ELECTION_FRAMES)

/* A director that has shown no sign of life in this many looks has died. */
#define SILENT_LOOKS_MAX 150

/* This flag locks the variables after it. */
static atomic_flag presenting = ATOMIC_FLAG_INIT;
static struct film *film;
static uint32_t film_serial;
static int64_t step_ns = STEP_INSTANT_NS;
static struct real_time last_present;
static struct picture picture;
static bool is_followed;  /* The film follows a window of this process. */
static bool is_for_other; /* Another thread has made the frame that is being presented. */
static int32_t likely_driver;
static int presents; /* It stops counting after the prelude. */
static struct sound_mark frame_start;
static bool waited_for_sound;

bool film_player_is_asked(void)
{
    return page_film_serial(session_page());
}

static void drop_film(void)
{
    if (film)
        film_file_unmap(film);
    film = NULL;
    is_followed = false;
    free(picture.rgba);
    picture = (struct picture){0};
}

static void withdraw_film(void)
{
    page_withdraw_film(session_page(), film_serial);
    drop_film();
}

static bool load_film(void)
{
    uint32_t serial = page_film_serial(session_page());
    if (film && serial == film_serial)
        return true;
    drop_film();
    char name[SHM_NAME_MAX];
    page_film_name(session_page(), name);
    film_serial = serial;
    film = film_file_map(name);
    if (film && !session_shares_time()) {
        film->trouble = TROUBLE_OWN_TIME;
        film->state = FILM_DONE;
    }
    if (!film || film->state == FILM_DONE)
        withdraw_film();
    return film;
}

/* A game that the probe started has the virtual clock already. A live game gets it here. */
static bool take_clock(void)
{
    bool in_debt;
    if (mode_probe_is_on())
        return true;
    if (!mode_probe_start(&in_debt))
        return false;
    film->in_debt = in_debt;
    return true;
}

static void shoot(struct frame *frame, struct game_time drawn)
{
    const struct take *take = film_take(film);
    struct shot *shot = take && take->pictures ? film_next_shot(film) : NULL;
    struct still *still = film_next_still(film, drawn);
    if (!shot && !still)
        return;
    this_thread.in_driver++;
    frame->api->prepare(frame);
    bool has_picture = frame->api->read_back(frame, &picture);
    this_thread.in_driver--;
    film->trouble = has_picture ? TROUBLE_NONE : TROUBLE_UNREADABLE;
    if (has_picture && shot)
        picture_to_thumb(&picture, &shot->thumb);
    else if (shot)
        memset(&shot->thumb, 0, sizeof(shot->thumb));
    if (has_picture && still)
        picture_to_still(&picture, still);
}

static bool is_in_prelude(void)
{
    return likely_driver && presents <= PRELUDE_PRESENTS;
}

/* Returns the thread that has made this present's frame, or 0 if the presenter has. */
static int32_t find_driver(void)
{
    if (presents == 0 && mode_probe_is_on())
        likely_driver = mode_probe_guess_driver();
    presents += presents <= PRELUDE_PRESENTS;
    if (simulation_is_apart())
        return simulation_thread();
    return is_in_prelude() ? likely_driver : 0;
}

static void note_start(struct game_time drawn)
{
    film->state = FILM_ROLLING;
    if (film->frames == 0)
        film->take_start_ns = drawn.ns;
}

static void count_frame(struct probe_clock_frame drawn)
{
    const struct take *take = film_take(film);
    int64_t real_ns = take ? clamp64(take->real_ns, 0, NS_PER_S) : 0;
    last_present = delay_roughly((struct real_time){last_present.ns + real_ns}, clock_now());
    drawn.wait_kinds |= waited_for_sound ? WAITED_FOR_SOUND : 0;
    step_ns = film_frame(film, drawn, last_present);
}

static bool present_own(struct frame *frame)
{
    if (!take_clock())
        return false;
    struct probe_clock_frame drawn = mode_probe_present();
    note_start(drawn.drawn);
    shoot(frame, drawn.drawn);
    count_frame(drawn);
    return true;
}

/* The driver takes the clock and counts the frame, both at its beat. */
static bool present_for(int32_t driver, struct frame *frame)
{
    if (!mode_probe_is_on()) {
        mode_probe_note_presenter();
        return false;
    }
    mode_probe_present_for(driver);
    struct game_time now = game_clock_now().game;
    note_start(now);
    if (!is_in_prelude())
        shoot(frame, now);
    return true;
}

bool film_player_before_present(struct frame *frame)
{
    if (atomic_flag_test_and_set(&presenting))
        return false;
    if (load_film() && !atomic_exchange(&film->busy, 1)) {
        if (film_follows(film, getpid(), frame->window)) {
            int32_t driver = find_driver();
            waited_for_sound = sound_watch_has_waited(frame_start);
            is_followed = true;
            is_for_other = driver;
            if (driver ? present_for(driver, frame) : present_own(frame))
                return true;
        }
        film->busy = 0;
    }
    atomic_flag_clear(&presenting);
    return false;
}

/* The probe started this process for one run. The process runs the probe's program again, so that
 * the next run gets the same pid. Any other process waits for the probe to end it, unless the probe
 * has died. */
static _Noreturn void end_run(void)
{
    char path[FILM_PATH_MAX];
    text_copy_printable(path, film->restart_path, sizeof(path));
    if (film->restarts == getpid())
        next.execve(path, (char *[]){FILM_RESTART_NAME, NULL}, (char *[]){NULL});
    while (kill(film->probe, 0) == 0)
        delay_for(LOOK_NS);
    next._exit(0);
    __builtin_unreachable();
}

static void end_film(void)
{
    if (film->probe > 0) {
        film->state = FILM_DONE;
        end_run();
    }
    film->busy = 0;
    if (!mode_probe_stop(film->in_debt))
        return;
    film->state = FILM_DONE;
    withdraw_film();
}

static void await_director(struct cue *cue)
{
    struct probe_clock *clock = page_probe_clock(session_page());
    cue->start_ns = clock->frame_ns;
    cue->now_ns = game_clock_now().game.ns;
    cue->step_ns = step_ns;
    cue_ask(cue);
    uint32_t pulse = cue->pulse;
    int silent_looks = 0;
    this_thread.keeps_real_time = true;
    while (!cue_await_answer(cue, LOOK_NS)) {
        /* No other thread is to take this one for blocked, and move the clock. */
        clock->moving_until_ns = clock_now().ns + NS_PER_S;
        silent_looks = pulse == cue->pulse ? silent_looks + 1 : 0;
        pulse = cue->pulse;
        if (silent_looks == SILENT_LOOKS_MAX)
            cue_dismiss(cue);
    }
    this_thread.keeps_real_time = false;
    step_ns = clamp64(cue->step_ns, 0, STEP_MAX_NS);
}

/* Returns the real time for which a director has held the game. */
static int64_t take_direction(void)
{
    struct cue *cue = page_cue(session_page());
    struct real_time start = clock_now();
    if (cue->is_directed)
        await_director(cue);
    if (atomic_exchange(&cue->was_dismissed, false))
        film->cut = FILM_TAKES;
    return clock_now().ns - start.ns;
}

static void step(void)
{
    enum verdict_on_loop verdict = mode_probe_step(step_ns);
    if (verdict != LOOP_UNDECIDED)
        film->loop_verdict = verdict;
    struct moment now = game_clock_now();
    film_advance(film, page_probe_clock(session_page()), now.game, now.real);
    mode_probe_begin_frame(film_lift_plan(film));
    if (film_take(film))
        film->busy = 0;
    else
        end_film();
}

void film_player_after_present(struct frame *frame)
{
    bool has_waiter = is_for_other;
    if (has_waiter) {
        film->busy = 0;
    } else {
        frame->waited_ns = take_direction();
        frame->submitted.ns += frame->waited_ns;
        step();
    }
    frame_start = sound_watch_mark();
    atomic_flag_clear(&presenting);
    if (has_waiter)
        mode_probe_presented();
}

/* A frame that had no present is no part of the film, but takes as long as the one before. */
static void end_frame_at_beat(enum lockstep_frame frame)
{
    struct probe_clock_frame drawn = mode_probe_end_frame();
    film->is_threaded = true;
    if (frame == FRAME_SHOWN)
        count_frame(drawn);
    take_direction();
    step();
}

void film_player_beat(void)
{
    bool drives = mode_probe_is_on() && mode_probe_is_driven_here();
    enum lockstep_frame frame = drives ? mode_probe_await_present() : FRAME_GOES_ON;
    if (!atomic_flag_test_and_set(&presenting)) {
        if (is_followed && film_serial == page_film_serial(session_page())) {
            if (!drives)
                take_clock();
            else if (frame != FRAME_GOES_ON && mode_probe_is_driven_here() && !is_in_prelude())
                end_frame_at_beat(frame);
        }
        atomic_flag_clear(&presenting);
    }
}
