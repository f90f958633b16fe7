/* For Wine. An OpenGL game that holds itself to 10 FPS with the kind of wait that its first
 * argument names, for as many frames as its second says. See test_wine.py.
 *
 * It prints "frame" and that frame's dt in seconds. A second thread waits in the same way, and
 * prints "other" and the length of each wait. The exit status is 2 if a wait returns the wrong
 * thing. */
#include <windows.h>

#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PERIOD_MS 100
#define TICKS_PER_MS 10000LL

struct limiter {
    HANDLE event; /* It is signalled only in the kind "interrupted". */
    HANDLE timer;
    LONGLONG due;
};

static const char *kind;
static HANDLE stop;
static HANDLE request;
static HANDLE answer;

static double counter_s(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

static BOOL is(const char *name)
{
    return strcmp(kind, name) == 0;
}

static void expect(DWORD result, DWORD expected)
{
    if (result == expected)
        return;
    printf("a wait returned %lu, not %lu\n", result, expected);
    exit(2);
}

static void report(const char *name, double seconds)
{
    char line[64];
    DWORD size = (DWORD)snprintf(line, sizeof(line), "%s %f\n", name, seconds);
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), line, size, &size, NULL);
}

static void arm(const struct limiter *limiter, LONGLONG due, LONG period_ms)
{
    LARGE_INTEGER time = {.QuadPart = due};
    expect((DWORD)SetWaitableTimer(limiter->timer, &time, period_ms, NULL, NULL, FALSE), TRUE);
}

static struct limiter limiter_create(void)
{
    struct limiter limiter = {CreateEventA(NULL, FALSE, FALSE, NULL),
                              CreateWaitableTimerA(NULL, is("timer-early"), NULL), 0};
    if (is("timer-periodic") || is("timer-early"))
        arm(&limiter, -PERIOD_MS * TICKS_PER_MS, is("timer-periodic") ? PERIOD_MS : 0);
    GetSystemTimeAsFileTime((FILETIME *)&limiter.due);
    return limiter;
}

static DWORD wait_with_messages(DWORD count, const HANDLE *handles, DWORD timeout_ms)
{
    for (;;) {
        DWORD result = MsgWaitForMultipleObjects(count, handles, FALSE, timeout_ms, QS_ALLINPUT);
        if (result != WAIT_OBJECT_0 + count)
            return result;
        for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);)
            DispatchMessageA(&message);
    }
}

static void limiter_wait(struct limiter *limiter)
{
    HANDLE both[] = {limiter->event, limiter->timer};
    if (is("single") || is("interrupted")) {
        expect(WaitForSingleObject(limiter->event, PERIOD_MS), WAIT_TIMEOUT);
    } else if (is("multiple")) {
        expect(WaitForMultipleObjects(2, both, FALSE, PERIOD_MS), WAIT_TIMEOUT);
    } else if (is("messages")) {
        PostThreadMessageA(GetCurrentThreadId(), WM_USER, 0, 0);
        expect(wait_with_messages(0, NULL, PERIOD_MS), WAIT_TIMEOUT);
    } else if (is("alertable")) {
        expect(SleepEx(PERIOD_MS, TRUE), 0);
    } else if (is("timer")) {
        arm(limiter, -PERIOD_MS * TICKS_PER_MS, 0);
        expect(WaitForSingleObject(limiter->timer, INFINITE), WAIT_OBJECT_0);
        expect(WaitForSingleObject(limiter->timer, 0), WAIT_TIMEOUT);
    } else if (is("timer-absolute")) {
        limiter->due += PERIOD_MS * TICKS_PER_MS;
        arm(limiter, limiter->due, 0);
        expect(WaitForSingleObject(limiter->timer, INFINITE), WAIT_OBJECT_0);
    } else if (is("timer-early")) {
        expect(WaitForMultipleObjects(2, both, FALSE, 1000), WAIT_OBJECT_0 + 1);
        arm(limiter, -PERIOD_MS * TICKS_PER_MS, 0);
    } else if (is("timer-messages")) {
        arm(limiter, -PERIOD_MS * TICKS_PER_MS, 0);
        expect(wait_with_messages(1, &limiter->timer, INFINITE), WAIT_OBJECT_0);
    } else {
        expect((DWORD)is("timer-periodic"), TRUE);
        expect(WaitForSingleObject(limiter->timer, INFINITE), WAIT_OBJECT_0);
    }
}

static DWORD WINAPI other_thread(void *unused)
{
    struct limiter limiter = limiter_create();
    for (double last_s = counter_s(); WaitForSingleObject(stop, 0) == WAIT_TIMEOUT;) {
        limiter_wait(&limiter);
        double now_s = counter_s();
        report("other", now_s - last_s);
        last_s = now_s;
    }
    return 0;
}

static DWORD WINAPI worker_thread(void *unused)
{
    while (WaitForSingleObject(request, INFINITE) == WAIT_OBJECT_0) {
        /* This takes a few milliseconds whatever the game's clock does. */
        for (volatile int i = 0; i < 2000000; i++)
            continue;
        SetEvent(answer);
    }
    return 0;
}

/* Has the worker signal the limiter's own event, which must end the wait for it. */
static void interrupt(const struct limiter *limiter)
{
    answer = limiter->event;
    report("interrupting", 0);
    SetEvent(request);
    expect(WaitForSingleObject(limiter->event, PERIOD_MS * 4 / 5), WAIT_OBJECT_0);
    report("interrupted", 0);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 1;
    kind = argv[1];
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof(format),
                                    .nVersion = 1,
                                    .dwFlags =
                                        PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER};
    HDC device =
        GetDC(CreateWindowA("STATIC", "game", WS_POPUP | WS_VISIBLE, 0, 0, 64, 64, 0, 0, 0, 0));
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    if (!wglMakeCurrent(device, wglCreateContext(device)))
        return 1;
    SwapBuffers(device);

    stop = CreateEventA(NULL, TRUE, FALSE, NULL);
    request = CreateEventA(NULL, FALSE, FALSE, NULL);
    HANDLE job_done = CreateEventA(NULL, FALSE, FALSE, NULL);
    CreateThread(NULL, 0, worker_thread, NULL, 0, NULL);
    CreateThread(NULL, 0, other_thread, NULL, 0, NULL);
    struct limiter limiter = limiter_create();
    double last_s = counter_s();
    for (int frame = 0; frame < atoi(argv[2]); frame++) {
        /* The job's timeout is as short as the limiter's, and must never be cut. */
        answer = job_done;
        SetEvent(request);
        expect(WaitForSingleObject(job_done, PERIOD_MS), WAIT_OBJECT_0);
        if (is("interrupted") && frame % 4 == 3)
            interrupt(&limiter);
        glClear(GL_COLOR_BUFFER_BIT);
        SwapBuffers(device);
        limiter_wait(&limiter);
        double now_s = counter_s();
        report("frame", now_s - last_s);
        last_s = now_s;
    }
    SetEvent(stop);
    return 0;
}
