"""An X server with a window manager, a keyboard and a monitor."""
import contextlib

from harness import wait_until, xvfb

# 1920x1080 as televisions time it, at 60000/1001 Hz and at twice that.
CLOCKS_MHZ = {59.94006: 148.351648, 119.88012: 296.703297}


class Desktop:
    def __init__(self, box, display):
        self.box, self.env = box, {"DISPLAY": display}

    def run(self, *words, **more):
        return self.box.run(*words, env=self.env, **more).stdout

    def window(self, name):
        words = ["xdotool", "search", "--onlyvisible", "--name", name]
        return wait_until(lambda: self.run(*words, status=None).split())[0]

    def focus(self, name):
        self.run("xdotool", "windowactivate", "--sync", self.window(name))

    def key(self, *keys):
        self.run("xdotool", "key", *keys)

    def set_refresh(self, hertz):
        self.run("xrandr", "--newmode", hertz, CLOCKS_MHZ[hertz], 1024, 2008, 2052, 2200,
                 768, 1084, 1089, 1125)
        self.run("xrandr", "--addmode", "screen", hertz)
        self.run("xrandr", "--output", "screen", "--mode", hertz)


@contextlib.contextmanager
def managed_desktop(box):
    ready = box.path / "manager-is-ready"
    with xvfb() as display, box.start("openbox", "--startup", f"touch {ready}",
                                      env={"DISPLAY": display}):
        wait_until(ready.exists)
        yield Desktop(box, display)
