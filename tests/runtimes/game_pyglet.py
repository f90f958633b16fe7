"""Prints how much game time each way of waiting took. See test_runtimes.py."""
import os
import threading
import time

import pyglet

SPAN = float(os.environ["SPAN"])


def timed(name, wait):
    before = time.monotonic()
    wait(SPAN)
    print(name, time.monotonic() - before, flush=True)


def start(_):
    print("start 0", flush=True)
    pyglet.clock.schedule_once(finish, SPAN)


def finish(dt):
    print("schedule", dt, flush=True)
    timed("sleep", time.sleep)
    timed("event", threading.Event().wait)
    pyglet.app.exit()


window = pyglet.window.Window(64, 64)
pyglet.clock.schedule_interval(lambda _: window.clear(), 1 / 30)
pyglet.clock.schedule_once(start, SPAN / 4)
pyglet.app.run()
