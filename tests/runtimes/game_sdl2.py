"""An SDL2 game, through pygame. Prints how much game time each way of waiting took."""
import os

import pygame

SPAN_MS = int(float(os.environ["SPAN"]) * 1000)


def play():
    clock = pygame.time.Clock()
    end = pygame.time.get_ticks() + SPAN_MS
    while pygame.time.get_ticks() < end:
        pygame.display.flip()
        clock.tick(30)


def timed(name, wait):
    before = pygame.time.get_ticks()
    wait()
    print(name, (pygame.time.get_ticks() - before) / 1000, flush=True)


def await_timer():
    pygame.time.set_timer(pygame.USEREVENT, SPAN_MS, 1)
    while pygame.event.wait().type != pygame.USEREVENT:
        continue


pygame.init()
pygame.display.set_mode((64, 64), pygame.OPENGL | pygame.DOUBLEBUF)
pygame.display.flip()
print("start 0", flush=True)
timed("tick", play)
timed("SDL_Delay", lambda: pygame.time.wait(SPAN_MS))
timed("SDL_AddTimer", await_timer)
