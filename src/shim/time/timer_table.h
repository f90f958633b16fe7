/* The kernel timers that the game has armed. Each runs for the real time that its game time will
 * take, and a thread of ours arms it again when the timeline changes. All these functions except
 * the first two are safe in a signal handler. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* One of the kernel's timer interfaces. Times are real and relative, and results are as
 * from libc. */
struct timer_kind {
    int (*set)(intptr_t id, const struct itimerspec *value, struct itimerspec *old);
    int (*get)(intptr_t id, struct itimerspec *value);
    /* Whether arming it now would lose expirations that the game has not read. May be NULL. */
    bool (*is_unread)(intptr_t id);
    /* Optional. Arms it to expire now, and to count `missed` expirations more. */
    bool (*set_late)(intptr_t id, int64_t interval_ns, int64_t missed, struct itimerspec *old);
};

/* Starts that thread. It allocates, and keeps errno. */
void timer_table_start_thread(void);

/* Starts it if time is bent and a timer is armed. alarm and setitimer may not allocate, so they
 * leave this to the next frame or the next new thread. */
void timer_table_start_thread_if_needed(void);

/* `value` and `old` are in game time; `value` must be valid, and is a time on `clock` if
 * `absolute`. */
int timer_table_set(const struct timer_kind *kind, intptr_t id, bool absolute, clockid_t clock,
                    const struct itimerspec *value, struct itimerspec *old);
int timer_table_get(const struct timer_kind *kind, intptr_t id, struct itimerspec *value);

/* The timer has just been armed to repeat while game time is real time. It is to follow if that
 * changes. */
void timer_table_note(const struct timer_kind *kind, intptr_t id);

/* The timer is about to be deleted, or armed on real time. */
void timer_table_forget(const struct timer_kind *kind, intptr_t id);

void timer_table_init(void);
void timer_table_after_fork(void);
