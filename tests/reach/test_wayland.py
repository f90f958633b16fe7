"""Clients of a headless weston, timed by the commits that libwayland reports."""
import contextlib
import ctypes
import os
import re
import sys
from pathlib import Path

import pytest

from desktop import Desktop
from harness import TICKER, TICKWARP, wait_until
from rates import assert_capped, mean_fps
from running import running
from toolkit_game import LIBRARIES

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


@contextlib.contextmanager
def toolkit_game(box, display, toolkit, *words, **options):
    """Debian 12 has no SDL3 and no GLFW 3.5, so those run only if LD_LIBRARY_PATH has them."""
    if toolkit in ("sdl3", "glfw"):
        try:
            library = ctypes.CDLL(LIBRARIES[toolkit])
        except OSError:
            pytest.skip(f"{LIBRARIES[toolkit]} is not installed")
        if toolkit == "glfw":
            library.glfwGetVersionString.restype = ctypes.c_char_p
            if library.glfwGetVersionString() < b"3.5":
                pytest.skip("this GLFW leaves vsync to EGL")
    script = Path(__file__).with_name("toolkit_game.py")
    # SDL 2.26 crashes without a seat, and weston has one only when it shows on an X server.
    box.env["DISPLAY"] = display
    with weston(box, "--backend=x11-backend.so", "--width=400", "--height=300") as env:
        del box.env["DISPLAY"]
        env["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH", "")
        with running(box, sys.executable, script, toolkit, *words, env=env, **options) as game:
            yield game


def becomes_free(game):
    """weston's output refreshes at most 60 times a second."""
    wait_until(lambda: (game.status()["fps"] or 0) > 100)


def becomes_synced(game):
    wait_until(lambda: 0 < (game.status()["fps"] or 0) < 63)
    game.draw(60)
    assert game.status()["fps"] < 63


TOOLKITS = ["sdl2", "sdl3", "glfw", "pygame", "pygame-renderer"]


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_a_toolkits_own_vsync_is_lifted_and_given_back(box, display, toolkit):
    with toolkit_game(box, display, toolkit, 1) as game:
        for change in "vsync=off", "uncap=skip":
            game.ctl(change)
            becomes_free(game)
            game.ctl("reset")
            becomes_synced(game)


@pytest.mark.parametrize("toolkit", TOOLKITS[:4])
def test_a_toolkits_vsync_is_forced_on_and_given_back(box, display, toolkit):
    with toolkit_game(box, display, toolkit, 0) as game:
        becomes_free(game)
        game.ctl("vsync=on")
        becomes_synced(game)
        game.ctl("reset")
        becomes_free(game)


@pytest.mark.parametrize("toolkit", TOOLKITS[:3])
def test_what_the_game_chose_meanwhile_is_given_back(box, display, toolkit):
    with toolkit_game(box, display, toolkit, 0) as game:
        game.ctl("vsync=on")
        (box.path / "new").write_text("1")
        (box.path / "new").rename(box.path / "interval")
        wait_until(lambda: not (box.path / "interval").exists())
        game.ctl("vsync=off")
        becomes_free(game)
        game.ctl("reset")
        becomes_synced(game)


@pytest.mark.parametrize("toolkit", TOOLKITS[:3])
def test_vsync_stays_off_against_a_game_that_sets_it_in_every_frame(box, display, toolkit):
    with toolkit_game(box, display, toolkit, 1, "every-frame", vsync="off") as game:
        becomes_free(game)


@pytest.mark.parametrize("toolkit", ["sdl2", "sdl3"])
def test_forced_vsync_does_not_hang_a_minimized_window(box, display, toolkit):
    with toolkit_game(box, display, toolkit, 0, vsync="on") as game:
        becomes_synced(game)
        (box.path / "minimize").touch()
        wait_until(lambda: not (box.path / "minimize").exists())
        game.draw(30)
        assert game.status()["fps"] < 30
