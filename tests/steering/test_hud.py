"""What the launcher shows over the game."""
import re
import time
from pathlib import Path

import pytest

from harness import GAME, wait_until
from hud import HUD, area, exists, has_notice, height, seen
from running import running

GEARS = ["glxgears", "-geometry", "500x300"]


def test_there_is_a_window_only_while_there_is_a_notice(box, desk):
    with running(box, *GEARS, env=desk.env, fps=50, speed=2, log="first.csv") as game:
        game.draw(25)
        assert not exists(desk)
        assert "pango" not in Path(f"/proc/{game.process.pid}/maps").read_text()
        for change in ("speed=0.5", "fps=30", "log=off"):
            game.ctl(change)
            wait_until(lambda: has_notice(desk))
            wait_until(lambda: not exists(desk))
        game.ctl("pause")
        wait_until(lambda: has_notice(desk))
        time.sleep(2.5)
        paused = seen(desk)
        game.ctl("step")
        wait_until(lambda: seen(desk).shape[1] > paused.shape[1])
        game.ctl("hud=off")
        wait_until(lambda: not exists(desk))


def test_it_keeps_to_its_corner_of_the_window(box, desk):
    def is_in(corner):
        hud, gears = area(desk, HUD), area(desk, "glxgears")
        edges = [2 if "right" in corner else 0, 3 if "bottom" in corner else 1]
        return hud and gears and all(
            0 < (hud[edge] - gears[edge]) * (1 if edge < 2 else -1) < 20 for edge in edges)

    with running(box, *GEARS, env=desk.env, fps=30, hud="fps") as game:
        gears = desk.window("glxgears")
        for corner in ("top-right", "bottom-left", "top-left", "bottom-right"):
            game.ctl(f"hud-corner={corner}")
            wait_until(lambda: is_in(corner))
        before = area(desk, "glxgears")
        desk.run("xdotool", "windowmove", gears, 30, 90, "windowsize", gears, 640, 480)
        wait_until(lambda: area(desk, "glxgears") != before and is_in("bottom-right"))
        desk.run("xdotool", "windowminimize", gears)
        wait_until(lambda: not exists(desk))


def test_it_takes_no_input_and_is_covered_with_the_game(box, desk):
    with running(box, *GEARS, env=desk.env, fps=30) as game:
        desk.focus("glxgears")
        gears = desk.window("glxgears")
        desk.run("xdotool", "mousemove", "--window", gears, 20, 20)
        pointed_at = desk.run("xdotool", "getmouselocation")
        game.ctl("pause")
        left, top, right, bottom = wait_until(lambda: area(desk, HUD))
        x, y = map(int, re.findall(r"\d+", pointed_at)[:2])
        assert left < x < right and top < y < bottom
        assert desk.run("xdotool", "getmouselocation") == pointed_at
        assert desk.run("xdotool", "getwindowfocus").strip() == gears
        with box.start("xev", "-geometry", "900x700+0+0", env=desk.env):
            desk.focus("Event Tester")
            wait_until(lambda: not has_notice(desk))
            desk.focus("glxgears")
            wait_until(lambda: has_notice(desk))


def test_a_key_goes_through_the_modes(box, desk):
    with running(box, *GEARS, env=desk.env, fps=30, key_hud="F7") as game:
        desk.focus("glxgears")
        desk.key("F7")
        wait_until(lambda: has_notice(desk))
        with_notice = height(desk)
        wait_until(lambda: 0 < height(desk) < with_notice)
        desk.key("F7")
        wait_until(lambda: height(desk) > with_notice)
        wait_until(lambda: (seen(desk)[:, :, 2] - seen(desk)[:, :, 0].astype(int) > 100).any())
        desk.key("F7")
        wait_until(lambda: not exists(desk))
        desk.key("F7")
        wait_until(lambda: has_notice(desk))
        wait_until(lambda: not exists(desk))
        assert "tickwarp:" not in game.said()


def test_under_gamescope_it_is_an_overlay_as_large_as_the_screen(box, desk):
    name = "GAMESCOPE_XWAYLAND_SERVER_ID"
    desk.run("xprop", "-root", "-f", name, "32c", "-set", name, 0)
    with running(box, *GEARS, env=desk.env, fps=30, hud="fps"):
        assert wait_until(lambda: area(desk, HUD)) == (0, 0, 1024, 768)
        assert "GAMESCOPE_EXTERNAL_OVERLAY(CARDINAL) = 1" in desk.run("xprop", "-name", HUD)


@pytest.mark.parametrize("hud, count", [("graph", 1), ("notices", 1), ("off", 0), ("", 0)])
def test_without_a_display_only_whoever_asked_is_told(box, hud, count):
    with running(box, fps=100, hud=hud) as game:
        game.ctl("fps=90")
        game.draw(40)
        wait_until(lambda: game.said().count("--hud shows nothing") == count)


def test_a_game_with_no_window_and_the_shim_alone_are_explained(box, desk):
    with running(box, env=desk.env, fps=100, hud="fps") as game:
        wait_until(lambda: "no X11 or XWayland window, so --hud" in game.said())
    assert "the shim alone cannot do hud" in box.preloaded(GAME, hud="fps").stderr


@pytest.mark.parametrize("flag", ["--hud=big", "--hud-corner=top"])
def test_a_bad_value_is_refused(box, flag):
    assert "bad value" in box.tickwarp(flag, GAME, status=2).stderr
