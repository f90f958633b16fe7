"""Focus, hotkeys and the refresh rate, under a real window manager."""
import pytest

from harness import GAME, TICKER, read_log, wait_until
from running import running, runs_of

GEARS = ["glxgears", "-geometry", "100x100"]
KEYS = {"key_cycle": "F1", "key_faster": "ctrl+plus", "key_slower": "Ctrl + -", "key_normal": "F3",
        "key_fast_forward": "tab", "key_pause": "F4", "key_step": "Shift+F4", "key_log": "Super+L"}


def test_the_cap_follows_the_focus_and_lifts_when_the_launcher_dies(box, desk):
    with running(box, *GEARS, env=desk.env, fps=100, background_fps=10) as game:
        desk.focus("glxgears")
        game.becomes(cap=100)
        with running(box, TICKER, env=desk.env, fps=90, background_fps=20) as other:
            desk.focus("ticker")
            game.becomes(cap=10, cap_cause="background")
            other.becomes(cap=90)
            desk.focus("glxgears")
            game.becomes(cap=100)
            other.becomes(cap=20)
            desk.run("xdotool", "windowminimize", desk.window("glxgears"))
            game.becomes(cap=10)
            game.process.kill()
            game.becomes(cap=100)
            assert "tickwarp:" not in game.said() + other.said()


def test_each_hotkey(box, desk):
    (box.path / "logs").mkdir()
    with running(box, *GEARS, env=desk.env, fps=100, fps_list="50 100 off", fast_forward=3,
                 log_to="logs", **KEYS) as game:
        desk.focus("glxgears")
        for key, state in [("super+l", {"logging": True}), ("F1", {"cap": 0}), ("F1", {"cap": 50}),
                           ("ctrl+plus", {"speed": 1.5}), ("F3", {"speed": 1}),
                           ("ctrl+minus", {"speed": 0.75})]:
            desk.key(key)
            game.becomes(**state)
            game.draw(2)
        desk.run("xdotool", "keydown", "Tab")
        game.becomes(speed=3)
        game.draw(50)
        desk.run("xdotool", "keyup", "Tab")
        game.becomes(speed=0.75)
        game.draw(2)
        desk.key("l", "F4")
        game.becomes(paused=True, fps=0, cap=50)
        frames = game.status()["frames"]
        desk.key("shift+F4", "shift+F4")
        game.becomes(frames=frames + 2, fps=0)
        desk.key("F4", "super+l")
        game.becomes(paused=False, logging=False)
    (log,) = (box.path / "logs").iterdir()
    assert runs_of(read_log(log), "speed") == [1, 1.5, 1, 0.75, 3, 0.75]


def test_keys_are_off_until_set_and_only_for_the_game_with_the_focus(box, desk):
    with running(box, *GEARS, env=desk.env, fps=50, key_pause="F4") as one, \
            running(box, TICKER, env=desk.env, fps=50) as two:
        desk.focus("ticker")
        desk.key("F4")
        two.ctl("key-faster=F5")
        # The launcher takes a moment to learn of the new key.
        wait_until(lambda: desk.key("F5") or two.status()["speed"] > 1)
        assert not one.status()["paused"] and not two.status()["paused"]


def test_caps_follow_the_exact_refresh_rate(box, desk):
    desk.set_refresh(59.94006)
    with running(box, *GEARS, env=desk.env, fps="refresh/2", log="log.csv") as game, \
            running(box, *GEARS, env=desk.env, bare=True) as bare:
        assert game.status()["cap"] == pytest.approx(30000 / 1001, abs=1e-5)
        desk.set_refresh(119.88012)
        wait_until(lambda: game.status()["cap"] == pytest.approx(60000 / 1001, abs=1e-5))
        game.draw()
        for steered in (game, bare):
            steered.ctl("fps=refresh-3")
            assert steered.status()["cap"] == pytest.approx(116.88012, abs=1e-5)
        game.draw()
        assert runs_of(game.log(), "cap") == [29.97, 59.94, 116.88]


def test_options_that_need_a_display_warn_once_without_one(box):
    done = box.tickwarp("--fps", "refresh", "--background-fps", 5, "--key-pause", "F4", "--log",
                        "log.csv", GAME, "frames=300", "sleep_us=2000")
    for remark in ("refresh rate cannot be known", "background-fps has no", "hotkeys do not work"):
        assert done.stderr.count(remark) == 1
    assert {row["cap"] for row in box.log()} == {0}


def test_a_game_with_no_x_window_or_no_manager_is_never_in_the_background(box, desk, new_display):
    bare_x = {"DISPLAY": new_display}
    with running(box, env=desk.env, fps=100, background_fps=5) as windowless, \
            running(box, *GEARS, env=bare_x, fps=100, background_fps=5) as unmanaged:
        wait_until(lambda: "no X11 or XWayland window" in windowless.said())
        wait_until(lambda: "no window manager" in unmanaged.said())
        assert windowless.status()["cap"] == unmanaged.status()["cap"] == 100


@pytest.mark.parametrize("key", ["Nope", "F1+F2", "Ctrl+", "Ctrl F1", "+F1"])
def test_a_bad_key_is_refused(box, key):
    assert f"'{key}' for --key-pause" in box.tickwarp("--key-pause", key, GAME, status=2).stderr
    box.tickwarp(GAME, env={"TICKWARP_KEY_PAUSE": key}, status=2)
