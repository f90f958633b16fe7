/* Hooks the system calls with which a Windows program waits. They are functions of Wine's ntdll.so,
 * and lie above wineserver, esync, fsync and ntsync, so they are the same whichever of those is in
 * use. Only pointers inside Wine's libraries are changed. */
#pragma once

#include "base/objects.h"

typedef uint32_t nt_status;
#define NT_SUCCESS 0 /* A wait adds the index of the object that ended it. */
#define NT_USER_APC 0xc0
#define NT_TIMEOUT 0x102
#define NT_OBJECTS_MAX 64

/* Windows' BOOLEAN is one byte, and the rest of its register may hold anything. */
typedef uint32_t nt_flag;
static inline bool nt_is_set(nt_flag flag)
{
    return (uint8_t)flag != 0;
}

/* A time is in units of 100 ns. It is a span if it is negative, and otherwise counts from 1601. */
/* clang-format off */
#define NT_FUNCTIONS(X) \
    X(NtWaitForSingleObject, (void *handle, nt_flag alertable, const int64_t *timeout), \
      (handle, alertable, timeout)) \
    X(NtWaitForMultipleObjects, \
      (uint32_t count, void *const *handles, nt_flag any, nt_flag alertable, const int64_t *timeout), \
      (count, handles, any, alertable, timeout)) \
    X(NtDelayExecution, (nt_flag alertable, const int64_t *timeout), (alertable, timeout)) \
    X(NtSetTimer, \
      (void *handle, const int64_t *due, void *routine, void *argument, nt_flag resume, \
       uint32_t period_ms, uint8_t *state), \
      (handle, due, routine, argument, resume, period_ms, state)) \
    X(NtCancelTimer, (void *handle, uint8_t *state), (handle, state)) \
    X(NtClose, (void *handle), (handle))
/* clang-format on */

struct nt_functions {
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define X(name, parameters, arguments) nt_status(*name) parameters;
    NT_FUNCTIONS(X)
#undef X
};

/* Wine's own functions, with our calling convention. */
extern struct nt_functions nt;

/* Fills in `nt`, and sends the program's system calls to `hooks`. It does nothing if this Wine is
 * not as we expect. ntdll.so must not have started yet. */
void nt_hook_system_calls(const struct object *ntdll, const struct nt_functions *hooks);

/* Wine's other libraries call ntdll.so directly. This sends the calls that one of them makes to
 * NtWaitForMultipleObjects to `hook`, which is the same for all. */
void nt_hook_library_waits(const struct object *library,
                           __typeof__(nt.NtWaitForMultipleObjects) hook);

/* This does the same for NtDelayExecution. */
void nt_hook_library_delays(const struct object *library, __typeof__(nt.NtDelayExecution) hook);
