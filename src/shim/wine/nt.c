#include "shim/wine/nt.h"

#include <stddef.h>

#include "shim/link/imports.h"

/* Wine 8.0 builds these functions with Windows' calling convention, and Wine 10.0 with ours. */
#if defined(__x86_64__)
#define WINDOWS_CALL __attribute__((ms_abi))
#elif defined(__i386__)
#define WINDOWS_CALL __attribute__((stdcall))
#else
#define WINDOWS_CALL
#endif

struct nt_functions nt;

static enum {
    UNHOOKED,
    OUR_CONVENTION,
    WINDOWS_CONVENTION
} convention;
static struct nt_functions hooked;
static __typeof__(nt.NtWaitForMultipleObjects) library_hook;
static __typeof__(nt.NtDelayExecution) delay_hook;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define X(name, parameters, arguments)                                                             \
    static void *found_##name;                                                                     \
    static nt_status to_windows_##name parameters                                                  \
    {                                                                                              \
        return ((nt_status(WINDOWS_CALL *) parameters)found_##name)arguments;                      \
    }                                                                                              \
    static WINDOWS_CALL nt_status from_windows_##name parameters                                   \
    {                                                                                              \
        return hooked.name arguments;                                                              \
    }
NT_FUNCTIONS(X)
#undef X
/* NOLINTEND(bugprone-macro-parentheses) */

static WINDOWS_CALL nt_status from_windows_library(uint32_t count, void *const *handles,
                                                   nt_flag any, nt_flag alertable,
                                                   const int64_t *timeout)
{
    return library_hook(count, handles, any, alertable, timeout);
}

static WINDOWS_CALL nt_status from_windows_delay(nt_flag alertable, const int64_t *timeout)
{
    return delay_hook(alertable, timeout);
}

/* Calls NtQueryPerformanceCounter(&counter, NULL) in a way that suits both conventions, and looks
 * at what it did. */
static bool has_windows_convention(void *query_counter)
{
#if defined(__x86_64__)
    /* Our first two arguments travel in the registers rdi and rsi, and Windows' in rcx and rdx,
     * which are our fourth and third. The last four are the room that Windows' callers leave on
     * the stack. */
    int64_t ours = -1;
    int64_t windows = -1;
    ((void (*)(int64_t *, void *, void *, int64_t *, long, long, long, long, long,
               long))query_counter)(&ours, NULL, NULL, &windows, 0, 0, 0, 0, 0, 0);
    return windows != -1;
#elif defined(__i386__)
    /* With Windows' convention, a function takes its arguments off the stack. */
    int64_t counter;
    int64_t *argument = &counter;
    uintptr_t stack_after;
    __asm__ volatile("mov %%esp, %%esi\n\t"
                     "and $-16, %%esp\n\t"
                     "sub $8, %%esp\n\t"
                     "push $0\n\t"
                     "push %%ecx\n\t"
                     "call *%%edx\n\t"
                     "mov %%esp, %%eax\n\t"
                     "mov %%esi, %%esp"
                     : "=a"(stack_after), "+c"(argument), "+d"(query_counter)
                     :
                     : "esi", "memory", "cc");
    return stack_after % 16 != 0;
#else
    return false;
#endif
}

void nt_hook_system_calls(const struct object *ntdll, const struct nt_functions *hooks)
{
    void *query_counter = object_symbol(ntdll, "NtQueryPerformanceCounter");
    /* A Wine that has this function gives system calls a stack of their own, and returns from a
     * wait before it runs the program's queued routines. */
    bool is_known = query_counter && object_symbol(ntdll, "KeUserModeCallback");
#define X(name, parameters, arguments)                                                             \
    found_##name = object_symbol(ntdll, #name);                                                    \
    is_known = is_known && found_##name;
    NT_FUNCTIONS(X)
#undef X
    if (!is_known)
        return;
    bool is_windows = has_windows_convention(query_counter);
    convention = is_windows ? WINDOWS_CONVENTION : OUR_CONVENTION;
    hooked = *hooks;
    /* The table of system calls is a constant array of pointers to these functions. */
#define X(name, parameters, arguments)                                                             \
    nt.name = is_windows ? to_windows_##name : (__typeof__(nt.name))found_##name;                  \
    imports_replace_pointer(ntdll, found_##name,                                                   \
                            is_windows ? (void *)from_windows_##name : (void *)hooks->name);
    NT_FUNCTIONS(X)
#undef X
}

void nt_hook_library_waits(const struct object *library,
                           __typeof__(nt.NtWaitForMultipleObjects) hook)
{
    library_hook = hook;
    if (convention != UNHOOKED)
        imports_replace(library, "NtWaitForMultipleObjects",
                        convention == WINDOWS_CONVENTION ? (void *)from_windows_library
                                                         : (void *)hook);
}

void nt_hook_library_delays(const struct object *library, __typeof__(nt.NtDelayExecution) hook)
{
    delay_hook = hook;
    if (convention != UNHOOKED)
        imports_replace(library, "NtDelayExecution",
                        convention == WINDOWS_CONVENTION ? (void *)from_windows_delay
                                                         : (void *)hook);
}
