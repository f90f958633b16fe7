/* Watches what Wine's threads ask of wineserver. Only the imports of Wine's ntdll.so are changed,
 * so no other program pays for this. */
#include <errno.h>
#include <fcntl.h>

#include "shim/host/next.h"
#include "shim/host/wine_stack.h"
#include "shim/link/imports.h"

#define REQUEST_SIZE 64

/* Wine 8 builds NtCurrentTeb with Microsoft's calling convention, and later versions with ours. For
 * a function that has no parameters, ours serves for both. */
static void *(*current_block)(void);

static THREAD_LOCAL bool has_met_server;

/* A thread's first request introduces it to the server. Wine has given it its block by then. */
static void meet_server(int fd)
{
    int saved_errno = errno;
    has_met_server = fd > STDERR_FILENO && fcntl(fd, F_GETPIPE_SZ) > 0;
    if (has_met_server)
        wine_thread_block = current_block();
    errno = saved_errno;
}

static ssize_t hook_write(int fd, const void *data, size_t size)
{
    if (!has_met_server && size == REQUEST_SIZE)
        meet_server(fd);
    return write(fd, data, size);
}

static void hook_ntdll(const struct object *ntdll)
{
    current_block = object_symbol(ntdll, "NtCurrentTeb");
    if (current_block && object_symbol(ntdll, "wine_server_call"))
        imports_replace(ntdll, "write", hook_write);
}

__attribute__((constructor)) static void watch_for_ntdll(void)
{
    imports_watch("ntdll.so", hook_ntdll);
}
