/* For Wine. A Direct3D 9 game behind a 60 FPS limiter: the arrow keys run, Space jumps, and a
 * second box follows the mouse. With the argument "euler", the jump's height depends on the frame
 * rate. */
#include <d3d9.h>
#include <stdio.h>
#include <string.h>

#define GROUND 200
#define GRAVITY 2400.0
#define JUMP_SPEED 850.0

static POINT mouse;
static BOOL is_jump_asked;

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM first, LPARAM second)
{
    if (message == WM_MOUSEMOVE)
        mouse = (POINT){(short)LOWORD(second), (short)HIWORD(second)};
    is_jump_asked |= message == WM_KEYDOWN && first == VK_SPACE;
    return DefWindowProcA(window, message, first, second);
}

static double now_s(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

static void fill(IDirect3DDevice9 *device, LONG x, LONG y, LONG size, D3DCOLOR colour)
{
    D3DRECT box = {x, y, x + size, y + size};
    IDirect3DDevice9_Clear(device, 1, &box, D3DCLEAR_TARGET, colour, 1, 0);
}

int main(int argc, char **argv)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = handle, .lpszClassName = "hopper"});
    HWND window = CreateWindowA("hopper", "hopper", WS_POPUP | WS_VISIBLE, 0, 0, 320, 240, NULL,
                                NULL, NULL, NULL);
    D3DPRESENT_PARAMETERS shape = {.Windowed = TRUE,
                                   .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                   .PresentationInterval = D3DPRESENT_INTERVAL_IMMEDIATE};
    IDirect3DDevice9 *device;
    if (FAILED(IDirect3D9_CreateDevice(Direct3DCreate9(D3D_SDK_VERSION), 0, D3DDEVTYPE_HAL, window,
                                       D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_FPU_PRESERVE,
                                       &shape, &device)))
        return 1;
    double lag = argc > 1 && strcmp(argv[1], "euler") == 0 ? 1 : 0.5;
    double x = 100;
    double height = 0;
    double speed = 0;
    for (double last_s = now_s();;) {
        for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);)
            DispatchMessageA(&message);
        double start_s = now_s();
        double dt = start_s - last_s;
        last_s = start_s;
        x += 60 * dt * ((GetAsyncKeyState(VK_RIGHT) < 0) - (GetAsyncKeyState(VK_LEFT) < 0));
        speed = is_jump_asked && height == 0 ? JUMP_SPEED : speed;
        is_jump_asked = FALSE;
        height = max(height + (speed - lag * GRAVITY * dt) * dt, 0);
        speed = height > 0 ? speed - GRAVITY * dt : 0;
        printf("frame %.6f %.4f %.4f %ld %ld\n", dt, x, height, mouse.x, mouse.y);
        fflush(stdout);
        fill(device, 0, 0, 320, 0x102030);
        fill(device, (LONG)x, GROUND - (LONG)height, 20, 0xffc040);
        fill(device, mouse.x, mouse.y, 6, 0xffffff);
        IDirect3DDevice9_Present(device, NULL, NULL, NULL, NULL);
        double left_s = start_s + 1 / 60.0 - now_s();
        if (left_s > 0)
            Sleep((DWORD)(left_s * 1000));
    }
}
