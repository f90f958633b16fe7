"""Launch options that were written for libstrangle."""
import pytest

from harness import GAME


@pytest.mark.parametrize("env, cap", [
    ({"STRANGLE_FPS": "500"}, 500), ({"STRANGLE_FPS": "500:250"}, 500), ({"STRANGLE_FPS": "0"}, 0),
    ({"STRANGLE_FPS": "500", "TICKWARP_FPS": "400"}, 400),
    ({"TICKWARP_FPS": "off", "STRANGLE_FPS": "500"}, 0)])
def test_strangle_fps_sets_the_cap_unless_tickwarp_fps_does(box, env, cap):
    assert box.preloaded(GAME, "frames=5", env=env, log="log.csv").stderr == ""
    assert {row["cap"] for row in box.log()} == {cap}


def test_the_short_form_takes_two_rates_and_beats_the_variable(box):
    box.tickwarp("--log", "log.csv", "400:200", GAME, "frames=5", env={"STRANGLE_FPS": "500"})
    assert {row["cap"] for row in box.log()} == {400}


@pytest.mark.parametrize("theirs, ours", [
    ({"STRANGLE_VSYNC": "-1"}, {"vsync": "adaptive"}), ({"STRANGLE_VSYNC": "2"}, {"vsync": 2}),
    ({"STRANGLE_GLFINISH": "1"}, {"finish": 1}),
    ({"STRANGLE_VSYNC": "2", "TICKWARP_VSYNC": "off"}, {"vsync": "off"})])
def test_gl_gets_the_same_calls_as_from_our_options(box, theirs, ours):
    def calls(env=None, **options):
        box.preloaded(GAME, "frames=3", env=env, **options)
        return [(call, value) for call, _, value in box.trace()]

    assert calls(theirs) == calls(**ours) != calls()


def test_a_bad_value_is_named(box):
    done = box.tickwarp(GAME, env={"STRANGLE_FPS": "60:fast"}, status=2)
    assert "'60:fast' for STRANGLE_FPS" in done.stderr
