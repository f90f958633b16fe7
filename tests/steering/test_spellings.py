"""The other ways in which people type a change, or a variable for the game."""
import pytest

from harness import GAME
from running import running


def test_ctl_takes_rates_flags_and_factors(box):
    cases = [("30", 30, 1), ("--fps 40", 40, 1), ("--fps=50 --speed 50%", 50, 0.5),
             ("fps 60 speed 3", 60, 3), ("--fps -10", 50, 3), ("speed=2x", 50, 2),
             ("--speed 1,5X 59.94", 59.94, 1.5), ("--finish off 70", 70, 1.5),
             ("--finish 80", 80, 1.5), ("--reset", 100, 1)]
    with running(box, fps=100) as game:
        for words, cap, speed in cases:
            game.ctl(*words.split())
            status = game.status()
            assert (status["cap"], status["speed"]) == (cap, speed), words


def test_unpause_and_continue_resume(box):
    with running(box, fps=100) as game:
        for word in ("unpause", "continue"):
            game.ctl("step", 2)
            assert {"paused": True, "cap": 100}.items() <= game.status().items()
            game.ctl(word)
            assert not game.status()["paused"]


@pytest.mark.parametrize("words, remark", [
    ("unpasue", "did you mean unpause?"), ("--fps", "fps needs a value"),
    ("log pause", "log needs a value"), ("--fps fast", "'fast' for fps"),
    ("--sped 2", "did you mean speed="), ("speed=0x", "for speed")])
def test_ctl_names_a_mistake(box, words, remark):
    assert remark in box.tickwarp("ctl", *words.split(), status=2).stderr


@pytest.mark.parametrize("words, shown", [
    (["HUD=a b=c"], "a b=c||"), (["--fps", 30, "--", "HUD=1"], "1|30|"),
    (["--uncap", "HUD=1"], "1||auto"), (["HUD=1", 60, "--uncap"], "1|60|auto"),
    (["TICKWARP_FPS=20"], "|20|"), (["--fps", 30, "TICKWARP_FPS=20"], "|30|"),
    (["fps=20", "max-dt=1/30"], "|20|")])
def test_a_variable_before_the_game_is_set(box, words, shown):
    show = 'printf "%s|%s|%s" "$HUD" "$TICKWARP_FPS" "$TICKWARP_UNCAP"'
    assert box.tickwarp(*words, "sh", "-c", show).stdout == shown


def test_such_a_variable_is_checked_like_any_other(box):
    for word in ("TICKWARP_FPS=fast", "fps=fast"):
        assert "bad value 'fast'" in box.tickwarp(word, GAME, status=2).stderr
    assert "no game to run" in box.tickwarp("HUD=1", status=2).stderr


def test_a_program_may_have_an_equals_sign_in_its_name(box):
    (box.path / "e=mc2").symlink_to(GAME)
    done = box.tickwarp("e=mc2", "frames=3", env={"PATH": str(box.path)})
    assert "3 frames" in done.stderr


def test_the_probe_sets_a_variable_too(box, display):
    done = box.tickwarp("probe", "HUD=seen", "sh", "-c", "echo $HUD", env={"DISPLAY": display},
                        status=1)
    assert "Its last output: seen" in done.stderr
