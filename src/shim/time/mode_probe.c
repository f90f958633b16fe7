#include "shim/time/mode_probe.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "base/file.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"

#define NAP_NS (20 * NS_PER_US)

static THREAD_LOCAL struct probe_clock_thread thread;
static THREAD_LOCAL struct probe_clock_user user;

static void nap(void)
{
    int saved_errno = errno;
    struct real_time now = clock_now();
    delay_roughly((struct real_time){now.ns + NAP_NS}, now);
    errno = saved_errno;
}

static bool is_at_work(int32_t id)
{
    char path[64];
    char text[128];
    int saved_errno = errno;
    snprintf(path, sizeof(path), "/proc/%d/task/%d/stat", id, id);
    const char *name_end = file_read(path, text, sizeof(text)) ? strrchr(text, ')') : NULL;
    errno = saved_errno;
    return name_end && name_end[1] && (name_end[2] == 'R' || name_end[2] == 'D');
}

const struct probe_clock_user *virtual_user(void)
{
    if (user.id == 0) {
        int32_t id = (int32_t)next.syscall(SYS_gettid);
        user = (struct probe_clock_user){
            .clock = &session.page->probe_clock,
            .timeline = &session.page->timeline,
            .thread = &thread,
            .id = id,
            .is_main = id == getpid(),
            .now = clock_now,
            .nap = nap,
            .is_at_work = is_at_work,
        };
    }
    return &user;
}

static void forget_in_child(void)
{
    user.id = 0;
}

__attribute__((constructor)) static void watch_fork(void)
{
    pthread_atfork(NULL, NULL, forget_in_child);
}
