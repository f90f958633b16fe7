#include "shim/time/simulation.h"

#include "base/clock.h"
#include "ipc/page_steering.h"
#include "shim/session/message.h"
#include "shim/time/game_clock.h"

struct election simulation_election;

static _Atomic int64_t last_present_ns;
static _Atomic int32_t last_winner;

/* What this presenter has spent since it was last judged. */
static THREAD_LOCAL struct {
    struct real_time since;
    int64_t cpu_ns;
    int64_t held_ns;
} spent;

/* The dts of the frames that have been simulated, and not shown yet. */
#define QUEUE_LENGTH 8
static struct {
    _Atomic int64_t dt_ns[QUEUE_LENGTH];
    _Atomic uint32_t made;
    _Atomic uint32_t shown;
} queue;

static THREAD_LOCAL int64_t own_dt_ns;
static THREAD_LOCAL bool is_queued;

int32_t simulation_thread(void)
{
    int32_t winner = simulation_election.winner;
    return winner ? winner : thread_record()->voter.id;
}

static enum presenter_load weigh_load(struct real_time now)
{
    int64_t cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    int64_t half_ns = (now.ns - spent.since.ns) / 2;
    simulation_election.frame_ns = (now.ns - spent.since.ns) / ELECTION_FRAMES;
    enum presenter_load load = PRESENTER_IDLE;
    if (spent.held_ns > half_ns)
        load = PRESENTER_HELD;
    else if (cpu_ns - spent.cpu_ns > half_ns)
        load = PRESENTER_BUSY;
    spent.since = now;
    spent.cpu_ns = cpu_ns;
    spent.held_ns = 0;
    return load;
}

void simulation_presented(struct real_time now, int64_t held_ns)
{
    atomic_store_explicit(&last_present_ns, now.ns, memory_order_relaxed);
    if (spent.since.ns == 0)
        weigh_load(now);
    else
        spent.held_ns += held_ns;
    simulation_election.is_paused = pause_is_on(page_pause(session_page()));
    if (election_present(&simulation_election, &thread_record()->voter))
        simulation_election.presenter_load = weigh_load(now);
    int32_t winner = simulation_election.winner;
    if (winner == last_winner)
        return;
    last_winner = winner;
    queue.made = queue.shown = 0;
    message(MESSAGE_DETAIL, "thread %d simulates%s", simulation_thread(),
            winner ? "" : " and presents");
}

struct real_time simulation_last_present(void)
{
    return (struct real_time){last_present_ns};
}

static void queue_dt(struct game_time read)
{
    struct game_time last = thread_record()->last_dt_read;
    own_dt_ns = read.ns && last.ns ? read.ns - last.ns : -1;
    /* The queue starts with a known dt, since the frames before it may have been shown already. */
    if (simulation_is_apart() && !is_queued && (queue.made > 0 || own_dt_ns >= 0)) {
        queue.dt_ns[queue.made % QUEUE_LENGTH] = own_dt_ns;
        queue.made++;
    }
}

void simulation_hand_over(void)
{
    const struct dt_read *search = &thread_record()->dt_read;
    if (search->usual_site_reads != 1)
        return;
    queue_dt(search->at_usual_site);
    is_queued = true;
}

/* Returns the time that the next dt counts from, if this frame had no known read. The log has
 * counted such a frame up to now. The first frame's read was not watched, and came before its
 * present. A fixed step needs no such guess. */
static struct game_time stand_in_for_read(struct game_time last, struct real_time work_end)
{
    struct moment now = game_clock_now();
    if (last.ns == 0)
        now.game.ns -= (int64_t)((double)(now.real.ns - work_end.ns) * now.speed);
    return now.game;
}

struct game_time simulation_end_frame(struct real_time work_end, bool has_fixed_step)
{
    struct thread_record *record = thread_record();
    struct found_read found = dt_read_end_frame(&record->dt_read, work_end);
    struct game_time read = found.time;
    queue_dt(read);
    is_queued = false;
    bool needs_stand_in = read.ns == 0 && !has_fixed_step && !simulation_is_apart();
    record->last_dt_read =
        needs_stand_in ? stand_in_for_read(record->last_dt_read, work_end) : read;
    /* A beat may come between a limiter and the game's own read. A step that counted from the
     * limiter's last read would then be given twice, while one that falls short is made up for by
     * the limiter. */
    return simulation_is_apart() ? found.before_spin : read;
}

int64_t simulation_take_dt(void)
{
    if (!simulation_is_apart())
        return own_dt_ns;
    uint32_t made = queue.made;
    if (made == 0)
        return -1;
    queue.shown = made + 1 - (uint32_t)clamp64(made - queue.shown, 1, QUEUE_LENGTH - 1);
    return queue.dt_ns[(queue.shown - 1) % QUEUE_LENGTH];
}

void simulation_after_fork(void)
{
    thread_record_after_fork();
    simulation_election.winner = 0;
}
