"""Games with many windows, and windows that come and go."""
import json
import re

import pytest

from harness import HELPERS, values
from rates import assert_above, assert_capped
from running import running

STRESS = HELPERS / "stress"


@pytest.mark.parametrize("layout, count", [("windows", 33), ("windows", 200), ("threads", 40)])
def test_every_window_is_capped_and_logged(box, layout, count):
    done = box.preloaded(STRESS, layout, count, fps=100, log="log.csv")
    rows = box.log()
    assert done.stderr == "" and len(rows) == 100 * count
    for window in (1, count):
        assert_capped([row["elapsed"] for row in rows if row["window"] == window], 100)


def test_more_windows_than_the_limit_are_named(box):
    assert "more than 1024 windows" in box.preloaded(STRESS, "windows", 1025).stderr


def test_a_new_windows_first_frame_does_not_wait(box):
    assert values(box.preloaded(STRESS, "first", fps=0.1).stdout)["took_ns"] < 5e9


def test_a_pause_is_marked_in_every_window(box):
    with running(box, STRESS, "pair", fps=100, log="log.csv") as game:
        game.ctl("pause")
        game.ctl("resume")
        game.draw()
        assert sorted(row["window"] for row in game.log() if row["paused"]) == [1, 2]


@pytest.mark.parametrize("beside", [0, 1])
def test_a_new_window_neither_loses_nor_adds_a_step(box, beside):
    seen = values(box.preloaded(STRESS, "replace", beside, dt="10ms").stdout)
    assert seen == {"least_dt_ns": 10**7, "most_dt_ns": 10**7}


def test_a_slow_second_window_has_figures_of_its_own(box):
    done = box.tickwarp("--fps", 100, "--log", "log.csv", STRESS, "side")
    busy, side = json.loads(box.tickwarp("report", "--json", "log.csv").stdout)["runs"]
    assert (busy["frames"], side["frames"]) == (200, 8)
    assert side["fps_avg"] == pytest.approx(busy["fps_avg"] / 25, rel=0.1)
    closing_fps = float(re.search(r"208 frames, average (\S+) FPS", done.stderr)[1])
    assert closing_fps == pytest.approx(busy["fps_avg"], rel=0.03)
    assert_above(closing_fps, 70)
