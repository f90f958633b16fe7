#include "cli/replay/director.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/launch/child.h"
#include "cli/launch/preload.h"
#include "cli/settings/flags.h"
#include "cli/util/args.h"
#include "cli/util/proc.h"
#include "cli/util/say.h"
#include "cli/util/worker.h"
#include "ipc/entropy.h"
#include "ipc/page_probe.h"

#define LOOK_NS (20 * NS_PER_MS)
#define LEFT_LOOK_US 100000
#define PAUSE_LEASE_NS NS_PER_S
/* Quick frames make up for slow ones, by up to this much. */
#define CATCH_UP_MAX_NS (50 * NS_PER_MS)
#define GAMEPAD_LOOK_NS (2 * NS_PER_S)
#define QUIT_TIMEOUT_NS (3 * NS_PER_S)

static char **take_options(char **words, const char *usage)
{
    while (words && *words && **words == '-' && strcmp(*words, "--") != 0) {
        if (args_is_help(*words)) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        }
        words = flags_take(&words, "help", NULL) ? words : NULL;
    }
    return words;
}

char **director_read_words(struct director *director, const char *usage, char **words,
                           const char **path)
{
    words = take_options(words, usage);
    *path = words && *words && strcmp(*words, "--") != 0 ? *words++ : NULL;
    if (*path && *words && flags_is_rate(*words) && !flags_take(&words, "help", NULL))
        return NULL;
    words = take_options(words, usage);
    if (words)
        words = flags_take_assignments(words + (*words && strcmp(*words, "--") == 0));
    if (!words || !flags_collect(&director->launch.options))
        return NULL;
    if (!*path || !*words) {
        say("a file and a game are needed. %.*s; --help says more", (int)strcspn(usage, "\n"),
            usage);
        return NULL;
    }
    if (director->launch.options.disable) {
        say("recording and replaying cannot work while tickwarp is disabled");
        return NULL;
    }
    director->launch.game_profile = &director->game_profile;
    return game_profile_apply(&director->game_profile, words, &director->launch.options) ? words
                                                                                         : NULL;
}

bool director_prepare(struct director *director, char *const *game)
{
    struct launch *launch = &director->launch;
    if (!launch_prepare(launch, game))
        return false;
    if (!launch->page || !seat_open(&director->seat, launch->page, launch->page_name)) {
        launch_finish(launch);
        return false;
    }
    director->cue = page_cue(launch->page);
    followed_options_begin(&director->options, launch->page, &launch->options);
    return true;
}

static void mention_idle_options(const struct options *options)
{
    const char *idle[] = {options->even_dt ? "even-dt" : NULL, options->load_ns ? "load" : NULL,
                          options->hitch.length_ns ? "hitch" : NULL};
    for (size_t i = 0; i < COUNT_OF(idle); i++) {
        if (idle[i])
            say("%s has no effect while tickwarp sets each frame's dt", idle[i]);
    }
}

bool director_take_clock(struct director *director, struct script_start start, enum take_kind kind)
{
    struct film *film = director->film = film_file_create(director->film_name);
    if (!film)
        say("cannot make %zu MiB of room in /dev/shm: %m", (sizeof(struct film) >> 20) + 1);
    if (!film || !preload_add(ENTROPY_FILE) || !preload_add(SHIM_FILE)) {
        launch_finish(&director->launch);
        return false;
    }
    g_autofree char *seed_text = format("%u", start.seed);
    setenv(ENTROPY_VARIABLE, seed_text, 1);
    /* The game inherits this. Addresses seed hash tables and random numbers. */
    personality((unsigned long)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
    film->takes[film->take_count++] = (struct take){.kind = kind, .shoots = true};
    page_start_film(director->launch.page, director->film_name, start.date_s * NS_PER_S);
    director->cue->is_directed = true;
    director->start = start;
    seat_start_at(&director->seat, &director->start);
    mention_idle_options(&director->launch.options);
    return true;
}

/* A pid from the page may belong to another namespace, so it counts only if it uses that page. */
static pid_t presenter_of(const struct director *director)
{
    pid_t pid = page_presenter(director->launch.page);
    return pid > 0 && shm_is_used_by(director->launch.page_name, pid, false) ? pid : 0;
}

static bool has_other_users(const char *page_name)
{
    g_autofree pid_t *pids = proc_list();
    for (const pid_t *pid = pids; *pid; pid++) {
        if (*pid != getpid() && shm_is_used_by(page_name, *pid, false))
            return true;
    }
    return false;
}

/* A script may have left the game running, or still starting. A process uses no page during an
 * exec, so it takes two looks to know that none is left. */
static void await_left_game(const struct director *director)
{
    const struct launch *launch = &director->launch;
    for (int misses = 0; !page_presenter(launch->page) && misses < 2 && !child_was_asked_to_quit();
         usleep(LEFT_LOOK_US))
        misses = has_other_users(launch->page_name) ? 0 : misses + 1;
    while (presenter_of(director) && !child_was_asked_to_quit())
        usleep(LEFT_LOOK_US);
}

int director_run(struct director *director, char *const *game, void *(*direct)(void *unused),
                 int *status)
{
    struct worker worker = {0};
    int failure = launch_run(&director->launch, game, -1);
    if (!failure) {
        if (!worker_start(&worker, direct)) {
            say("cannot start a thread, so there is no recording and no replay");
            cue_dismiss(director->cue);
        }
        *status = child_wait();
        await_left_game(director);
        director->has_ended = true;
        worker_stop(&worker);
        launch_finish(&director->launch);
    }
    if (director->film)
        shm_remove(director->film_name);
    return failure;
}

bool director_game_goes_on(const struct director *director)
{
    return !director->has_ended && !child_was_asked_to_quit();
}

bool director_goes_on(const struct director *director)
{
    return director_game_goes_on(director) && (!director->film || director->cue->is_directed);
}

void director_take_seat(struct director *director)
{
    if (!seat_take(&director->seat))
        say(SEAT_NO_WINDOW);
}

static void look_for_gamepad(struct director *director)
{
    struct real_time now = clock_now();
    if (now.ns - director->looked_for_gamepad.ns < GAMEPAD_LOOK_NS)
        return;
    director->looked_for_gamepad = now;
    if (proc_has_open(page_presenter(director->launch.page), "/dev/input/")) {
        say("the game has opened a gamepad or another input device. Only the keyboard and the "
            "mouse are recorded and replayed");
        director->looked_for_gamepad.ns = NS_FOREVER;
    }
}

bool director_await_frame(struct director *director)
{
    if (!cue_await_question(director->cue, LOOK_NS))
        return false;
    followed_options_update(&director->options);
    if (director->frame == 0) {
        director_take_seat(director);
        director->origin_ns = cue_origin_ns(director->cue, &director->start.clock_ns);
        director->due = clock_now();
    }
    look_for_gamepad(director);
    return true;
}

bool director_checksum(const struct director *director, uint32_t *checksum)
{
    const struct film *film = director->film;
    if (!film->takes[0].pictures || film->shot_count == 0 || film->trouble)
        return false;
    *checksum = thumb_checksum(&film->shots[0].thumb);
    return true;
}

int64_t director_set_end(struct director *director, int64_t end_ns)
{
    director->cue->step_ns = director->origin_ns + end_ns - director->cue->start_ns;
    return cue_next_start_ns(director->cue) - director->origin_ns;
}

int64_t director_cap_ns(const struct director *director)
{
    struct ratio cap =
        options_cap(&director->options.now, page_circumstances(director->launch.page, clock_now()));
    return cap.num ? NS_PER_S * cap.den / cap.num : 0;
}

static void nap(struct director *director, int64_t span_ns)
{
    struct timespec span = timespec_from_ns(min64(span_ns, LOOK_NS));
    director->cue->pulse++;
    nanosleep(&span, NULL);
}

static void wait_out_pause(struct director *director)
{
    struct pause *pause = page_pause(director->launch.page);
    while (pause_is_holding(pause) && director_goes_on(director)) {
        director->due = clock_now();
        pause->confirmed_until_ns = director->due.ns + PAUSE_LEASE_NS;
        pause_end_if_expired(pause, director->due);
        if (seat_holds_any(&director->seat))
            seat_look(&director->seat);
        nap(director, LOOK_NS / 4);
    }
    pause->confirmed_until_ns = 0;
    pause->steps_taken += pause_take_step(pause);
}

void director_hold(struct director *director, int64_t real_ns)
{
    director->due.ns = max64(director->due.ns + real_ns, clock_now().ns - CATCH_UP_MAX_NS);
    for (int64_t left_ns;
         (left_ns = director->due.ns - clock_now().ns) > 0 && director_goes_on(director);)
        nap(director, left_ns);
    wait_out_pause(director);
}

void director_answer(struct director *director, bool takes_picture)
{
    director->film->takes[0].pictures = takes_picture;
    director->film->shot_count = 0;
    director->frame++;
    cue_answer(director->cue);
}

static void signal_game(const struct director *director, int number)
{
    pid_t presenter = presenter_of(director);
    if (child_signal(number) != presenter && presenter)
        kill(presenter, number);
}

void director_end_game(struct director *director)
{
    signal_game(director, SIGTERM);
    cue_dismiss(director->cue);
    int64_t give_up_ns = clock_now().ns + QUIT_TIMEOUT_NS;
    while (!director->has_ended && clock_now().ns < give_up_ns)
        nap(director, LOOK_NS);
    if (!director->has_ended)
        signal_game(director, SIGKILL);
}
