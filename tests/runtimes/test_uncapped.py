"""Real limiters under `--uncap`, capped at twice their own rate.

With pytest's -s, each game prints its row for docs/uncapping.md. Set DXVK_DIR to add the Direct3D
game on DXVK. measure.py says how to run one game by hand.
"""
import os

import pytest

from rates import assert_above, assert_unless_loaded, gaps
from runtimes.limited_games import GAMES
from runtimes.measure import measure

pytestmark = pytest.mark.long
# The read that ends the limiter's wait is also dt's, so only a warp lifts the limit.
WARPED = {"pyglet"}
# wined3d leaves Present(2) to OpenGL's vsync, which Xvfb does not have.
UNLIMITED = {"wined3d-present"}


def cases(names):
    """Those under Wine go to one worker, so that only one prefix is made."""
    return [pytest.param(name, marks=[pytest.mark.xdist_group("wine")] * GAMES[name].wine)
            for name in GAMES if name in names]


@pytest.fixture(scope="module")
def play(tmp_path_factory, display):
    prefix = tmp_path_factory.mktemp("wine")

    def play_game(box, name, *options, **more):
        box.env |= {"DISPLAY": display} | ({"WINEPREFIX": str(prefix)} if GAMES[name].wine else {})
        return measure(box, name, options, **more)

    return play_game


def assert_rates(run, fps, speed):
    assert run.fps < 1.15 * fps and run.speed < 1.15 * speed, run.row()
    assert_above(run.fps, 0.85 * fps)
    assert_above(run.speed, 0.85 * speed)


@pytest.mark.parametrize("name", cases(GAMES.keys() - UNLIMITED))
def test_the_game_alone_keeps_its_own_limit(box, play, name):
    run = play(box, name, seconds=2)
    print(f"\nwithout tickwarp: {run.row()}")
    assert_rates(run, run.limit, 1)


@pytest.mark.parametrize("name", cases(GAMES))
def test_uncapping_doubles_the_rate(box, play, name):
    fps = 2 * GAMES[name].fps
    run = play(box, name, "--uncap", "--fps", fps)
    print(f"\n{run.row()}")
    longest_frame_s = max(gaps([real_s for real_s, _ in run.frames]))
    assert 0 <= min(run.dts) and max(run.dts) < 2 * longest_frame_s + 0.25
    assert sum("fast" in message for message in run.said) == (name in WARPED), run.said
    assert_rates(run, fps, 2 if name in WARPED or GAMES[name].frame_locked else 1)
    assert_above(2, run.lifted_s)


@pytest.mark.xdist_group("wine")
def test_a_loop_of_wines_waits_is_nudged_on_a_busy_processor(box, play):
    pinned = ["taskset", "-c", min(os.sched_getaffinity(0))]
    with box.start(*pinned, "sh", "-c", "while :; do :; done"):
        run = play(box, "wined3d-message", "--uncap", "--fps", 60, *pinned, "env")
    assert_unless_loaded(run.speed < 1.15 and run.lifted_s is not None, run.row())
