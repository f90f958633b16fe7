#include "shim/frame/film_player.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

#include "ipc/film_file.h"
#include "shim/gl/readback.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/libc/clocks.h"
#include "shim/time/mode_probe.h"

#define DEBT_NS (250 * NS_PER_MS)
#define LOOK_NS (20 * NS_PER_MS)

/* The rest belongs to the thread that has set this. */
static atomic_flag presenting = ATOMIC_FLAG_INIT;
static struct film *film;
static uint32_t film_serial;
static int64_t step_ns;
static struct real_time last_present;

static void drop_film(void)
{
    if (film)
        film_file_unmap(film);
    film = NULL;
    readback_end();
}

static void dismiss(void)
{
    uint32_t serial = film_serial;
    atomic_compare_exchange_strong(&session.page->film_serial, &serial, 0);
    drop_film();
}

static bool load_film(void)
{
    uint32_t serial = session.page->film_serial;
    if (film && serial == film_serial)
        return true;
    drop_film();
    char name[SHM_NAME_MAX];
    text_copy_printable(name, session.page->film_name, sizeof(name));
    film_serial = serial;
    film = film_file_map(name);
    if (film && session.timeline != &session.page->timeline) {
        film->trouble = TROUBLE_OWN_TIME;
        film->state = FILM_DONE;
    }
    if (!film || film->state == FILM_DONE)
        dismiss();
    return film;
}

/* Takes over the clock of a game that is running. A frame passes between the two steps, so that no
 * quick read is under way when the clock stops. Returns whether it has been done. */
static bool take_clock(void)
{
    struct timeline *timeline = session.timeline;
    if (virtual_is_on())
        return true;
    if (!timeline->may_hold) {
        timeline->may_hold = 1;
        bend_timeline(timeline);
    } else if (timeline_lock(timeline, clock_now)) {
        int64_t debt_ns = this_thread.limiter.debts[0].until.ns - clocks_now().game.ns;
        film->in_debt = this_thread.uncapping && debt_ns > DEBT_NS;
        probe_clock_start(&session.page->probe_clock, timeline, clock_now);
        if (film->in_debt)
            session.page->probe_clock.owed_ns = this_thread.limiter.debts[0].until.ns;
        timeline_unlock(timeline);
    }
    return virtual_is_on();
}

static void shoot(struct frame *frame, struct game_time drawn)
{
    const struct take *take = film_take(film);
    struct shot *shot = take && take->pictures ? film_next_shot(film) : NULL;
    struct still *still = film_next_still(film, drawn);
    struct picture picture = {0};
    if (!shot && !still)
        return;
    if (!frame->api->read_back) {
        film->trouble = TROUBLE_VULKAN;
        return;
    }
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

bool probe_before_present(struct frame *frame)
{
    if (atomic_flag_test_and_set(&presenting))
        return false;
    if (load_film() && !atomic_exchange(&film->busy, 1)) {
        if (film_follows(film, getpid(), frame->window) && take_clock()) {
            const struct take *take = film_take(film);
            struct probe_clock_frame drawn = probe_clock_present(virtual_user());
            film->state = FILM_ROLLING;
            if (film->frames == 0)
                film->take_start_ns = drawn.drawn.ns;
            shoot(frame, drawn.drawn);
            int64_t real_ns = take ? clamp64(take->real_ns, 0, NS_PER_S) : 0;
            last_present =
                delay_roughly((struct real_time){last_present.ns + real_ns}, clock_now());
            step_ns = film_frame(film, drawn, last_present);
            return true;
        }
        film->busy = 0;
    }
    atomic_flag_clear(&presenting);
    return false;
}

/* The probe started this process for one run. Becoming the probe again lets the next run have the
 * same pid. Any other process is left for the probe to end, unless that has died. */
static _Noreturn void end_run(void)
{
    char path[FILM_PATH_MAX];
    text_copy_printable(path, film->restart_path, sizeof(path));
    if (film->restarts == getpid())
        next.execve(path, (char *[]){FILM_RESTART_NAME, NULL}, (char *[]){NULL});
    while (kill(film->probe, 0) == 0) {
        struct real_time now = clock_now();
        delay_roughly((struct real_time){now.ns + LOOK_NS}, now);
    }
    next._exit(0);
    __builtin_unreachable();
}

static void end_film(void)
{
    struct timeline *timeline = session.timeline;
    if (film->probe > 0) {
        film->state = FILM_DONE;
        end_run();
    }
    film->busy = 0;
    if (!timeline_lock(timeline, clock_now))
        return;
    /* The debt goes back to the uncapper, with what has been added to it. */
    if (film->in_debt)
        this_thread.limiter.debts[0].until.ns =
            atomic_exchange(&session.page->probe_clock.owed_ns, 0);
    probe_clock_stop(&session.page->probe_clock, timeline, clock_now);
    timeline_unlock(timeline);
    timeline->may_hold = timeline->frame_start_ns != 0;
    film->state = FILM_DONE;
    dismiss();
}

void probe_after_present(void)
{
    struct game_time now = probe_clock_step(virtual_user(), step_ns);
    film_advance(film, &session.page->probe_clock, now, clock_now());
    if (film_take(film))
        film->busy = 0;
    else
        end_film();
    atomic_flag_clear(&presenting);
}
