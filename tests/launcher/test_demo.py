"""tickwarp demo, on a display of its own making."""
import re

import pytest


def table(output):
    """Caption: the frame rate, then the four lanes' speeds."""
    rows = re.findall(r"^(\S.*?) +([\d.]+)((?: +[\d.]+ m/s){4})", output, re.MULTILINE)
    return {caption: [float(fps), *map(float, lanes.split()[::2])] for caption, fps, lanes in rows}


def test_the_tour_measures_the_table(box):
    output = box.tickwarp("demo", "--seconds", "2").stdout
    through_wall = dict(re.findall(r"^(--hitch.*?)  .* (\d+)$", output, re.MULTILINE))
    assert int(through_wall["--hitch 250ms@1s"]) > 0
    assert int(through_wall["--hitch 250ms@1s --max-dt 50ms"]) == 0
    measured = {name: row for name, row in table(output).items() if name not in through_wall}
    assert measured == {
        "as shipped": pytest.approx([30, 10, 10, 10, 10], rel=0.1),
        "--fps 20": pytest.approx([20, 6.67, 10, 10, 10], rel=0.1),
        "--uncap --fps 60": pytest.approx([60, 20, 10, 10, 10], rel=0.15),
        "--speed 0.5": pytest.approx([15, 5, 5, 5, 5], rel=0.1),
    }


def test_with_options_it_runs_under_those(box, display):
    done = box.tickwarp("demo", "--fps", "15", "--seconds=2", env={"DISPLAY": display})
    assert table(done.stdout) == {"--fps 15": pytest.approx([15, 5, 10, 10, 10], rel=0.1)}
    assert "average" in done.stderr and "Xvfb" not in done.stderr


def test_failures_name_their_cause(box):
    assert "install xvfb" in box.tickwarp("demo", env={"PATH": str(box.path)}, status=1).stderr
    assert "cannot open the display" in box.tickwarp("demo", env={"DISPLAY": "x"}, status=1).stderr
    assert "'soon' for --seconds" in box.tickwarp("demo", "--seconds", "soon", status=2).stderr
