/* The glibc functions that we stand in for, or another preload's if one comes after us. */
#ifndef TICKWARP_SHIM_HOST_NEXT_H
#define TICKWARP_SHIM_HOST_NEXT_H

#include <dlfcn.h>
#include <mqueue.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

#include "base/objects.h"

/* Fortified programs call these; glibc declares them only then. */
int __poll_chk(struct pollfd *fds, nfds_t count, int timeout_ms, size_t fds_size);
int __ppoll_chk(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                const sigset_t *mask, size_t fds_size);

/* Declared from glibc 2.35. */
int epoll_pwait2(int fd, struct epoll_event *events, int capacity, const struct timespec *timeout,
                 const sigset_t *mask);

/* Its declaration is deprecated. */
struct timeb;
int ftime(struct timeb *out);

/* clang-format off */
#define NEXT_FUNCTIONS(X) \
    X(dlsym) X(dlvsym) X(syscall) \
    X(clock_gettime) X(gettimeofday) X(time) X(timespec_get) X(ftime) \
    X(nanosleep) X(clock_nanosleep) X(usleep) X(sleep) X(thrd_sleep) \
    X(select) X(pselect) X(poll) X(ppoll) X(__poll_chk) X(__ppoll_chk) \
    X(epoll_wait) X(epoll_pwait) X(epoll_pwait2) \
    X(pthread_cond_timedwait) X(pthread_cond_clockwait) X(pthread_cond_signal) \
    X(pthread_cond_broadcast) X(cnd_timedwait) X(cnd_signal) X(cnd_broadcast) \
    X(sem_timedwait) X(sem_clockwait) X(pthread_mutex_timedlock) X(pthread_mutex_clocklock) \
    X(pthread_rwlock_timedrdlock) X(pthread_rwlock_clockrdlock) X(pthread_rwlock_timedwrlock) \
    X(pthread_rwlock_clockwrlock) X(pthread_timedjoin_np) X(pthread_clockjoin_np) \
    X(mtx_timedlock) X(sigtimedwait) X(mq_timedsend) X(mq_timedreceive) \
    X(timerfd_settime) X(timerfd_gettime) X(timer_create) X(timer_delete) X(timer_settime) \
    X(timer_gettime) X(setitimer) X(getitimer) X(alarm) X(ualarm) \
    X(pthread_create) X(pthread_setname_np) X(ioctl) X(connect) \
    X(_exit) X(execve) X(execvpe) X(execv) X(execvp) X(fexecve)

/* Those that also have a version for old programs. */
#define NEXT_OLD_FUNCTIONS(X) X(pthread_cond_timedwait) X(pthread_cond_signal) X(pthread_cond_broadcast)
/* clang-format on */

struct next {
#define X(name) __typeof__(name) *(name);
    NEXT_FUNCTIONS(X)
    struct {
        NEXT_OLD_FUNCTIONS(X)
    } old;
#undef X
    /* clock_gettime without glibc's wrapper, if that is next. A failure may not set errno. */
    __typeof__(clock_gettime) *bare_clock;
    void *find_object; /* _dl_find_object, or NULL */
    __typeof__(dlsym) *glibc_dlsym;
    int glibc_index;
    struct object self;
};

/* Filled in by session_ensure. */
extern struct next next;

/* Any thread may call this, at any time and again. Allocates nothing and keeps dlerror. */
void next_resolve(void);

/* Libraries that have the functions which were missing have been loaded. */
void next_resolve_again(void);

/* Our hook for `name`, if `function` is what that hook stands in for; otherwise NULL. */
void *next_hook_for(const char *name, const void *function);
bool next_is_hooked(const char *name);

/* Otherwise the Vulkan loader has opened us, and none of our hooks is in force. */
static inline bool next_is_preloaded(void)
{
    return next.self.index < next.glibc_index;
}

/* Whether it was loaded at start: it is then in the global scope, and never unloaded. */
bool next_is_permanent(const struct object *object);

/* Whether another libtickwarp.so is the one that acts: of those preloaded, the last. */
bool next_is_another_copy(void);

#endif
