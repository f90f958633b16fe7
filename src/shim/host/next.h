/* The functions that our hooks pass calls on to. Each is the next definition after ours in load
 * order, which is glibc's unless another preload has one. */
#pragma once

#include <dlfcn.h>
#include <mqueue.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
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
#define NEXT_HOOKED(X) \
    X(dlsym) X(dlvsym) X(syscall) \
    X(clock_gettime) X(gettimeofday) X(time) X(timespec_get) X(ftime) \
    X(nanosleep) X(clock_nanosleep) X(usleep) X(sleep) X(thrd_sleep) X(sched_yield) \
    X(select) X(pselect) X(poll) X(ppoll) X(__poll_chk) X(__ppoll_chk) \
    X(epoll_wait) X(epoll_pwait) X(epoll_pwait2) \
    X(pthread_cond_timedwait) X(pthread_cond_clockwait) X(pthread_cond_signal) \
    X(pthread_cond_broadcast) X(cnd_timedwait) X(cnd_signal) X(cnd_broadcast) \
    X(sem_post) X(sem_timedwait) X(sem_clockwait) X(pthread_mutex_timedlock) X(pthread_mutex_clocklock) \
    X(pthread_rwlock_timedrdlock) X(pthread_rwlock_clockrdlock) X(pthread_rwlock_timedwrlock) \
    X(pthread_rwlock_clockwrlock) X(pthread_timedjoin_np) X(pthread_clockjoin_np) \
    X(mtx_timedlock) X(sigtimedwait) X(mq_timedsend) X(mq_timedreceive) \
    X(timerfd_settime) X(timerfd_gettime) X(timer_create) X(timer_delete) X(timer_settime) \
    X(timer_gettime) X(setitimer) X(getitimer) X(alarm) X(ualarm) \
    X(pthread_create) X(pthread_setname_np) X(ioctl) X(connect) X(unshare) X(setns) \
    X(_exit) X(execve) X(execvpe) X(execv) X(execvp) X(fexecve)

/* We call these without hooking them. glibc 2.34 gave them new symbol versions, so linking to them would
 * keep the shim from loading on an older glibc, such as the Steam runtime's 2.31. For the same reason
 * the shim uses sigprocmask for pthread_sigmask, file_status for stat and text_number for strtol. */
#define NEXT_CALLED(X) \
    X(dlopen) X(dlclose) X(dlerror) X(pthread_once) X(pthread_testcancel) \
    X(pthread_condattr_setclock) X(pthread_condattr_setpshared)
/* These hooked functions also have a version for old programs. */
#define NEXT_OLD_FUNCTIONS(X) X(pthread_cond_timedwait) X(pthread_cond_signal) X(pthread_cond_broadcast)
/* clang-format on */

struct next {
#define X(name) __typeof__(name) *(name);
    NEXT_HOOKED(X)
    NEXT_CALLED(X)
    struct {
        NEXT_OLD_FUNCTIONS(X)
    } old;
#undef X

    void *find_object; /* _dl_find_object, or NULL */
    __typeof__(dlsym) *glibc_dlsym;
    int glibc_index;
    struct object self;
};

/* next_resolve fills this in. Every hook calls that first, through session_ensure. */
extern struct next next;

/* Any thread may call this, at any time and again. It allocates nothing and keeps dlerror. */
void next_resolve(void);

/* These return the next dlsym and dlvsym even before next_resolve, and call no library function. */
void *next_dlsym(void);
void *next_dlvsym(void);

/* Returns our hook for `name` if `function` is what that hook passes calls on to, or else NULL. */
void *next_hook_for(const char *name, const void *function);
bool next_is_hooked(const char *name);

/* If the shim is not preloaded, the Vulkan loader has opened it, and none of its hooks is
 * in force. */
static inline bool next_is_preloaded(void)
{
    return next.self.index < next.glibc_index;
}

/* Whether the object was loaded at start. It is then in the global scope, and is never unloaded. */
bool next_is_permanent(const struct object *object);

/* Whether another copy of the shim acts in place of this one. The last one preloaded acts. */
bool next_is_another_copy(void);
