/* For Wine. Prints how much game time each way of waiting took. See test_runtimes.py. */
#include <windows.h>

#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>

static double counter_s(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

static void report(const char *name)
{
    static double last_s;
    double now_s = counter_s();
    printf("%s %f\n", name, now_s - last_s);
    fflush(stdout);
    last_s = now_s;
}

int main(void)
{
    DWORD span_ms = (DWORD)(strtod(getenv("SPAN"), NULL) * 1000);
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
    report("start");
    for (double end_s = counter_s() + span_ms / 1e3; counter_s() < end_s; Sleep(33)) {
        glClear(GL_COLOR_BUFFER_BIT);
        SwapBuffers(device);
    }
    report("QueryPerformanceCounter");
    for (DWORD start = GetTickCount(); GetTickCount() - start < span_ms;)
        Sleep(10);
    report("GetTickCount");
    Sleep(span_ms);
    report("Sleep");
    WaitForSingleObject(CreateEventA(NULL, TRUE, FALSE, NULL), span_ms);
    report("WaitForSingleObject");
    return 0;
}
