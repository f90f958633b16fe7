"""Finds the launcher's window on a desktop, and looks at it."""
import re
import sys

import numpy

from harness import wait_until

HUD = "tickwarp-hud"
# The data of an XImage follows four ints.
READ_SCREEN = """
import ctypes, sys
x = ctypes.CDLL("libX11.so.6")
x.XOpenDisplay.restype = x.XGetImage.restype = ctypes.c_void_p
display = ctypes.c_void_p(x.XOpenDisplay(None))
root = ctypes.c_ulong(x.XDefaultRootWindow(display))
image = x.XGetImage(display, root, 0, 0, 1024, 768, ctypes.c_long(-1), 2)
sys.stdout.buffer.write(ctypes.string_at(ctypes.c_void_p.from_address(image + 16), 4 * 1024 * 768))
"""


def area(desk, name):
    """A window's left, top, right and bottom on the screen, or None if it is not shown."""
    text = desk.run("xwininfo", "-name", name, status=None)
    if "IsViewable" not in text:
        return None
    x, y, width, height = (int(re.search(rf"{label}: +(-?\d+)", text)[1]) for label in (
        "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"))
    return x, y, x + width, y + height


def height(desk):
    found = area(desk, HUD)
    return found[3] - found[1] if found else 0


def seen(desk):
    """The screen's red, green and blue where the window is."""
    left, top, right, bottom = wait_until(lambda: area(desk, HUD))
    dump = desk.run(sys.executable, "-c", READ_SCREEN, text=False)
    return numpy.frombuffer(dump, numpy.uint8).reshape(768, 1024, 4)[top:bottom, left:right, 2::-1]


def has_notice(desk):
    """Whether there is yellow text on a dark ground."""
    pixels = seen(desk)
    yellow = (abs(pixels - numpy.array([255, 217, 89])) < 8).all(axis=2)
    return yellow.sum() > 30 and (pixels < 40).all(axis=2).mean() > 0.4


def exists(desk):
    return HUD in desk.run("xwininfo", "-root", "-children")
