#include "shim/host/old_glibc.h"

#include <errno.h>

#include "shim/host/next.h"
#include "shim/session/session.h"

/* dlopen insists on one of the modes, and glibc's internal form on this flag besides. */
#define INTERNAL_DLOPEN 0x80000000

void old_glibc_complete(void)
{
    static const char *const libraries[] = {"libdl.so.2", "libpthread.so.0", "librt.so.1"};
    if (next.dlsym && next.pthread_create && next.timer_create)
        return;
    void *(*open_library)(const char *, int) = objects_find("__libc_dlopen_mode", -1).address;
    for (size_t i = 0; open_library && i < COUNT_OF(libraries); i++)
        open_library(libraries[i], (int)(RTLD_NOW | INTERNAL_DLOPEN));
    next_resolve_again();
}

/* Hidden, so that our own calls come here and nobody else's do. A program that dlopens us has glibc
 * ahead of us. */
#define BORROW(type, name, parameters, arguments, otherwise)                                       \
    __asm__(".hidden " #name);                                                                     \
    type name parameters                                                                           \
    {                                                                                              \
        static __typeof__(name) *_Atomic found;                                                    \
        __typeof__(name) *real = found;                                                            \
        if (!real)                                                                                 \
            found = real = objects_find(#name, next.self.index).address;                           \
        if (!real)                                                                                 \
            found = real = objects_find(#name, -1).address;                                        \
        return real ? real arguments : otherwise;                                                  \
    }

BORROW(void *, dlopen, (const char *path, int mode), (path, mode), NULL)
BORROW(int, dlclose, (void *handle), (handle), -1)
BORROW(char *, dlerror, (void), (), NULL)
BORROW(int, pthread_detach, (pthread_t thread), (thread), ENOSYS)
BORROW(int, pthread_once, (pthread_once_t * once, void (*run)(void)), (once, run), ENOSYS)
BORROW(void, pthread_testcancel, (void), (), (void)0)
BORROW(int, pthread_condattr_setclock, (pthread_condattr_t * attributes, clockid_t clock),
       (attributes, clock), ENOSYS)
BORROW(int, pthread_condattr_setpshared, (pthread_condattr_t * attributes, int shared),
       (attributes, shared), ENOSYS)
