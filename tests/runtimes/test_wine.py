"""Limiters whose waits wineserver times. limiters.win.c is a game that is locked to 10 FPS."""
import collections
import statistics
import subprocess
import time
from pathlib import Path

import pytest

from harness import TICKWARP, Box
from rates import assert_above, median_fps

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("wine")]
PERIOD_S = 0.1
KINDS = ["single", "multiple", "messages", "alertable", "timer", "timer-absolute", "timer-early",
         "timer-messages", "timer-periodic"]


@pytest.fixture(scope="module")
def home(tmp_path_factory, display):
    box = Box(tmp_path_factory.mktemp("wine"))
    box.env |= {"DISPLAY": display, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
                "LP_NUM_THREADS": "0"}
    box.run("x86_64-w64-mingw32-gcc", "-o", "game.exe", Path(__file__).parent / "limiters.win.c",
            "-lopengl32", "-lgdi32")
    box.run("wine", "wineboot", timeout=300, stdout=None, stderr=subprocess.DEVNULL)
    box.run("wineserver", "-w")
    return box


def play(box, kind, frames, *options):
    """For each name that the game prints, the figures, and the real times at which they came."""
    figures, times_ns = collections.defaultdict(list), collections.defaultdict(list)
    try:
        with box.start(TICKWARP, "--only", "game.exe", *options, "timeout", "-s", "KILL", 90,
                       "wine", "game.exe", kind, frames, stderr=subprocess.DEVNULL) as game:
            for line in game.stdout:
                assert "returned" not in line
                name, figure = line.split()
                figures[name].append(float(figure))
                times_ns[name].append(time.monotonic_ns())
            assert game.wait() == 0 and len(figures["frame"]) == frames
    finally:
        box.run("sh", "-c", "wineserver -k; wineserver -w")
    return figures, times_ns


def assert_waited_in_full(lengths_s):
    assert len(lengths_s) >= 3 and statistics.mean(lengths_s) > 0.95 * PERIOD_S


@pytest.mark.parametrize("kind", KINDS)
def test_uncap_cuts_the_games_wait_and_no_other(home, kind):
    figures, times_ns = play(home, kind, 40, "--uncap", "--fps", "30")
    assert_above(median_fps(times_ns["frame"]), 24)
    assert_waited_in_full(figures["other"])
    real_s = (times_ns["frame"][-1] - times_ns["frame"][0]) / 1e9
    assert sum(figures["frame"][1:]) == pytest.approx(real_s, rel=0.25)


@pytest.mark.parametrize("kind", KINDS)
def test_a_wait_does_not_stall_a_clock_that_frames_drive(home, kind):
    figures, times_ns = play(home, kind, 16, "--dt", "1/30")
    # A stall ends only when the clock is forced on, which makes that frame's dt longer.
    assert_above(sum(dt_s == pytest.approx(1 / 30, abs=1e-5) for dt_s in figures["frame"]), 8)
    assert median_fps(times_ns["frame"]) < 2 / PERIOD_S
    assert_waited_in_full(figures["other"])


def test_a_signal_soon_ends_a_wait_that_the_shim_carries_out(home):
    _, times_ns = play(home, "interrupted", 16, "--dt", "1/30")
    took_ns = [b - a for a, b in zip(times_ns["interrupting"], times_ns["interrupted"])]
    assert_above(PERIOD_S / 4 * 1e9, min(took_ns))


@pytest.mark.parametrize("kind", ["single", "timer-periodic"])
def test_without_an_option_the_limiter_holds(home, kind):
    figures, _ = play(home, kind, 12)
    assert_waited_in_full(figures["frame"])
