#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/control/games.h"
#include "cli/probe/interleaved.h"
#include "cli/probe/methods.h"
#include "cli/probe/progress.h"
#include "cli/probe/script.h"
#include "cli/util/interrupt.h"
#include "cli/util/proc.h"
#include "cli/util/say.h"
#include "ipc/film_file.h"
#include "ipc/page_probe.h"
#include "ipc/page_steering.h"

#define USUAL_SECONDS 5
/* No frame is quicker than this, so that the player can follow what happens. */
#define FRAME_NS (NS_PER_S / 144)
/* limit_find uses the last half of these frames, which covers a limiter's pattern twice. */
#define LIMIT_FRAMES 26
/* A late frame lasts this many of the limiter's periods. */
#define LATE_FACTOR 1.25
/* While there is doubt, new films start for this many times the seconds that were asked for. A slow
 * game, or one that needs time to adapt, may draw a film out to the second number. */
#define DOUBT_SECONDS_FACTOR 6
#define FILM_SECONDS_FACTOR 12
/* A live game is already drawing, so the probe waits less long for a frame than --timeout says. */
#define SILENCE_MAX_S 5.0
#define END_TIMEOUT_NS NS_PER_S
#define POLL_US 2000

struct live {
    const struct probe_request *request;
    struct result *result;
    struct game game;
    struct film *film;
    char film_name[SHM_NAME_MAX];
};

/* Ends the film and gives the game its own clock back. The game does that itself at its next frame,
 * so the probe steps in only if no frame comes. */
static void end_film(const struct live *live)
{
    struct page *page = live->game.page;
    int64_t give_up_ns = clock_now().ns + END_TIMEOUT_NS;
    live->film->cut = FILM_TAKES;
    while (page_film_serial(page) && clock_now().ns < give_up_ns)
        usleep(POLL_US);
    if (!page_withdraw_film(page, page_film_serial(page)))
        return;
    for (give_up_ns += END_TIMEOUT_NS; clock_now().ns < give_up_ns; usleep(POLL_US)) {
        int64_t ticket = timeline_lock(page_timeline(page), clock_now);
        if (ticket) {
            probe_clock_stop(page_probe_clock(page), page_timeline(page), clock_now);
            timeline_unlock(page_timeline(page), ticket);
            return;
        }
    }
}

static const char *await_film(const struct live *live, double frames, double seconds)
{
    const struct film *film = live->film;
    double limit_s = fmin(live->request->timeout_s, SILENCE_MAX_S);
    struct real_time start = clock_now();
    struct real_time last_frame = start;
    for (uint32_t seen = 0; film->state != FILM_DONE && !interrupt_came(); usleep(POLL_US)) {
        struct real_time now = clock_now();
        if (film->frames != seen)
            last_frame = now;
        seen = film->frames;
        progress_show(fmax(seen / frames, (double)(now.ns - start.ns) / 1e9 / seconds));
        if (kill(live->game.pid, 0) != 0)
            return format("%s ended during the probe", live->game.name);
        if ((double)(now.ns - last_frame.ns) > limit_s * 1e9)
            return format("%s drew no frame for %g s. It may be paused, hidden, loading or "
                          "hung",
                          live->game.name, limit_s);
    }
    return film->trouble ? result_trouble(film) : NULL;
}

static bool play(const struct live *live, double frames, double seconds)
{
    static uint32_t films;
    struct page *page = live->game.page;
    live->film->give_up_ns = clock_now().ns + (int64_t)(seconds * 1e9);
    page_offer_film(page, live->film_name, (uint32_t)getpid() << 8 | ++films);
    const char *failure = await_film(live, frames, seconds);
    end_film(live);
    return failure ? result_fail(live->result, failure) : !interrupt_came();
}

/* Returns the real time that a frame takes, or 0 on failure. */
static int64_t find_limit(const struct live *live)
{
    struct film *film = live->film;
    progress_stage(0.1, "finding the game's own limit");
    unsigned first = script_add_limit(film, LIMIT_FRAMES, FRAME_NS);
    /* They make the measured frame time include the readback. */
    film->takes[first].pictures = true;
    script_add_repay(film, live->result->findings.limit, FRAME_NS);
    if (!play(live, LIMIT_FRAMES, 2 * USUAL_SECONDS))
        return 0;
    live->result->findings.limit =
        script_read_limit(film, first, page_swap_interval(live->game.page));
    live->result->findings.is_threaded = film->is_threaded;
    struct footage footage = footage_of_take(script_footage(film), first);
    if (footage.count < 2)
        return NS_PER_S;
    return max64(footage.shots[footage.count - 1].real_ns - footage.shots[0].real_ns, NS_PER_MS) /
           (int64_t)(footage.count - 1);
}

/* Makes frames late, to see whether a limiter that waits once shortens its wait. */
static bool allow_for_work(const struct live *live)
{
    struct limit *limit = &live->result->findings.limit;
    if (!limit_waits(*limit) || limit->rechecks || limit->kind == LIMIT_ELSEWHERE)
        return true;
    film_file_clear(live->film);
    script_add(live->film, (struct take){.kind = TAKE_HEED,
                                         .step_ns = (int64_t)(LATE_FACTOR * 1e9 / limit->fps),
                                         .frames = LIMIT_FRAMES,
                                         .shoots = true});
    progress_stage(0.15, "finding the game's own limit");
    if (!play(live, LIMIT_FRAMES, 2 * USUAL_SECONDS))
        return false;
    *limit = limit_allow_for_work(*limit, script_footage(live->film));
    return true;
}

static void measure(const struct live *live)
{
    struct findings *findings = &live->result->findings;
    int64_t frame_ns = find_limit(live);
    if (frame_ns == 0 || !allow_for_work(live))
        return;
    /* Some of the time goes to frames that are stalled, or that pay back skipped sleep. */
    double seconds = live->request->seconds > 0 ? live->request->seconds : USUAL_SECONDS;
    struct interleaved interleaved = {.film_frames = (unsigned)(0.7e9 * seconds / (double)frame_ns),
                                      .frame_ns = frame_ns,
                                      .real_ns = FRAME_NS};
    findings_plan(findings);
    int64_t stop_ns = clock_now().ns + (int64_t)(DOUBT_SECONDS_FACTOR * seconds * 1e9);
    while (interleaved_needs_film(&interleaved, findings) && clock_now().ns < stop_ns) {
        film_file_clear(live->film);
        interleaved_script(&interleaved, live->film, findings);
        progress_stage(1, interleaved.films == 1 ? "varying game time" : "not sure yet: once more");
        if (!play(live, interleaved.frames, FILM_SECONDS_FACTOR * seconds))
            return;
        interleaved_measure(&interleaved, live->film, findings);
    }
    result_add_strip(live->result, NAN, live->film);
}

static bool has_argument(pid_t pid, const char *word)
{
    size_t size = 0;
    g_autofree char *words = proc_read(pid, "cmdline", &size);
    for (size_t at = strlen(words) + 1; at < size; at += strlen(words + at) + 1) {
        if (strcmp(words + at, word) == 0)
            return true;
    }
    return false;
}

/* Uses the names that the game's launcher found, or those of its process if it has no launcher. */
static void find_names(struct game_names *names, const struct game *game)
{
    static struct launch_record record;
    record = page_launch_record(game->page);
    const char *program = record.program;
    *names = (struct game_names){0};
    if (!*program || has_argument(game->pid, program))
        names->programs[names->count++] = game->name;
    if (*program)
        names->programs[names->count++] = program;
    game_names_settle(names, game->name);
    g_autofree char *own_id = proc_variable(game->pid, "SteamAppId");
    game_names_offer_app_id(names, *program ? record.app_id : own_id);
}

int live_run(const struct probe_request *request, struct result *result)
{
    static struct live live;
    live = (struct live){.request = request, .result = result};
    if (!games_pick(&live.game, request->pid))
        return EXIT_FAILURE;
    find_names(&result->names, &live.game);
    if (pause_is_on(page_pause(live.game.page))) {
        say("%s is paused; resume it first", live.game.name);
        return EXIT_FAILURE;
    }
    if (!page_claim_for_probe(live.game.page)) {
        say("%s is being probed already, by process %d", live.game.name,
            page_prober(live.game.page));
        return EXIT_FAILURE;
    }
    live.film = film_file_create(live.film_name);
    if (!live.film) {
        say("cannot make %zu MiB of room in /dev/shm: %m", (sizeof(struct film) >> 20) + 1);
    } else {
        if (!request->quiet)
            say("%s (pid %d) will speed up and slow down for a few seconds. Leave it alone",
                live.game.name, (int)live.game.pid);
        measure(&live);
        shm_remove(live.film_name);
    }
    page_release_from_probe(live.game.page);
    return live.film ? 0 : EXIT_FAILURE;
}
