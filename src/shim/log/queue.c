#include "shim/log/queue.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

#define BATCH_ROWS (1U << 17)
/* Memory that a backlog touched past this is given back. A multiple of any page size. */
#define RESIDENT_BYTES ((size_t)64 * 1024)
#define BATCH_BIT (1U << 31)

struct slot {
    struct log_row row;
    _Atomic uint32_t filled;
};

struct batch {
    _Alignas(4096) struct slot slots[BATCH_ROWS];
};

static struct batch batches[2];
/* The producers' batch in BATCH_BIT, and how many of its slots are handed out. */
static _Atomic uint32_t head;
static struct {
    struct batch *batch;
    uint32_t count;
    uint32_t done;
} taken;

uint32_t log_queue_push(const struct log_row *row)
{
    uint32_t seen = head;
    do {
        if ((seen & ~BATCH_BIT) == BATCH_ROWS)
            return 0;
    } while (!atomic_compare_exchange_weak(&head, &seen, seen + 1));
    struct slot *slot = &batches[seen >= BATCH_BIT].slots[seen & ~BATCH_BIT];
    slot->row = *row;
    atomic_store_explicit(&slot->filled, 1, memory_order_release);
    return (seen & ~BATCH_BIT) + 1;
}

static void take_batch(void)
{
    if (taken.count * sizeof(struct slot) > RESIDENT_BYTES)
        madvise((char *)taken.batch + RESIDENT_BYTES, sizeof(struct batch) - RESIDENT_BYTES,
                MADV_DONTNEED);
    uint32_t seen = atomic_exchange(&head, ~head & BATCH_BIT);
    taken.batch = &batches[seen >= BATCH_BIT];
    taken.count = seen & ~BATCH_BIT;
    taken.done = 0;
}

const struct log_row *log_queue_pop(void)
{
    if (taken.done == taken.count)
        take_batch();
    struct slot *slot = &taken.batch->slots[taken.done];
    /* A slot that is handed out but not yet filled is for the next call. */
    if (taken.done == taken.count || !atomic_load_explicit(&slot->filled, memory_order_acquire))
        return NULL;
    atomic_store_explicit(&slot->filled, 0, memory_order_relaxed);
    taken.done++;
    return &slot->row;
}

void log_queue_reset(void)
{
    /* Only what was in use: a child that goes on to exec should not pay for the rest. */
    struct slot *open = batches[head >= BATCH_BIT].slots;
    for (uint32_t i = 0; i < (head & ~BATCH_BIT); i++)
        open[i].filled = 0;
    for (uint32_t i = taken.done; i < taken.count; i++)
        taken.batch->slots[i].filled = 0;
    head = 0;
    taken.count = taken.done = 0;
}
