/* A Direct3D 11 game for Wine, built with ../helpers/arguments.c. It takes NAME=VALUE arguments,
 * and the first value in each list is the default.
 *
 * limiter=none|sleep|hybrid|spin|timer|periodic|event|message|present
 * fps=30            the limiter's rate; present is Present(2), and goes by the display
 * tick=delta|locked whether the world moves by the measured time, or by 1/fps each frame
 * seconds=N         when to quit, on its own clock; without this it plays on
 * frames=N          the same, in frames
 * queue=N           how many frames may wait to be shown; without this Direct3D chooses
 * sim_us=0          the work of each frame, and sim_more_us=0 up to this much more, at random
 * side=64           the window's size
 * sound=FILE        a WAV file to play meanwhile
 * trace=FILE        gets "real_ns dt_ns input_ns" for each frame, on Linux's real monotonic clock
 *
 * Each frame prints "dt SECONDS", which is how far the world moved. */
#define COBJMACROS
#include <windows.h>

#include <d3d11.h>
#include <stdio.h>
#include <stdlib.h>

#include "../helpers/arguments.h"

#define SIDE 64
#define BOX 16
#define SPIN_MS 2
#define DRAIN_MS 300
#define LINUX_CLOCK_GETTIME 228
#define LINUX_CLOCK_MONOTONIC 1

enum limiter {
    NONE,
    SLEEP,
    HYBRID,
    SPIN,
    TIMER,
    PERIODIC,
    EVENT,
    MESSAGE,
    PRESENT
};

static IDXGISwapChain *swap_chain;
static ID3D11DeviceContext *context;
static ID3D11Resource *back_buffer;
static ID3D11RenderTargetView *back_view;
static ID3D11Texture2D *box;
static HANDLE timer;
static HANDLE event;

static void require(HRESULT result, const char *what)
{
    if (FAILED(result)) {
        fprintf(stderr, "%s failed: %#lx\n", what, (unsigned long)result);
        exit(3);
    }
}

static double now_s(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

/* Wine lets a program make Linux's system calls, and no preload can see those. */
static long long raw_ns(void)
{
    long long time[2] = {0, 0};
    long long call = LINUX_CLOCK_GETTIME;
    __asm__ volatile("syscall"
                     : "+a"(call)
                     : "D"((long long)LINUX_CLOCK_MONOTONIC), "S"(time)
                     : "rcx", "r11", "memory");
    return time[0] * 1000000000 + time[1];
}

static void work(long us)
{
    for (long long end_ns = us ? raw_ns() + us * 1000LL : 0; us && raw_ns() < end_ns;)
        continue;
}

static void set_queue(ID3D11Device *device, long frames)
{
    IDXGIDevice1 *dxgi;
    require(ID3D11Device_QueryInterface(device, &IID_IDXGIDevice1, (void **)&dxgi), "IDXGIDevice1");
    require(IDXGIDevice1_SetMaximumFrameLatency(dxgi, (UINT)frames), "SetMaximumFrameLatency");
}

static void make_box(ID3D11Device *device)
{
    static UINT32 pixels[BOX * BOX];
    for (int i = 0; i < BOX * BOX; i++)
        pixels[i] = 0xff40c0ff;
    D3D11_TEXTURE2D_DESC shape = {.Width = BOX,
                                  .Height = BOX,
                                  .MipLevels = 1,
                                  .ArraySize = 1,
                                  .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                  .SampleDesc.Count = 1,
                                  .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    D3D11_SUBRESOURCE_DATA data = {pixels, BOX * sizeof(pixels[0]), 0};
    require(ID3D11Device_CreateTexture2D(device, &shape, &data, &box), "CreateTexture2D");
}

static void open_window(void)
{
    int side = (int)number("side", SIDE);
    HWND window =
        CreateWindowA("STATIC", "game", WS_POPUP | WS_VISIBLE, 0, 0, side, side, 0, 0, 0, 0);
    DXGI_SWAP_CHAIN_DESC chain = {
        .BufferDesc = {.Width = side, .Height = side, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 1,
        .OutputWindow = window,
        .Windowed = TRUE};
    ID3D11Device *device;
    require(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                          D3D11_SDK_VERSION, &chain, &swap_chain, &device, NULL,
                                          &context),
            "D3D11CreateDeviceAndSwapChain");
    require(IDXGISwapChain_GetBuffer(swap_chain, 0, &IID_ID3D11Resource, (void **)&back_buffer),
            "GetBuffer");
    require(ID3D11Device_CreateRenderTargetView(device, back_buffer, NULL, &back_view),
            "CreateRenderTargetView");
    make_box(device);
    if (number("queue", 0))
        set_queue(device, number("queue", 0));
}

/* A position that goes to and fro across the window. */
static UINT bounce(double pixels)
{
    long long room = SIDE - BOX;
    return (UINT)llabs(llabs((long long)pixels) % (2 * room) - room);
}

/* The box is copied into place, which needs no shader. */
static void draw(double world_s)
{
    static const float sky[] = {0.1F, 0.1F, 0.3F, 1};
    ID3D11DeviceContext_ClearRenderTargetView(context, back_view, sky);
    ID3D11DeviceContext_CopySubresourceRegion(context, back_buffer, 0, bounce(world_s * 37),
                                              bounce(world_s * 23), 0, (ID3D11Resource *)box, 0,
                                              NULL);
}

static void pump_messages(void)
{
    for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);) {
        TranslateMessage(&message);
        DispatchMessageA(&message);
    }
}

/* Rounded to the nearest, and never negative. */
static DWORD ms_until(double deadline_s)
{
    double rest_ms = (deadline_s - now_s()) * 1000;
    return rest_ms > 0 ? (DWORD)(rest_ms + 0.5) : 0;
}

static void set_timer(double after_s, LONG period_ms)
{
    LARGE_INTEGER due = {.QuadPart = after_s > 1e-7 ? (LONGLONG)(after_s * -1e7) : -1};
    SetWaitableTimer(timer, &due, period_ms, NULL, NULL, FALSE);
}

static void limit(enum limiter limiter, double deadline_s)
{
    DWORD rest_ms;
    switch (limiter) {
    case SLEEP:
        Sleep(ms_until(deadline_s));
        break;
    case HYBRID:
        if ((rest_ms = ms_until(deadline_s)) > SPIN_MS)
            Sleep(rest_ms - SPIN_MS);
        /* fall through */
    case SPIN:
        while (now_s() < deadline_s)
            YieldProcessor();
        break;
    case TIMER:
        set_timer(deadline_s - now_s(), 0);
        /* fall through */
    case PERIODIC:
        WaitForSingleObject(timer, INFINITE);
        break;
    case EVENT:
        WaitForSingleObject(event, ms_until(deadline_s));
        break;
    case MESSAGE:
        while ((rest_ms = ms_until(deadline_s)) > 0) {
            if (MsgWaitForMultipleObjects(0, NULL, FALSE, rest_ms, QS_ALLINPUT) != WAIT_TIMEOUT)
                pump_messages();
        }
        break;
    case NONE:
    case PRESENT:
        break;
    }
}

int main(int argc, char **argv)
{
    arguments_keep(argv);
    enum limiter limiter = CHOICE("limiter", "none", "sleep", "hybrid", "spin", "timer", "periodic",
                                  "event", "message", "present");
    bool locked = CHOICE("tick", "delta", "locked");
    double period_s = 1 / strtod(text("fps", "30"), NULL);
    long frames = number("frames", LONG_MAX);
    long sim_us = number("sim_us", 0);
    long more_us = number("sim_more_us", 0);
    FILE *trace = text("trace", NULL) ? fopen(text("trace", NULL), "wb") : NULL;
    open_window();
    if (text("sound", NULL))
        PlaySoundA(text("sound", NULL), NULL, SND_FILENAME | SND_ASYNC | SND_LOOP);
    event = CreateEventA(NULL, FALSE, FALSE, NULL);
    timer = CreateWaitableTimerA(NULL, FALSE, NULL);
    if (limiter == PERIODIC)
        set_timer(period_s, (LONG)(period_s * 1000 + 0.5));

    double last_s = now_s() - period_s;
    double end_s = last_s + strtod(text("seconds", "1e9"), NULL);
    for (double world_s = 0; frames-- > 0 && last_s < end_s;) {
        pump_messages();
        long long input_ns = trace ? raw_ns() : 0;
        double start_s = now_s();
        double dt_s = locked ? period_s : start_s - last_s;
        last_s = start_s;
        world_s += dt_s;
        printf("dt %.7f\n", dt_s);
        fflush(stdout);
        if (trace)
            fprintf(trace, "%lld %.0f %lld\n", raw_ns(), dt_s * 1e9, input_ns);
        work(sim_us + more_us * rand() / RAND_MAX);
        draw(world_s);
        require(IDXGISwapChain_Present(swap_chain, limiter == PRESENT ? 2 : 0, 0), "Present");
        limit(limiter, start_s + period_s);
    }
    if (trace) {
        fclose(trace);
        Sleep(DRAIN_MS); /* Every frame in the trace has to be shown. */
    }
    return 0;
}
