#include "time/habits.h"

#include <stdlib.h>

/* A habit may be in any of this many entries of the table. */
#define PROBES 4

/* A thread keeps time if it waits this long, or reads the clock this often, in each frame. */
#define KEEPS_TIME_NS NS_PER_MS
#define KEEPS_TIME_READS 500

/* A thread usually reads the clock between its looks for input if it has done so this often. */
#define TIMED_LOOKS 4

static int index_of(const struct habits *habits, uint32_t key)
{
    for (uint32_t i = 0; i < PROBES; i++) {
        uint32_t index = ((key >> 8) + i) % HABITS_MAX;
        if (habits->table[index].key == key || habits->table[index].key == 0)
            return (int)index;
    }
    return -1;
}

/* Among acts of one kind, the best beat comes just before the thread's limiter, as the present does
 * in a game of one thread. The worst comes just after a wait, where it may be the limiter's check.
 */
enum position {
    AFTER_WAIT,
    ELSEWHERE,
    AFTER_HANDOVER,
    AFTER_SPIN,
    BEFORE_LIMITER,
    POSITIONS,
};

static enum position position_after(const struct last_act *last)
{
    if (last->repeats >= HABITS_SPIN_READS)
        return AFTER_SPIN;
    if (last->act == ACT_WAIT)
        return AFTER_WAIT;
    return last->act == ACT_WAKE ? AFTER_HANDOVER : ELSEWHERE;
}

static int merit_of(const struct habit *habit)
{
    return POSITIONS * (ACT_NEW_SPIN - habit->act) + habit->position;
}

static void note_limiter_after(struct habits *habits, uint32_t key)
{
    int index = index_of(habits, key);
    if (index >= 0 && habits->table[index].position != AFTER_WAIT)
        habits->table[index].position = BEFORE_LIMITER;
}

uint32_t habits_note(struct habits *habits, enum act act, uint32_t place)
{
    uint32_t key = place + 2 * act;
    int index = index_of(habits, key);
    if (index >= 0) {
        struct habit *habit = &habits->table[index];
        if (habit->key == 0)
            *habit = (struct habit){key, 0, (uint8_t)act, (uint8_t)position_after(&habits->last)};
        habit->count += habit->count < UINT16_MAX;
    }

    habits->is_crowded |= index < 0;
    habits->inputs += act == ACT_INPUT;
    habits->wakes += act == ACT_WAKE;
    habits->last.has_woken |= act == ACT_WAKE;
    habits->last.has_looked |= act == ACT_INPUT;
    habits->last.has_read |= act == ACT_READ || act == ACT_NEW_SPIN;
    if (key != habits->last.key)
        habits->last.key_before = habits->last.key;
    habits->last.repeats = key == habits->last.key ? habits->last.repeats + 1 : 0;
    if (act == ACT_WAIT || habits->last.repeats == HABITS_SPIN_READS)
        note_limiter_after(habits, habits->last.key_before);
    habits->last.act = act;
    habits->last.key = key;
    return key;
}

uint32_t habits_note_wait(struct habits *habits, uint32_t place, enum wait_kind kind,
                          int64_t span_ns)
{
    habits->waits++;
    habits->last.timed_out = false;
    habits->blind_waits += habits->last.act == ACT_WAIT;
    if (kind == WAIT_SLEEP)
        habits->waited_ns += min64(span_ns, NS_PER_S);
    else
        habits->open_waits++;
    return habits_note(habits, ACT_WAIT, place);
}

/* A loop over the pending events may wake another thread, if only by dropping a lock. */
uint32_t habits_note_input(struct habits *habits, uint32_t place)
{
    struct last_act *last = &habits->last;
    if (last->act == ACT_INPUT)
        return 0;
    bool is_same_look = !last->has_read && last->timed_looks >= TIMED_LOOKS;
    last->timed_looks =
        (int)clamp64(last->timed_looks + (last->has_read ? 1 : -1), 0, INT64_C(2) * TIMED_LOOKS);
    last->has_read = false;
    return is_same_look ? 0 : habits_note(habits, ACT_INPUT, place);
}

void habits_note_timeout(struct habits *habits, enum wait_kind kind, int64_t span_ns)
{
    if (kind == WAIT_SLEEP)
        return;
    habits->open_waits -= habits->open_waits > 0;
    habits->waited_ns += min64(span_ns, NS_PER_S);
    habits->last.timed_out = true;
}

void habits_note_present(struct habits *habits)
{
    habits->timed_presents += habits->last.timed_out;
    habits->last.timed_out = false;
}

void habits_take_back(struct habits *habits, uint32_t key)
{
    int index = index_of(habits, key);
    if (index >= 0)
        habits->table[index].count -= habits->table[index].count > 0;
}

void habits_forget(struct habits *habits)
{
    *habits = (struct habits){.last = habits->last};
}

uint32_t habits_count(const struct habits *habits, uint32_t key)
{
    int index = index_of(habits, key);
    return index >= 0 ? habits->table[index].count : 0;
}

bool habits_is_by_wait(const struct habits *habits, uint32_t key)
{
    int index = index_of(habits, key);
    return index >= 0 &&
           (habits->table[index].act == ACT_WAIT || habits->table[index].position == AFTER_WAIT);
}

bool habits_is_loose_read(const struct habits *habits, uint32_t key)
{
    int index = index_of(habits, key);
    return index >= 0 && habits->table[index].act == ACT_READ &&
           habits->table[index].position == ELSEWHERE;
}

static uint32_t find_best(const struct habits *habits, uint32_t frames, bool looks_only)
{
    const struct habit *best = NULL;
    for (const struct habit *habit = habits->table; habit < habits->table + HABITS_MAX; habit++) {
        if (habit->key && llabs((int64_t)habit->count - frames) <= 1 &&
            (!looks_only || habit->act == ACT_INPUT) && (!best || merit_of(habit) > merit_of(best)))
            best = habit;
    }
    return best ? best->key : 0;
}

uint32_t habits_find_beat(const struct habits *habits, uint32_t frames)
{
    return find_best(habits, frames, false);
}

uint32_t habits_find_look(const struct habits *habits, uint32_t frames)
{
    return find_best(habits, frames, true);
}

bool habits_keep_time(const struct habits *habits, uint32_t frames)
{
    bool polls = habits->waits > 2 * frames && 2 * habits->blind_waits > habits->waits;
    bool is_woken = 2 * habits->open_waits > frames && 2 * habits->timed_presents <= frames;
    return habits->reads >= KEEPS_TIME_READS * frames || 2 * habits->cut_loops > frames ||
           (habits->waited_ns >= KEEPS_TIME_NS * frames && !polls && !is_woken);
}
