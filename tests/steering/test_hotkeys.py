"""Hotkeys in the middle of play: with modifiers held, held themselves, and kept from the game."""
import re
import sys
import time

import pytest

from harness import TICKER, wait_until
from running import ENDLESS, running

# xev stands for the game's window, and writes down the keys that it gets.
LISTENING = ["sh", "-c", 'stdbuf -oL xev -event keyboard >keys & exec "$@"', "sh", *ENDLESS]
GRAB_POINTER = """
import ctypes, sys, time
x = ctypes.CDLL("libX11.so.6")
x.XOpenDisplay.restype = ctypes.c_void_p
display, window = ctypes.c_void_p(x.XOpenDisplay(None)), ctypes.c_ulong(int(sys.argv[1]))
none = ctypes.c_ulong(0)
print(x.XGrabPointer(display, window, 0, 0, 1, 1, window, none, none), flush=True)
time.sleep(600)
"""


def test_extra_modifiers_block_nothing_and_the_best_match_wins(box, desk):
    with running(box, TICKER, env=desk.env, fps=50, speed_list="0.5 1 2 3 4", key_faster="F5",
                 key_slower="Ctrl+F5", key_normal="Ctrl+Shift+F5", key_pause="Shift+F6",
                 key_slow_motion="Ctrl+F6", slow_motion=0.3) as game:
        desk.focus("ticker")
        for key, speed in [("F5", 2), ("alt+F5", 3), ("shift+super+F5", 4), ("ctrl+F5", 3),
                           ("ctrl+super+F5", 2), ("ctrl+shift+super+F5", 1),
                           ("ctrl+shift+F6", 0.3), ("ctrl+F6", 1)]:
            desk.key("F6", key)
            game.becomes(speed=speed, paused=False)


def test_the_default_keys_and_what_overrides_them(box, desk):
    with running(box, TICKER, env=desk.env, fps=60, hotkeys=1, key_pause="off",
                 key_normal="Alt+9") as game:
        desk.focus("ticker")
        for key, state in [("1", {"speed": 0.5}), ("2", {"speed": 0.25}), ("3", {"speed": 0.5}),
                           ("9", {"speed": 1}), ("7", {"cap": 120})]:
            desk.key("alt+5", f"alt+{key}")
            game.becomes(paused=False, logging=False, **state)


def test_the_step_key_repeats_while_it_is_held(box, desk):
    with running(box, TICKER, env=desk.env, fps=50, key_step="F5") as game:
        desk.focus("ticker")
        game.ctl("pause")
        desk.run("xdotool", "keydown", "ctrl", "keydown", "F5")
        game.draw(8)
        desk.run("xdotool", "keyup", "F5", "keyup", "ctrl")
        time.sleep(0.5)
        game.becomes(paused=True, fps=0)
        frames = game.status()["frames"]
        time.sleep(0.5)
        assert game.status()["frames"] == frames


def presses(box):
    return re.findall(r"KeyPress.*?keysym \w+, (\w+)", (box.path / "keys").read_text(), re.DOTALL)


def reaches_game(box, desk, key):
    before = presses(box)
    desk.key(key)
    # A key that follows within moments may be lost with the hotkey.
    wait_until(lambda: desk.key("z") or "z" in presses(box)[len(before):])
    return key.split("+")[-1] in presses(box)[len(before):]


def test_grabbed_keys_are_kept_from_the_game_but_no_others(box, desk):
    with running(box, *LISTENING, env=desk.env, fps=50, key_faster="F5", key_slower="Ctrl+F6",
                 key_fast_forward="F7") as game:
        desk.focus("Event Tester")
        assert reaches_game(box, desk, "F5")
        game.becomes(speed=1.5)
        game.ctl("grab-keys")
        wait_until(lambda: not reaches_game(box, desk, "F5"))
        game.ctl("speed=1")
        desk.key("Num_Lock")
        assert not reaches_game(box, desk, "ctrl+shift+F6")
        game.becomes(speed=0.75)
        assert reaches_game(box, desk, "F6")

        desk.run("xdotool", "keydown", "F7")
        game.becomes(speed=4)
        assert reaches_game(box, desk, "Right")
        assert game.status()["speed"] == 4
        desk.run("xdotool", "keyup", "F7")
        game.becomes(speed=0.75)
        assert "F7" not in presses(box)
        game.ctl("grab-keys=off")
        wait_until(lambda: reaches_game(box, desk, "F5"))


def mouse_moves(desk):
    before = desk.run("xdotool", "getmouselocation")
    desk.run("xdotool", "mousemove_relative", 5, 5)
    after = desk.run("xdotool", "getmouselocation")
    desk.run("xdotool", "mousemove_relative", "--", -5, -5)
    return before != after


@pytest.mark.parametrize("end", ["resume", "step", "kill"])
def test_a_pause_holds_the_mouse_only_if_the_game_has_grabbed_it(box, desk, end):
    with running(box, TICKER, env=desk.env, fps=50, key_pause="F4") as game:
        desk.focus("ticker")
        window = desk.window("ticker")
        desk.run("xdotool", "mousemove", "--window", window, 50, 50)
        desk.key("F4")
        game.becomes(paused=True, fps=0)
        assert mouse_moves(desk)
        desk.key("F4")
        game.becomes(paused=False)
        with box.start(sys.executable, "-c", GRAB_POINTER, window, env=desk.env) as grabber:
            assert grabber.stdout.readline() == "0\n"
            assert mouse_moves(desk)
            desk.key("F4")
            wait_until(lambda: not mouse_moves(desk))
            if end == "kill":
                game.process.kill()
            else:
                game.ctl(end)
            wait_until(lambda: mouse_moves(desk))
