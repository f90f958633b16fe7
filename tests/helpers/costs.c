/* For the benchmark. Prints "name value" lines.
 *
 * costs reads N    picoseconds a clock read, while two threads make N each, after some frames
 * costs frames N   picoseconds a swap on the fake GL, and resident KiB after N/10 and N of them
 * costs starts N VARIABLE=VALUE...   median nanoseconds to run `costs` with that environment */
#include <dlfcn.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "raw.h"

#define OPENING_FRAMES 40

static long count;

static void *read_clock(void *cost_ps)
{
    struct timespec now;
    int64_t start_ns = raw_ns();
    for (long i = 0; i < count; i++)
        clock_gettime(CLOCK_MONOTONIC, &now);
    *(int64_t *)cost_ps = (raw_ns() - start_ns) * 1000 / count;
    return NULL;
}

static void *find_swap(void)
{
    return dlsym(dlopen("libfakegl.so", RTLD_NOW), "glXSwapBuffers");
}

/* The shim watches a game's threads from its first frame, which adds to the cost of a read. */
static void time_reads(void)
{
    void (*swap)(void *, unsigned long) = find_swap();
    for (int i = 0; i < OPENING_FRAMES; i++)
        swap(NULL, 1);
    int64_t cost_ps[2];
    pthread_t other;
    pthread_create(&other, NULL, read_clock, &cost_ps[0]);
    read_clock(&cost_ps[1]);
    pthread_join(other, NULL);
    printf("ps %lld\n", (long long)(cost_ps[0] + cost_ps[1]) / 2);
}

static long resident_kib(void)
{
    char text[2048] = "";
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    if (!file || fread(text, 1, sizeof(text) - 1, file) == 0 || !strstr(text, "Rss:"))
        abort();
    fclose(file);
    return strtol(strstr(text, "Rss:") + strlen("Rss:"), NULL, 10);
}

/* The rest lets a log's writer catch up, as it would between the frames of any real game. */
static int64_t swap_and_rest(void (*swap)(void *, unsigned long), long frames, const char *name)
{
    int64_t start_ns = raw_ns();
    for (long i = 0; i < frames; i++)
        swap(NULL, 1);
    int64_t took_ns = raw_ns() - start_ns;
    raw_sleep_until(raw_ns() + 300000000);
    printf("%s %ld\n", name, resident_kib());
    return took_ns;
}

static void time_frames(void)
{
    void *swap = find_swap();
    int64_t took_ns = swap_and_rest(swap, count / 10, "early_kib");
    took_ns += swap_and_rest(swap, count - count / 10, "late_kib");
    printf("ps %lld\n", (long long)(took_ns * 1000 / count));
}

static int ascending(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void time_starts(char *self, char **variables)
{
    int64_t took_ns[count];
    for (long i = 0; i < count; i++) {
        pid_t child;
        took_ns[i] = -raw_ns();
        if (posix_spawn(&child, self, NULL, NULL, (char *[]){self, NULL}, variables) != 0)
            abort();
        waitpid(child, NULL, 0);
        took_ns[i] += raw_ns();
    }
    qsort(took_ns, (size_t)count, sizeof(took_ns[0]), ascending);
    printf("ns %lld\n", (long long)took_ns[count / 2]);
}

int main(int argc, char **argv)
{
    count = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    if (count <= 0)
        return 0;
    if (strcmp(argv[1], "reads") == 0)
        time_reads();
    else if (strcmp(argv[1], "frames") == 0)
        time_frames();
    else
        time_starts(argv[0], argv + 3);
    return 0;
}
