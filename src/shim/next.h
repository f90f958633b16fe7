/* The glibc functions that we stand in for, or another preload's if one comes after us. */
#ifndef TICKWARP_SHIM_NEXT_H
#define TICKWARP_SHIM_NEXT_H

#include <dlfcn.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/time.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

#include "shim/objects.h"

/* Fortified programs call these; glibc declares them only then. */
int __poll_chk(struct pollfd *fds, nfds_t count, int timeout_ms, size_t fds_size);
int __ppoll_chk(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                const sigset_t *mask, size_t fds_size);

/* Its declaration is deprecated. */
struct timeb;
int ftime(struct timeb *out);

/* clang-format off */
#define NEXT_FUNCTIONS(X) \
    X(dlsym) X(dlvsym) X(syscall) \
    X(clock_gettime) X(gettimeofday) X(time) X(timespec_get) X(ftime) \
    X(nanosleep) X(clock_nanosleep) X(usleep) X(sleep) X(thrd_sleep) \
    X(select) X(pselect) X(poll) X(ppoll) X(__poll_chk) X(__ppoll_chk) \
    X(epoll_wait) X(epoll_pwait) \
    X(pthread_cond_timedwait) X(pthread_cond_clockwait) X(sem_timedwait) X(sem_clockwait) \
    X(_exit) X(execve) X(execvpe) X(execv) X(execvp) X(fexecve)
/* clang-format on */

struct next {
#define X(name) __typeof__(name) *(name);
    NEXT_FUNCTIONS(X)
#undef X
    __typeof__(pthread_cond_timedwait) *old_cond_timedwait;
    __typeof__(dlsym) *glibc_dlsym;
    int glibc_index; /* objects up to this one are never unloaded, and are in the global scope */
    struct object self;
};

/* Filled in by session_ensure. */
extern struct next next;

/* Any thread may call this, at any time and again. Allocates nothing and keeps dlerror. */
void next_resolve(void);

/* Our hook for `name`, if `function` is what that hook stands in for; otherwise NULL. */
void *next_hook_for(const char *name, const void *function);
bool next_is_hooked(const char *name);

/* Whether a second libtickwarp.so follows us. Only the last one acts. */
bool next_is_another_copy(void);

#endif
