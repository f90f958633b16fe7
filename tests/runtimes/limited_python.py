"""A delta-time game behind its library's limiter: limited_python.py tick|tick_busy_loop|pyglet FPS.

Each frame prints "dt SECONDS".
"""
import sys


def play_pygame(limiter, fps):
    import pygame
    pygame.init()
    pygame.display.set_mode((64, 64), pygame.OPENGL | pygame.DOUBLEBUF)
    tick = getattr(pygame.time.Clock(), limiter)
    while not pygame.event.get(pygame.QUIT):
        pygame.display.flip()
        print("dt", tick(fps) / 1000, flush=True)


def play_pyglet(fps):
    import pyglet
    window = pyglet.window.Window(64, 64)
    window.push_handlers(on_draw=window.clear)
    pyglet.clock.schedule_interval(lambda dt: print("dt", dt, flush=True), 1 / fps)
    pyglet.app.run()


if sys.argv[1] == "pyglet":
    play_pyglet(int(sys.argv[2]))
else:
    play_pygame(sys.argv[1], int(sys.argv[2]))
