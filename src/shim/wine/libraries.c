/* Hooks Wine's libraries as they are loaded, and sees which threads it runs. The shim
 * exports nothing for this, so no other program pays for it. */
#include <errno.h>
#include <fcntl.h>

#include <unistd.h>

#include "shim/host/wine_stack.h"
#include "shim/link/imports.h"
#include "shim/wine/sound_timer.h"
#include "shim/wine/waits.h"

/* A request to the server starts with this many bytes, and goes into the thread's own pipe. */
#define REQUEST_SIZE 64

/* It has no parameters, so our calling convention serves even if it has Windows'. */
static void *(*current_block)(void);

/* A thread's first request introduces it to the server. Wine has given it its block by then. */
static ssize_t hook_write(int fd, const void *data, size_t size)
{
    if (!wine_thread_block && size == REQUEST_SIZE && fd > STDERR_FILENO) {
        int saved_errno = errno;
        if (fcntl(fd, F_GETPIPE_SZ) > 0)
            wine_thread_block = current_block();
        errno = saved_errno;
    }
    return write(fd, data, size);
}

static void hook_ntdll(const struct object *ntdll)
{
    current_block = object_symbol(ntdll, "NtCurrentTeb");
    if (!current_block || !object_symbol(ntdll, "wine_server_call"))
        return;
    imports_replace(ntdll, "write", hook_write);

    nt_hook_system_calls(ntdll, &wine_wait_hooks);
}

static void hook_message_waits(const struct object *library)
{
    nt_hook_library_waits(library, wine_wait_for_messages);
}

__attribute__((constructor)) static void watch_for_wine(void)
{
    /* Wine 8 waits for messages in its display driver, and Wine 10 in win32u. */
    static struct imports_watch watches[] = {
        {"ntdll.so", hook_ntdll},           {"win32u.so", hook_message_waits},
        {"winex11.so", hook_message_waits}, {"winepulse.so", sound_timer_hook},
        {"winealsa.so", sound_timer_hook},  {NULL, NULL},
    };
    imports_watch(watches);
}
