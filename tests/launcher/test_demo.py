"""tickwarp demo, on a display of its own making."""
import re
from pathlib import Path

import pytest

from harness import DEMO, TICKWARP, TIMEOUT_S
from rates import assert_above
from running import running

# llvmpipe skips its rasterizer, whose speed is not under test.
NO_PIXELS = {"LP_NO_RAST": "1"}


def table(output):
    """Caption: the frame rate, then the four lanes' speeds."""
    rows = re.findall(r"^(\S.*?) +([\d.]+)((?: +[\d.]+ m/s){4})", output, re.MULTILINE)
    return {caption: [float(fps), *map(float, lanes.split()[::2])] for caption, fps, lanes in rows}


def assert_lanes(row, most_fps, speed=1):
    """A busy machine may lower the frame rate, and only the frame-locked lane follows that."""
    fps, frame_locked, *time_based = row
    assert fps < most_fps * 1.1
    assert_above(fps, most_fps / 3)
    assert frame_locked == pytest.approx(10 * fps / 30, rel=0.05)
    assert time_based == pytest.approx([10 * speed] * 3, rel=0.2)


def test_the_tour_measures_the_table(box):
    output = box.tickwarp("demo", "--seconds", "2", env=NO_PIXELS).stdout
    through_wall = dict(re.findall(r"^(--hitch.*?)  .* (\d+)$", output, re.MULTILINE))
    assert int(through_wall["--hitch 250ms@1s"]) > 0
    assert int(through_wall["--hitch 250ms@1s --max-dt 50ms"]) == 0
    rows = table(output)
    assert len(rows) == 7
    assert_lanes(rows["as shipped"], 30)
    assert_lanes(rows["--fps 20"], 20)
    assert_lanes(rows["--uncap --fps 60"], 60)
    assert_lanes(rows["--speed 0.5"], 15, speed=0.5)
    assert_above(rows["--uncap --fps 60"][0], 33)
    assert_lanes(rows["--uncap --fps 60, on a port"], 60)
    assert_above(rows["--uncap --fps 60, on a port"][0], 33)


def test_a_port_that_is_left_alone_keeps_its_own_limit(box, display):
    with running(box, TICKWARP, "demo", "--render-thread", "--limiter=sleep-and-spin", "--seconds",
                 2, prefix=(), env={"DISPLAY": display, **NO_PIXELS}, pace="auto") as game:
        words = Path(f"/proc/{game.pid}/cmdline").read_text().split("\0")
        assert {"--render-thread", "sleep-and-spin"} <= set(words)
        assert game.process.wait(TIMEOUT_S) == 0
    assert_lanes(table(game.said())["--pace auto"], 30)


def test_with_options_it_runs_under_those(box, display):
    done = box.tickwarp("demo", "--fps", "15", "--seconds=2", env={"DISPLAY": display})
    assert_lanes(table(done.stdout)["--fps 15"], 15)
    assert "average" in done.stderr and "Xvfb" not in done.stderr


@pytest.mark.parametrize("fps, lane, peaks", [
    (20, [], [2, 1.75]), (60, [], [2, 1.92]), (20, ["--lane", "jump-euler"], [0, 0])])
def test_the_jumpers_jump_by_themselves_unless_one_is_alone(box, display, fps, lane, peaks):
    done = box.tickwarp("--dt", f"1/{fps}", DEMO, *lane, "--limiter", "none", "--trace", "--frames",
                        3 * fps, env={"DISPLAY": display, **NO_PIXELS})
    heights = [map(float, line.split()[9:]) for line in done.stdout.splitlines()[-2 * fps:]]
    assert [max(column) for column in zip(*heights)] == pytest.approx(peaks, abs=0.01)


def test_failures_name_their_cause(box):
    assert "install xvfb" in box.tickwarp("demo", env={"PATH": str(box.path)}, status=1).stderr
    assert "cannot open the display" in box.tickwarp("demo", env={"DISPLAY": "x"}, status=1).stderr
    assert "'soon' for --seconds" in box.tickwarp("demo", "--seconds", "soon", status=2).stderr
    assert "'lazy'" in box.tickwarp("demo", "--limiter", "lazy", status=2).stderr
