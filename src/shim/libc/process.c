/* The ways in which a process ends without running destructors, or becomes another program. They
 * are the last chance to write the log. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ipc/page_launch.h"
#include "shim/host/hook.h"
#include "shim/host/next.h"
#include "shim/lifecycle.h"
#include "shim/log/log.h"
#include "shim/session/session.h"
#include "shim/session/setup.h"

EXPORT void _exit(int status)
{
    session_ensure();
    lifecycle_exit_abruptly();
    next._exit(status);
    __builtin_unreachable();
}

EXPORT void _Exit(int status)
{
    _exit(status);
}

static bool keeps_preload(char *const *variables)
{
    for (; variables && *variables; variables++) {
        if (strncmp(*variables, "LD_PRELOAD=", strlen("LD_PRELOAD=")) == 0)
            return strstr(*variables, next.self.name);
    }
    return false;
}

/* Leaves a note from which the launcher can tell why it saw no frame. It is safe after vfork. */
static void before_exec(const char *path, char *const *variables)
{
    session_ensure();
    log_drain(true);
    if (!page_has_launcher(session_page()) || !path)
        return;
    char full[PAGE_EXEC_PATH_MAX];
    bool is_relative = path[0] != '/' && strchr(path, '/');
    size_t length = is_relative && getcwd(full, sizeof(full) - 1) ? strlen(full) : 0;
    snprintf(full + length, sizeof(full) - length, "%s%s", length ? "/" : "", path);
    page_note_exec(session_page(), full, keeps_preload(variables));
}

static int exec_failed(int result)
{
    page_forget_exec(session_page());
    return result;
}

EXPORT int execve(const char *path, char *const arguments[], char *const variables[])
{
    before_exec(path, variables);
    return exec_failed(next.execve(path, arguments, variables));
}

EXPORT int execvpe(const char *file, char *const arguments[], char *const variables[])
{
    before_exec(file, variables);
    return exec_failed(next.execvpe(file, arguments, variables));
}

EXPORT int execv(const char *path, char *const arguments[])
{
    before_exec(path, environ);
    return exec_failed(next.execv(path, arguments));
}

EXPORT int execvp(const char *file, char *const arguments[])
{
    before_exec(file, environ);
    return exec_failed(next.execvp(file, arguments));
}

EXPORT int fexecve(int fd, char *const arguments[], char *const variables[])
{
    before_exec(NULL, variables);
    return next.fexecve(fd, arguments, variables);
}

/* glibc's execl and its like call its own execve directly, so they need hooks too. */
static int exec_list(__typeof__(execve) *exec, const char *path, const char *first, va_list list,
                     bool has_variables)
{
    size_t count = 1;
    va_list copy;
    va_copy(copy, list);
    for (const char *argument = first; argument; count++)
        argument = va_arg(copy, const char *);
    va_end(copy);

    char *arguments[count];
    arguments[0] = (char *)first;
    for (size_t i = 1; i < count; i++)
        arguments[i] = va_arg(list, char *);
    return exec(path, arguments, has_variables ? va_arg(list, char **) : environ);
}

#define EXEC_LIST_HOOK(name, exec, has_variables)                                                  \
    EXPORT int name(const char *path, const char *first, ...)                                      \
    {                                                                                              \
        va_list list;                                                                              \
        va_start(list, first);                                                                     \
        int result = exec_list(exec, path, first, list, has_variables);                            \
        va_end(list);                                                                              \
        return result;                                                                             \
    }

EXEC_LIST_HOOK(execl, execve, false)
EXEC_LIST_HOOK(execle, execve, true)
EXEC_LIST_HOOK(execlp, execvpe, false)
