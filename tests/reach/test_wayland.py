"""Clients of a headless weston, timed by the commits that libwayland reports."""
import contextlib
import re

import pytest

from desktop import Desktop
from harness import TICKER, TICKWARP, wait_until
from rates import assert_capped, mean_fps
from running import running

pytestmark = pytest.mark.long


@contextlib.contextmanager
def weston(box, *more):
    """Yields the variables that lead to it."""
    box.path.chmod(0o700)
    env = {"XDG_RUNTIME_DIR": str(box.path), "WAYLAND_DISPLAY": "way"}
    with box.start("weston", "--backend=headless-backend.so", "--socket=way", "--use-pixman",
                   "--idle-time=0", "--log=weston.log", *more, env=env):
        wait_until((box.path / "way").exists)
        yield env


@pytest.mark.parametrize("game", ["glmark2-wayland -s 200x200 -b build:duration=5",
                                  "vkcube-wayland --width 200 --height 200 --c 125"])
def test_holds_a_cap(box, game):
    with weston(box) as env:
        done = box.run(TICKWARP, "--fps", 25, "--uncap", "--log", "log.csv", *game.split(),
                       env={**env, "WAYLAND_DEBUG": "client"})
    stamps = re.findall(r"\[ *([\d.]+)\].* wl_surface[@#]\d+\.attach\(wl_buffer", done.stderr)
    times = [float(ms) * 1e6 for ms in stamps]
    print(f"{game.split()[0]} at 25: {mean_fps(times[10:]):.3f} FPS")
    assert_capped(times, 25)
    assert len(box.log()) == pytest.approx(len(times), abs=2)


def test_a_wayland_game_gets_the_compositors_rate_and_is_never_in_the_background(box):
    with weston(box) as env, running(box, "vkcube-wayland", env=env, fps="refresh/2",
                                     background_fps=5) as game:
        assert game.status()["cap"] == 30 and "background-fps has no effect" in game.said()


def test_under_xwayland_the_rate_is_exact_and_keys_and_focus_work(box, new_display):
    """weston shows on Xvfb here, since without a keyboard it gives no window the focus."""
    outer = Desktop(box, new_display)
    box.env["DISPLAY"] = new_display
    with weston(box, "--backend=x11-backend.so", "--xwayland") as env:
        log = box.path / "weston.log"
        env["DISPLAY"] = wait_until(lambda: re.search(r"display (:\d+)", log.read_text()))[1]
        with running(box, "glxgears", env=env, fps="refresh", background_fps=5,
                     key_pause="F4") as game:
            assert "60.00" not in box.run("xrandr", env=env).stdout
            game.becomes(cap=60)
            outer.run("xdotool", "mousemove", 500, 300, "sleep", 0.5, "key", "F4")
            game.becomes(paused=True)
            with running(box, TICKER, env=env, fps=10):
                game.becomes(cap=5)
            assert "tickwarp:" not in game.said()
