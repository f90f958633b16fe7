/* Changes the speed of the launch that it runs in, on real time.
 *
 * steer at MS SPEED        once, after MS milliseconds
 * steer flip SECONDS       between 0.1 and 10, without a pause
 * steer die                is killed during its turn as the timeline's writer */
#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "ipc/page.h"
#include "options/variables.h"
#include "raw.h"

static struct timeline *timeline;

static struct real_time real_now(void)
{
    return (struct real_time){raw_ns()};
}

static int64_t lock(void)
{
    int64_t ticket;
    while (!(ticket = timeline_lock(timeline, real_now)))
        continue;
    return ticket;
}

static void set_speed(double speed)
{
    int64_t ticket = lock();
    timeline_set_speed(timeline, speed, real_now);
    timeline_unlock(timeline, ticket);
}

int main(int argc, char **argv)
{
    const char *name = getenv(PAGE_VARIABLE);
    struct page *page = name && argc > 1 ? page_open(name) : NULL;
    if (!page || !timeline_is_bent(page_timeline(page)))
        return 2;
    timeline = page_timeline(page);
    if (argc == 2) {
        lock();
        raise(SIGKILL);
    }
    int64_t amount = strtol(argv[2], NULL, 10);
    if (argc == 4) {
        raw_sleep_until(raw_ns() + amount * NS_PER_MS);
        set_speed(strtod(argv[3], NULL));
        return 0;
    }
    for (int64_t end_ns = raw_ns() + amount * NS_PER_S, round = 0; raw_ns() < end_ns; round++)
        set_speed(round % 2 ? 10 : 0.1);
    return 0;
}
