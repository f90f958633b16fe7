#include "cli/battery.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "os/power.h"

static pthread_t watcher;
static bool is_watching;

static void *watch(void *data)
{
    struct page *page = data;
    for (;;) {
        sleep(1);
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
        page->on_battery = power_is_on_battery();
        pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
    }
    return NULL;
}

void battery_watch(struct page *page)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    is_watching = pthread_create(&watcher, NULL, watch, page) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void battery_stop(void)
{
    if (is_watching && pthread_cancel(watcher) == 0)
        pthread_join(watcher, NULL);
    is_watching = false;
}
