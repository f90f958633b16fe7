#include "seeds.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "raw.h"

/* The pid has to work as one too. */
static unsigned checked_pid(void)
{
    pid_t self = getpid();
    char link[32] = "";
    int status = -1;
    pid_t child = fork();
    if (child == 0)
        _exit(getppid() != self);
    if (wait(&status) != child || status != 0 || kill(self, 0) != 0 ||
        readlink("/proc/self", link, sizeof(link) - 1) < 0 || strtol(link, NULL, 10) != self)
        abort();
    return (unsigned)self;
}

static unsigned from_device(bool buffered)
{
    unsigned seed = 0;
    FILE *device = fopen("/dev/urandom", "re");
    if (!device || (buffered ? fread(&seed, 1, sizeof(seed), device)
                             : (size_t)read(fileno(device), &seed, sizeof(seed))) != sizeof(seed))
        abort();
    fclose(device);
    return seed;
}

unsigned seed_from(const char *source)
{
    unsigned seed = 0;
    if (strcmp(source, "pid") == 0)
        return checked_pid();
    if (strcmp(source, "date") == 0)
        return (unsigned)(seen_ns(CLOCK_REALTIME) / 1000);
    if (strcmp(source, "read") == 0 || strcmp(source, "fread") == 0)
        return from_device(source[0] == 'f');
    if (strcmp(source, "unreachable") == 0)
        return (unsigned)seen_ns(CLOCK_PROCESS_CPUTIME_ID);
    if ((strcmp(source, "getrandom") == 0 && getrandom(&seed, sizeof(seed), 0) < 0) ||
        (strcmp(source, "getentropy") == 0 && getentropy(&seed, sizeof(seed)) < 0) ||
        (strcmp(source, "syscall") == 0 && syscall(SYS_getrandom, &seed, sizeof(seed), 0) < 0))
        abort();
    return seed;
}
