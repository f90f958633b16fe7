/* A GLX game for the benchmark: a 64x64 window, and work by script. A frame starts with glClear.
 * Usage: workload KIND BASE_US. The file $WORK_FILE keeps the CPU time that each frame's work had
 * taken so far, so that a limiter's own share can be told. */
#include <GL/glx.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "demo/window.h"
#include "raw.h"

#define FRAMES_MAX 1000000
#define MS INT64_C(1000000)

static int64_t work_of(const char *kind, int64_t base_ns, long frame, int64_t elapsed_ns)
{
    static unsigned short seed[3] = {1, 2, 3};
    if (strcmp(kind, "random") == 0)
        return 2 * MS + nrand48(seed) % (6 * MS);
    if (strcmp(kind, "alternating") == 0)
        return frame % 2 ? 10 * MS : 2 * MS;
    if (strcmp(kind, "spikes") == 0)
        return frame % 60 == 59 ? 12 * MS : base_ns;
    if (strcmp(kind, "scenes") == 0)
        return elapsed_ns / (1500 * MS) % 2 ? 8 * MS : base_ns;
    return base_ns;
}

int main(int argc, char **argv)
{
    const char *path = getenv("WORK_FILE");
    int fd = path ? open(path, O_RDWR | O_CREAT | O_TRUNC, 0600) : -1;
    if (argc != 3 || fd < 0 || ftruncate(fd, FRAMES_MAX * sizeof(int64_t)) != 0)
        return 2;
    int64_t *spent_ns =
        mmap(NULL, FRAMES_MAX * sizeof(int64_t), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    struct demo_window window;
    const char *problem = window_open(&window, "workload", 64, 64);
    if (problem) {
        puts(problem);
        return 1;
    }
    int64_t base_ns = strtol(argv[2], NULL, 10) * 1000;
    int64_t start_ns = raw_ns();
    int64_t total_ns = 0;
    for (long frame = 0; frame < FRAMES_MAX; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        total_ns -= raw_clock_ns(CLOCK_THREAD_CPUTIME_ID);
        raw_work(work_of(argv[1], base_ns, frame, raw_ns() - start_ns));
        total_ns += raw_clock_ns(CLOCK_THREAD_CPUTIME_ID);
        spent_ns[frame] = total_ns;
        window_present(&window);
    }
    return 0;
}
