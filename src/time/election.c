#include "time/election.h"

#include <stdlib.h>

/* What speaks for a thread. A presenter that uses the clock beats a job worker, but not the
 * process's first thread, nor a thread whose limiter it is waiting for. */
enum {
    SCORE_IN_STEP = 1,
    SCORE_WAKES = 2,
    SCORE_SPAWNED = 2,
    SCORE_PRESENTS = 3,
    SCORE_FIRST = 4,
    SCORE_LIMITS = 4,
};

/* A winner that proves to be the wrong thread is barred for four times as long after each offence.
 * It is forgiven once it has kept the role for this many frames. */
#define OFFENCES_MAX 8
#define FORGIVEN_FRAMES 256
/* Until the first election is over, a thread counts as a rival for this many frames after it was
 * active. */
#define ACTIVE_FRAMES 3
/* A turn of a limiter's loop takes less than the first time. It can be told from a frame if frames
 * take more than the second. */
#define TURN_MAX_NS (50 * NS_PER_US)
#define WORK_MIN_NS (200 * NS_PER_US)
/* A read that has come in this many frames in a row is taken to come in every frame. */
#define MARKED_FRAMES 3

/* A first thread that presents and has a limiter loses to none. It may seem idle only because it is
 * waiting for a processor, while a built-in server keeps step with it by chance. */
static int presenter_score(const struct voter *voter, uint32_t frames)
{
    const struct habits *habits = &voter->habits;
    if (habits_keep_time(habits, frames))
        return SCORE_IN_STEP + SCORE_PRESENTS + SCORE_LIMITS + voter->is_first * SCORE_FIRST;
    return habits->reads + habits->inputs ? SCORE_IN_STEP + SCORE_PRESENTS : 0;
}

static int challenger_score(const struct election *election, const struct voter *voter,
                            uint32_t frames)
{
    int score = SCORE_IN_STEP;
    score += 2 * voter->habits.wakes > frames ? SCORE_WAKES : 0;
    score += voter->is_first ? SCORE_FIRST : voter->has_spawned * SCORE_SPAWNED;
    if (!habits_keep_time(&voter->habits, frames))
        return score;
    /* If something else sets the frame rate, a thread that paces itself keeps step by chance. */
    enum presenter_load load = election->presenter_load;
    if (load == PRESENTER_HELD)
        return score - SCORE_IN_STEP;
    return score + (load == PRESENTER_IDLE ? SCORE_LIMITS : 0);
}

static void depose(struct election *election, int32_t winner)
{
    atomic_compare_exchange_strong(&election->winner, &winner, 0);
}

static void bar(struct election *election, struct voter *voter)
{
    depose(election, voter->id);
    voter->barred_until = election->presents + (ELECTION_FRAMES << 2 * voter->offences);
    voter->offences += voter->offences < OFFENCES_MAX;
}

static void start_over(struct voter *voter, uint32_t presents)
{
    habits_forget(&voter->habits);
    voter->since = presents;
    voter->held_back = 0;
}

bool election_present(struct election *election, struct voter *voter)
{
    uint32_t presents = election->presents + 1;
    uint32_t frames = presents - voter->since;
    bool is_new = !election_is_presenter(election, voter);
    bool is_due = !is_new && frames >= ELECTION_FRAMES;
    habits_note_present(&voter->habits);
    /* The score is out before the count that makes other threads stand. */
    if (is_due)
        election->presenter_score = (int)max64(presenter_score(voter, frames),
                                               election->is_paused ? election->presenter_score : 0);
    else if (is_new)
        election->presenter_score = presenter_score(voter, ELECTION_FRAMES);
    if (is_due || is_new)
        start_over(voter, presents);

    int32_t winner = election->winner;
    if (winner && (winner == voter->id || election->presenter_score > election->winner_score ||
                   (int32_t)(presents - election->last_beat) > ELECTION_LAG_MAX))
        depose(election, winner);
    voter->last_present = ++election->presents;
    return is_due;
}

/* A read in the midst of a frame may belong to a physics step, which comes once a frame only for as
 * long as the frame rate is its own. */
static void take_beat(struct voter *voter, uint32_t beat)
{
    voter->beat = beat;
    voter->beat_is_makeshift = voter->habits.is_crowded;
    voter->prefers_look = habits_is_loose_read(&voter->habits, beat);
}

static void stand(struct election *election, struct voter *voter, uint32_t frames)
{
    uint32_t beat = habits_find_beat(&voter->habits, frames);
    int score = challenger_score(election, voter, frames);
    int32_t winner = election->winner;
    if (beat && voter->is_first && 2 * voter->habits.reads > frames &&
        2 * voter->habits.wakes > frames)
        election->fed_until = election->presents + 2 * ELECTION_FRAMES;
    if (!beat || election->presents < voter->barred_until ||
        score <= (winner ? election->winner_score : election->presenter_score))
        return;
    take_beat(voter, beat);
    voter->look = habits_find_look(&voter->habits, frames);
    voter->frame_beat = 0;
    voter->won_at = election->presents;
    election->last_beat = voter->won_at;
    voter->drift = 0;
    voter->frame_ns_then = election->frame_ns;
    election->winner_score = score;
    election->winner = voter->id;
}

/* A beat that was part of a limiter's loop comes more often once the loop turns more often, and
 * one that was a wait comes no more once the game is late. Returns whether a better one was found.
 */
static bool change_beat(struct voter *voter, uint32_t frames)
{
    int excess = (int)habits_count(&voter->habits, voter->beat) - (int)frames;
    if (abs(excess) <= ELECTION_FRAMES / 2)
        return false;
    uint32_t other = habits_find_beat(&voter->habits, frames);
    if (other == 0)
        return false;
    take_beat(voter, other);
    return true;
}

/* If the frames come no sooner although the thread is always ready for them, its waits were not
 * what held them back. */
static bool is_futile(const struct election *election, const struct voter *voter, uint32_t frames)
{
    return 4 * voter->held_back >= 3 * frames && election->presenter_load != PRESENTER_HELD &&
           election->frame_ns > voter->frame_ns_then - voter->frame_ns_then / 8;
}

/* The winner keeps its best score, since uncapping it takes away what it won by. Its beats may
 * differ from the presents by as much as its queue holds, but not more and more. */
static void defend(struct election *election, struct voter *voter, uint32_t frames)
{
    int excess = (int)habits_count(&voter->habits, voter->beat) - (int)frames;
    uint32_t look = habits_find_look(&voter->habits, frames);
    if (look || habits_count(&voter->habits, voter->look) == 0)
        voter->look = look;
    if (change_beat(voter, frames))
        return;
    if (voter->beat_is_makeshift && !voter->habits.is_crowded) {
        uint32_t best = habits_find_beat(&voter->habits, frames);
        if (best)
            take_beat(voter, best);
    }
    voter->drift += 8 * excess - voter->drift / 8;
    election->winner_score =
        (int)max64(election->winner_score, challenger_score(election, voter, frames));
    if (abs(voter->drift) > 8 * ELECTION_LAG_MAX || is_futile(election, voter, frames))
        bar(election, voter);
    else if (election->presents - voter->won_at > FORGIVEN_FRAMES)
        voter->offences = 0;
}

void election_judge(struct election *election, struct voter *voter, uint32_t presents)
{
    if (election_is_presenter(election, voter))
        return;
    if (presents < ELECTION_OPEN_FRAMES && voter->habits.reads + voter->habits.waits > 0) {
        election->any_active = presents + 1;
        election->any_active_id = voter->id;
    }
    if (presents < ELECTION_OPEN_FRAMES && voter->is_first)
        election->first_active = presents + 1;
    uint32_t frames = presents - voter->since;
    if (presents == 0 || (voter->since && frames < ELECTION_FRAMES))
        return;
    if (voter->since && frames < 2 * ELECTION_FRAMES) {
        if (election->winner == voter->id)
            defend(election, voter, frames);
        else
            stand(election, voter, frames);
    }
    start_over(voter, presents);
}

/* A limiter's loop may turn once a frame until its waits are cut, and so hold the beat. */
static bool is_same_frame(struct voter *voter, struct real_time now)
{
    int64_t work_ns = voter->worked_ns + now.ns - voter->last_turn.ns;
    bool is_same = voter->works && work_ns < TURN_MAX_NS && !voter->habits.last.has_woken &&
                   habits_is_by_wait(&voter->habits, voter->beat);
    voter->habits.last.has_woken = false;
    voter->last_turn = now;
    voter->worked_ns = 0;
    if (!is_same)
        voter->works = work_ns >= WORK_MIN_NS;
    return is_same;
}

/* A game asks again after each message that it gets, and may read the clock as it handles one. So a
 * beat that is a look for input counts only after a read that every frame makes. */
static bool is_same_look(struct voter *voter, uint32_t new_presents)
{
    struct last_act *last = &voter->habits.last;
    bool is_sure = voter->marked_frames == MARKED_FRAMES;
    if (last->act != ACT_INPUT)
        return false;
    if (is_sure && !last->has_passed_mark && new_presents <= 1)
        return true;
    if (last->has_passed_mark && (is_sure || new_presents > 0)) {
        voter->marked_frames += !is_sure;
    } else {
        voter->marked_frames = 0;
        last->mark = 0;
    }
    last->has_passed_mark = false;
    return false;
}

/* A loop of fixed steps turns once a frame for as long as the frame rate is its own. It gives
 * itself away by turning again before any present or look for input, and that look is a safer beat,
 * unless the game has stopped looking while it loads. A beat that is new may just lie later in the
 * frame than the old one did. It begins no frame either, but stays the beat. */
static bool is_another_step(struct voter *voter, uint32_t presents)
{
    bool has_looked = voter->habits.last.has_looked;
    voter->habits.last.has_looked = false;
    if (!voter->look || !voter->frame_beat || has_looked || presents != voter->frame_presents)
        return false;
    voter->prefers_look |= voter->beat == voter->frame_beat;
    voter->frame_beat = voter->beat;
    return true;
}

/* A look that comes between the beat and the handover would begin the same frame again. */
void election_look(struct voter *voter, uint32_t key)
{
    if (!voter->prefers_look || key != voter->look || !voter->habits.last.has_woken)
        return;
    voter->beat = key;
    voter->prefers_look = voter->beat_is_makeshift = false;
}

bool election_beat(struct election *election, struct voter *voter, struct real_time now)
{
    if (election->winner != voter->id) {
        voter->beat = 0;
        return false;
    }
    uint32_t presents = election->presents;
    uint32_t beat = voter->beat;
    if (is_same_frame(voter, now) || is_same_look(voter, presents - election->last_beat) ||
        is_another_step(voter, presents)) {
        habits_take_back(&voter->habits, beat);
        return false;
    }
    bool is_again = atomic_exchange(&election->last_beat, presents) == presents;
    return !is_again || !change_beat(voter, presents - voter->since);
}

void election_beat_ended(const struct election *election, struct voter *voter, struct real_time now)
{
    voter->frame_beat = voter->beat;
    voter->frame_presents = election->presents;
    election_wait_ended(voter, now);
}

bool election_is_open(const struct election *election, const struct voter *presenter)
{
    uint32_t presents = election->presents;
    uint32_t active = presenter->is_first ? 0 : election->first_active;
    if (election->presenter_score == 0 && election->any_active_id != presenter->id)
        active = election->any_active;
    return presents < ELECTION_OPEN_FRAMES && active && presents < active + ACTIVE_FRAMES;
}
