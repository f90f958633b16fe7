/* The real time, by a system call that no preload can see. */
#pragma once

#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>

static inline long raw_call(long number, long a, long b, long c)
{
#if defined(__x86_64__)
    register long d __asm__("r10") = 0;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(d)
                     : "rcx", "r11", "memory");
    return number;
#elif defined(__i386__)
    __asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c), "S"(0) : "memory");
    return number;
#else
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c;
    register long x3 __asm__("x3") = 0;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3) : "memory");
    return x0;
#endif
}

/* The system calls that take this program's struct timespec. */
#if defined(__i386__) && defined(__USE_TIME_BITS64)
#define CALL_FUTEX SYS_futex_time64
#define CALL_CLOCK_GETTIME SYS_clock_gettime64
#define CALL_CLOCK_NANOSLEEP SYS_clock_nanosleep_time64
#else
#define CALL_FUTEX SYS_futex
#define CALL_CLOCK_GETTIME SYS_clock_gettime
#define CALL_CLOCK_NANOSLEEP SYS_clock_nanosleep
#endif

static inline int64_t ns_of(struct timespec time)
{
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static inline struct timespec timespec_of(int64_t ns)
{
    return (struct timespec){(time_t)(ns / 1000000000), (long)(ns % 1000000000)};
}

/* What the oldest system calls take, however wide time_t is. */
struct raw_time {
    long seconds;
    long fraction;
};

static inline int64_t raw_clock_ns(clockid_t clock)
{
    struct raw_time now = {0, 0};
    raw_call(SYS_clock_gettime, clock, (long)&now, 0);
    return now.seconds * INT64_C(1000000000) + now.fraction;
}

static inline int64_t raw_ns(void)
{
    return raw_clock_ns(CLOCK_MONOTONIC);
}

static inline void raw_sleep_until(int64_t ns)
{
    struct raw_time deadline = {(long)(ns / 1000000000), (long)(ns % 1000000000)};
    while (raw_ns() < ns)
        raw_call(SYS_clock_nanosleep, CLOCK_MONOTONIC, TIMER_ABSTIME, (long)&deadline);
}

static inline void raw_work(int64_t ns)
{
    for (int64_t end = ns ? raw_ns() + ns : 0; ns && raw_ns() < end;)
        continue;
}

/* The time as a game sees it. */
static inline int64_t seen_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return ns_of(now);
}
