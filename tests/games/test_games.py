"""Unmodified games on Xvfb and Mesa, timed below the shim."""
import pytest

from harness import TICKWARP, median_fps
from real_games import COMMANDS, play, write_settings

BIG = pytest.mark.long


def under(box, display, game, *options):
    """llvmpipe is told not to rasterize, which alone can keep a game below its own limit."""
    presents = play(box, display, game, ["env", "LP_NO_RAST=1", TICKWARP, *options], seconds=2)
    return median_fps(presents.real_ns), presents.clock_rate


@pytest.mark.parametrize("game", [
    "glxgears", "es2gears_x11", "glmark2", "chromium-bsu", "torus-trooper",
    pytest.param("neverball", marks=BIG), pytest.param("extremetuxracer", marks=BIG)])
def test_holds_a_cap_and_logs_it(box, display, game):
    fps, _ = under(box, display, game, "--fps", "25", "--vsync", "off", "--log", "log.csv")
    assert fps == pytest.approx(25, rel=0.04)
    assert median_fps([row["elapsed"] for row in box.log()]) == pytest.approx(25, rel=0.04)
    assert "Mesa" in (box.path / "log.csv").read_text().splitlines()[1]


@pytest.mark.parametrize("game, own_limit, speed", [
    ("chromium-bsu", 50, 1), pytest.param("extremetuxracer", 60, 1, marks=BIG),
    # Its geometry alone can take most of a frame, so the quick suite lowers its limit.
    ("torus-trooper", 62.5, 0.5), pytest.param("torus-trooper", 62.5, 1, marks=BIG)])
def test_uncaps_and_keeps_the_clocks_rate(box, display, game, own_limit, speed):
    slower = ["--speed", speed] if speed != 1 else []
    fps, clock = under(box, display, game, "--uncap", *slower)
    assert fps > own_limit * speed * 1.1
    assert clock == pytest.approx(speed, rel=0.02)


def test_half_speed_halves_a_game_that_limits_itself(box, display):
    fps, clock = under(box, display, "torus-trooper", "--speed", "0.5")
    assert fps == pytest.approx(31.25, rel=0.08)
    assert clock == pytest.approx(0.5, rel=0.05)


def test_glxgears_counts_its_seconds_at_the_speed(box, display):
    words = [TICKWARP, "--speed", "5", "--fps", "50", "glxgears"]
    with box.start(*words, env={"DISPLAY": display}) as gears:
        reports = [gears.stdout.readline() for _ in range(2)]
    assert float(reports[1].split()[-2]) == pytest.approx(50 / 5, rel=0.1)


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
