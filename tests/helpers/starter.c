/* Prints its game time and the real time, and then starts another program. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "raw.h"

int main(int argc, char **argv)
{
    int status = 1;
    printf("starter %lld %lld\n", (long long)seen_ns(CLOCK_MONOTONIC), (long long)raw_ns());
    fflush(stdout);
    if (argc > 1 && fork() == 0)
        _exit(execv(argv[1], argv + 1));
    wait(&status);
    return status != 0;
}
