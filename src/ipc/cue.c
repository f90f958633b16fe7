#include "ipc/cue.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "time/probe_clock.h"

#define START_ALLOWANCE_NS (250 * NS_PER_MS)

static void wake(_Atomic uint32_t *word)
{
    syscall(SYS_futex, word, FUTEX_WAKE, INT32_MAX);
}

static void sleep_on(_Atomic uint32_t *word, uint32_t value, int64_t timeout_ns)
{
    struct timespec timeout = timespec_from_ns(timeout_ns);
    syscall(SYS_futex, word, FUTEX_WAIT, value, &timeout);
}

void cue_ask(struct cue *cue)
{
    cue->asked = cue->answered + 1;
    wake(&cue->asked);
}

void cue_answer(struct cue *cue)
{
    cue->answered = cue->asked;
    wake(&cue->answered);
}

bool cue_await_answer(struct cue *cue, int64_t timeout_ns)
{
    sleep_on(&cue->answered, cue->asked - 1, timeout_ns);
    return cue->answered == cue->asked || !cue->is_directed;
}

bool cue_await_question(struct cue *cue, int64_t timeout_ns)
{
    cue->pulse++;
    sleep_on(&cue->asked, cue->answered, timeout_ns);
    return cue_is_asked(cue);
}

void cue_dismiss(struct cue *cue)
{
    cue->input_opcode = 0;
    if (cue->is_directed)
        cue->was_dismissed = true;
    cue->is_directed = false;
    cue_answer(cue);
}

/* An event is one word, which is never 0, so that any thread may add one without a lock. */
void cue_hear(struct cue *cue, struct heard_input input)
{
    if (cue->heard - cue->taken >= CUE_EVENTS) {
        cue->has_lost_input = true;
        return;
    }
    cue->events[cue->heard++ % CUE_EVENTS] =
        (uint64_t)input.kind << 32 | (uint32_t)(uint16_t)input.a << 16 | (uint16_t)input.b;
}

bool cue_take(struct cue *cue, struct heard_input *input)
{
    uint64_t word = atomic_exchange(&cue->events[cue->taken % CUE_EVENTS], 0);
    *input =
        (struct heard_input){(enum input_kind)(word >> 32), (int16_t)(word >> 16), (int16_t)word};
    cue->taken += word != 0;
    return word != 0;
}

int64_t cue_origin_ns(const struct cue *cue, int64_t *planned_ns)
{
    if (*planned_ns == 0)
        *planned_ns = cue->now_ns + (cue->now_ns > PROBE_CLOCK_START_NS ? START_ALLOWANCE_NS : 0);
    return max64(*planned_ns, cue->now_ns);
}
