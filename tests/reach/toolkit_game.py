"""A small Wayland game: toolkit_game.py TOOLKIT INTERVAL [every-frame].

It sets its swap interval again whenever a file called `interval` appears, and minimizes its
window when one called `minimize` does.
"""
import ctypes
import os
import sys
from pathlib import Path

LIBRARIES = {"sdl2": "libSDL2-2.0.so.0", "sdl3": "libSDL3.so.0", "glfw": "libglfw.so.3"}
SDL_INIT_VIDEO = 0x20
SDL_WINDOW_OPENGL = 2


def pointer(function, *arguments):
    function.restype = ctypes.c_void_p
    result = function(*arguments)
    assert result, function.__name__
    return ctypes.c_void_p(result)


def with_sdl(name):
    sdl = ctypes.CDLL(LIBRARIES[name])
    sdl.SDL_Init(SDL_INIT_VIDEO)
    place = [0, 0] if name == "sdl2" else []
    window = pointer(sdl.SDL_CreateWindow, b"game", *place, 64, 64,
                     ctypes.c_ulong(SDL_WINDOW_OPENGL))
    context = pointer(sdl.SDL_GL_CreateContext, window)

    def present():
        sdl.SDL_PumpEvents()
        sdl.SDL_GL_MakeCurrent(window, None)
        sdl.SDL_GL_MakeCurrent(window, context)
        sdl.SDL_GL_SwapWindow(window)
    return present, sdl.SDL_GL_SetSwapInterval, lambda: sdl.SDL_MinimizeWindow(window)


def with_glfw(name):
    glfw = ctypes.CDLL(LIBRARIES[name])
    glfw.glfwInit()
    window = pointer(glfw.glfwCreateWindow, 64, 64, b"game", None, None)
    glfw.glfwMakeContextCurrent(window)

    def present():
        glfw.glfwPollEvents()
        glfw.glfwSwapBuffers(window)
    return present, glfw.glfwSwapInterval, lambda: glfw.glfwIconifyWindow(window)


def with_pygame(name):
    """pygame links to SDL. With SCALED it draws through SDL's renderer, which sets the interval."""
    import pygame
    pygame.display.init()
    flags = pygame.SCALED if name == "pygame-renderer" else pygame.OPENGL | pygame.DOUBLEBUF
    pygame.display.set_mode((320, 240), flags, vsync=int(sys.argv[2]))

    def present():
        pygame.event.pump()
        pygame.display.flip()
    return present, lambda interval: None, pygame.display.iconify


def play(name, interval, *habits):
    os.environ.update(SDL_VIDEODRIVER="wayland", SDL_VIDEO_DRIVER="wayland")
    start = with_sdl if "sdl" in name else with_glfw if name == "glfw" else with_pygame
    present, set_interval, minimize = start(name)
    set_interval(int(interval))
    order = Path("interval")
    while True:
        if order.exists():
            set_interval(int(order.read_text()))
            order.unlink()
        if "every-frame" in habits:
            set_interval(int(interval))
        if Path("minimize").exists():
            minimize()
            Path("minimize").unlink()
        present()


if __name__ == "__main__":
    play(*sys.argv[1:])
