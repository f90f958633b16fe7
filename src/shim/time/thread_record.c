#include "shim/time/thread_record.h"

#include <errno.h>
#include <sys/syscall.h>

#include "shim/host/next.h"
#include "shim/host/race_detector.h"

#define RECORDS 1024

THREAD_LOCAL struct thread_record *thread_record_claimed;
static _Atomic int32_t owners[RECORDS];
static struct thread_record records[RECORDS];
/* Any further threads share this one. It has no id, so none of them can win the election. */
static struct thread_record spare;

static bool has_ended(int32_t thread)
{
    return next.syscall(SYS_tgkill, getpid(), thread, 0) != 0 && errno == ESRCH;
}

static void take(int index, int32_t id)
{
    records[index].voter.id = id;
    records[index].voter.is_first = id == getpid();
    thread_record_claimed = &records[index];
}

/* Nothing tells us that a thread has ended, so each new thread looks for such a record. */
struct thread_record *thread_record_claim(void)
{
    int saved_errno = errno;
    int32_t id = (int32_t)next.syscall(SYS_gettid);
    thread_record_claimed = &spare;
    for (int i = 0; i < RECORDS && thread_record_claimed == &spare; i++) {
        int32_t owner = owners[i];
        if ((owner == 0 || owner == id || has_ended(owner)) &&
            atomic_compare_exchange_strong(&owners[i], &owner, id)) {
            race_detector_suspend();
            records[i] = (struct thread_record){0};
            take(i, id);
            race_detector_resume();
        }
    }
    errno = saved_errno;
    return thread_record_claimed;
}

void thread_record_after_fork(void)
{
    if (!thread_record_claimed || thread_record_claimed == &spare)
        return;
    int index = (int)(thread_record_claimed - records);
    owners[index] = getpid();
    take(index, getpid());
}
