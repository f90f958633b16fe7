"""tickwarp demo, on a display of its own making."""
import re

import pytest

from rates import assert_above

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
    assert len(rows) == 6
    assert_lanes(rows["as shipped"], 30)
    assert_lanes(rows["--fps 20"], 20)
    assert_lanes(rows["--uncap --fps 60"], 60)
    assert_lanes(rows["--speed 0.5"], 15, speed=0.5)
    assert_above(rows["--uncap --fps 60"][0], 33)


def test_with_options_it_runs_under_those(box, display):
    done = box.tickwarp("demo", "--fps", "15", "--seconds=2", env={"DISPLAY": display})
    assert_lanes(table(done.stdout)["--fps 15"], 15)
    assert "average" in done.stderr and "Xvfb" not in done.stderr


def test_failures_name_their_cause(box):
    assert "install xvfb" in box.tickwarp("demo", env={"PATH": str(box.path)}, status=1).stderr
    assert "cannot open the display" in box.tickwarp("demo", env={"DISPLAY": "x"}, status=1).stderr
    assert "'soon' for --seconds" in box.tickwarp("demo", "--seconds", "soon", status=2).stderr
