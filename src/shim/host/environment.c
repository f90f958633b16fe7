#include "shim/host/environment.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SPARE_ENTRIES 4

static char **find(const char *name, size_t length)
{
    char **entry = environ;
    while (entry && *entry && (strncmp(*entry, name, length) != 0 || (*entry)[length] != '='))
        entry++;
    return entry;
}

const char *environment_get(const char *name)
{
    char **entry = find(name, strlen(name));
    return entry && *entry ? *entry + strlen(name) + 1 : NULL;
}

void environment_put(char *entry)
{
    static char **ours;
    static size_t room;
    if (!environ)
        return;
    char **place = find(entry, strcspn(entry, "="));
    size_t count = (size_t)(place - environ);
    if (!*place && (environ != ours || count + 1 >= room)) {
        room = count + SPARE_ENTRIES;
        ours = mmap(NULL, room * sizeof(*ours), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                    -1, 0);
        if (ours == MAP_FAILED)
            return;
        environ = memcpy(ours, environ, count * sizeof(*ours));
    }
    environ[count] = entry;
}
