"""A moving picture behind a library's limiter: moving_python.py tick_busy_loop|pyglet FPS."""
import ctypes
import math
import sys

GL = ctypes.CDLL("libGL.so.1")
COLOR_BUFFER_BIT = 0x4000
SCISSOR_TEST = 0xC11


def fill(shade):
    GL.glClearColor(*map(ctypes.c_float, (shade, shade / 2, 0.2, 1)))
    GL.glClear(COLOR_BUFFER_BIT)


def draw(world):
    GL.glDisable(SCISSOR_TEST)
    fill(0)
    GL.glEnable(SCISSOR_TEST)
    for i in range(4):
        GL.glScissor(round(56 + 54 * math.sin(i + (1.5 + 0.43 * i) * world)), 2 + 16 * i, 16, 12)
        fill(1 - i / 8)


def play_pygame(limiter, fps):
    import pygame
    pygame.init()
    pygame.display.set_mode((128, 64), pygame.OPENGL | pygame.DOUBLEBUF)
    tick = getattr(pygame.time.Clock(), limiter)
    world = 0
    while not pygame.event.get(pygame.QUIT):
        draw(world)
        pygame.display.flip()
        world += tick(fps) / 1000


def play_pyglet(fps):
    import pyglet
    steps = []
    window = pyglet.window.Window(128, 64)
    window.push_handlers(on_draw=lambda: draw(sum(steps)))
    pyglet.clock.schedule_interval(steps.append, 1 / fps)
    pyglet.app.run()


if sys.argv[1] == "pyglet":
    play_pyglet(int(sys.argv[2]))
else:
    play_pygame(sys.argv[1], int(sys.argv[2]))
