#include "shim/host/scheduler.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "shim/host/next.h"

/* In a thread's stat file, its user and system times come this many fields after its state. */
#define FIELDS_BEFORE_TIMES 11
#define TICK_NS (10 * NS_PER_MS)
/* A game connects to its display early, and so gets a low descriptor. */
#define DESCRIPTORS 128

static void read_about(int32_t thread, const char *file, char *text, size_t size)
{
    char path[64];
    snprintf(path, sizeof(path), "/proc/%d/task/%d/%s", thread, thread, file);
    file_read(path, text, size);
}

static const char *next_field(const char *field)
{
    field += strcspn(field, " ");
    return field + strspn(field, " ");
}

/* The kernel has an exact clock for each thread, but only the thread's own process may read it. */
static int64_t cpu_ns(int32_t thread, const char *state)
{
    struct timespec time;
    if (clock_source((clockid_t)(~(uint32_t)thread << 3 | 6), &time) == 0)
        return ns_from_timespec(&time);
    const char *times = state;
    for (int i = 0; i < FIELDS_BEFORE_TIMES; i++)
        times = next_field(times);
    return (text_number(times) + text_number(next_field(times))) * TICK_NS;
}

struct thread_state scheduler_look(int32_t thread)
{
    char text[256];
    int saved_errno = errno;
    read_about(thread, "stat", text, sizeof(text));
    const char *name_end = strrchr(text, ')');
    const char *state = name_end ? next_field(name_end) : "";
    bool can_run = *state && strchr("RDTt", *state);
    struct thread_state found = {can_run, can_run ? cpu_ns(thread, state) : 0};
    errno = saved_errno;
    return found;
}

bool scheduler_is_napping(int32_t thread)
{
    char text[16];
    int saved_errno = errno;
    read_about(thread, "syscall", text, sizeof(text));
    errno = saved_errno;
    int64_t call = text_number(text);
#ifdef SYS_clock_nanosleep_time64
    if (call == SYS_clock_nanosleep_time64)
        return true;
#endif
    return call == SYS_nanosleep || call == SYS_clock_nanosleep;
}

static int32_t find_in_folder(int folder, bool (*is_ignored)(int32_t thread))
{
    _Alignas(struct dirent64) char entries[512];
    for (long size; (size = next.syscall(SYS_getdents64, folder, entries, sizeof(entries))) > 0;) {
        for (long at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            int32_t thread = (int32_t)text_number(entry->d_name);
            if (thread > 0 && !is_ignored(thread) && scheduler_look(thread).can_run)
                return thread;
            at += entry->d_reclen;
        }
    }
    return 0;
}

static int32_t find_in_process(int32_t thread, bool (*is_ignored)(int32_t thread))
{
    char path[32];
    snprintf(path, sizeof(path), "/proc/%d/task", thread);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return 0;
    int32_t found = find_in_folder(folder, is_ignored);
    close(folder);
    return found;
}

/* The X server, a compositor and Wine's server all answer on their first thread. */
static int32_t find_server(void)
{
    pid_t self = getpid();
    pid_t last = 0;
    for (int fd = 0; fd < DESCRIPTORS; fd++) {
        struct ucred peer;
        socklen_t size = sizeof(peer);
        if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.pid <= 0 ||
            peer.pid == self || peer.pid == last)
            continue;
        last = peer.pid;
        if (scheduler_look(peer.pid).can_run)
            return peer.pid;
    }
    return 0;
}

int32_t scheduler_find_helper(int32_t thread, bool (*is_ignored)(int32_t thread))
{
    int saved_errno = errno;
    int32_t found = find_in_process(thread, is_ignored);
    if (!found)
        found = find_server();
    errno = saved_errno;
    return found;
}
