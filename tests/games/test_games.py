"""Unmodified games on Xvfb and Mesa, timed below the shim."""
import pytest

from harness import TICKWARP
from rates import assert_above, assert_capped, mean_fps, peak_fps
from real_games import COMMANDS, play, write_settings

BIG = pytest.mark.long


def under(box, display, game, *options):
    """llvmpipe is told not to rasterize, which alone can keep a game below its own limit."""
    return play(box, display, game, ["env", "LP_NO_RAST=1", TICKWARP, *options], 1.5, settle=1)


@pytest.mark.parametrize("game", [
    "glxgears", "es2gears_x11", "chromium-bsu",
    *(pytest.param(game, marks=BIG)
      for game in ["glmark2", "torus-trooper", "neverball", "extremetuxracer"])])
def test_holds_a_cap_and_logs_it(box, display, game):
    presents = under(box, display, game, "--fps", "15", "--vsync", "off", "--log", "log.csv")
    assert_capped(presents.real_ns, 15)
    assert_capped([row["elapsed"] for row in box.log()], 15)
    assert "Mesa" in (box.path / "log.csv").read_text().splitlines()[1]


@pytest.mark.parametrize("game, own_limit, speed", [
    ("chromium-bsu", 50, 1), pytest.param("extremetuxracer", 60, 1, marks=BIG),
    pytest.param("torus-trooper", 62.5, 0.5, marks=BIG),
    pytest.param("torus-trooper", 62.5, 1, marks=BIG)])
def test_uncaps_and_keeps_the_clocks_rate(box, display, game, own_limit, speed):
    slower = ["--speed", speed] if speed != 1 else []
    presents = under(box, display, game, "--uncap", *slower)
    assert presents.clock_rate == pytest.approx(speed, rel=0.1)
    assert_above(peak_fps(presents.real_ns), own_limit * speed * 1.3)


@pytest.mark.parametrize("game, own_limit", [("chromium-bsu", 50),
                                             pytest.param("torus-trooper", 62.5, marks=BIG)])
def test_half_speed_slows_a_game_that_limits_itself(box, display, game, own_limit):
    presents = under(box, display, game, "--speed", "0.5")
    assert mean_fps(presents.real_ns) < own_limit * 0.7
    assert_above(peak_fps(presents.real_ns), own_limit / 4)
    assert presents.clock_rate == pytest.approx(0.5, rel=0.1)


def test_glxgears_counts_its_seconds_at_the_speed(box, display):
    words = [TICKWARP, "--speed", "5", "--fps", "25", "glxgears"]
    with box.start(*words, env={"DISPLAY": display}) as gears:
        reports = [gears.stdout.readline() for _ in range(2)]
    # It draws 25 frames in a real second, which it takes for five.
    assert 2 < float(reports[1].split()[-2]) < 5.6


@pytest.mark.parametrize("game, verdict, own_limit", [
    ("glxgears", "time-based", None),
    pytest.param("chromium-bsu", "frame-locked", 50, marks=BIG),
    pytest.param("torus-trooper", "mixed", 62.5, marks=BIG),
    pytest.param("es2gears_x11", "time-based", None, marks=BIG),
    pytest.param("neverball", "time-based", None, marks=BIG),
    pytest.param("extremetuxracer", "time-based", 60, marks=BIG)])
def test_the_probes_verdict(box, display, game, verdict, own_limit):
    write_settings(box)
    result = box.probe(display, "--rates", "20,120", *COMMANDS[game].split())
    assert (result["verdict"], result["own_limit_fps"]) == (verdict, own_limit)
