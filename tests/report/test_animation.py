"""Animation error, and the logs that cannot give one."""
import json
import random
import re
import statistics

import pytest

import logs
from harness import GAME
from ports import play

UNKNOWN = {"p50": None, "p90": None, "p99": None}
TIMES = logs.frametimes(1000)


def wobble(count, seed=3):
    """The errors of a game that reads its clock up to 4 ms late."""
    dice = random.Random(seed)
    late = [dice.uniform(0, 4) for _ in range(count + 1)]
    return [b - a for a, b in zip(late, late[1:])]


def log_of(times, dts, speeds=None):
    speeds = speeds or [1] * len(times)
    return logs.tickwarp(times, lambda i, ms: (dts[i] * speeds[i], ms - 1, 0, 1, 0, speeds[i]))


def wobbling(times, errors, speeds=None):
    return log_of(times, [ms + error for ms, error in zip(times, errors)], speeds)


def percentiles(errors):
    cuts = statistics.quantiles(map(abs, errors), n=100, method="inclusive")
    return pytest.approx({f"p{share}": cuts[share - 1] for share in (50, 90, 99)}, abs=1e-3)


@pytest.mark.parametrize("count", [3, 50, 1000])
@pytest.mark.parametrize("speed", [1, 0.25, 3])
def test_it_is_the_dt_in_real_time_less_the_frame_time(box, speed, count):
    errors = [300, *wobble(count - 1)]
    run = logs.run(box, wobbling(TIMES[:count], errors, [speed] * count))
    assert run["animation_error_ms"] == percentiles(errors[1:])
    assert (run["animation_error_frames"], run["animation_error_unknown"]) == (count - 1, None)


def test_a_dt_that_is_right_by_chance_counts(box):
    errors = [0, 0, 0, 2, -2] * 200
    assert logs.run(box, wobbling(TIMES, errors))["animation_error_ms"] == percentiles(errors[1:])


def test_pauses_and_changes_of_speed_are_left_out(box):
    errors = wobble(60)
    rows = wobbling(TIMES[:60], errors, [1] * 40 + [2] * 20)
    rows[3 + 20][1], rows[3 + 40][2] = 5000, 17
    rows[2:] = [[*row[:-1], paused] for row, paused
                in zip(rows[2:], ["paused", *(int(i == 20) for i in range(60))])]
    assert logs.run(box, rows)["animation_error_ms"] == percentiles(
        errors[1:20] + errors[21:40] + errors[41:])


@pytest.mark.parametrize("rows, why", [
    (log_of(TIMES, TIMES), "repeats"),
    (logs.tickwarp(TIMES, lambda _, ms: (ms / 3, ms, 0, 0, 0, 1 / 3)), "repeats"),
    (log_of(TIMES, [min(ms, 19) for ms in TIMES]), "repeats"),
    (log_of(TIMES, [1000 / 30] * 1000), "did not keep"),
    (log_of(TIMES, [15] * 1000), "did not keep"),
    (log_of(TIMES[:10], [2 * ms for ms in TIMES]), "did not keep"),
    (logs.mangohud(TIMES), None), (logs.presentmon_2_0(TIMES), None), (log_of([16], [17]), None)],
    ids="old old-slowed old-max-dt dt slow-dt warp mangohud presentmon one-row".split())
def test_it_is_unknown_and_not_plotted(box, rows, why):
    run = logs.run(box, rows)
    assert (run["animation_error_ms"], run["animation_error_frames"]) == (UNKNOWN, 0)
    assert why in run["animation_error_unknown"] if why else run["animation_error_unknown"] is None
    text = box.tickwarp("report", "--html", "page.html", "log.csv").stdout
    page = (box.path / "page.html").read_text()
    assert "Animation error, p" not in text + page and 'id="animation"' not in page
    assert ("error is unknown" in text) == ("error is unknown" in page) == bool(why)


def test_a_stretch_with_a_bent_or_unread_clock_is_left_out(box):
    errors = wobble(1000)
    errors[300:400], errors[600:700] = [16] * 100, [0] * 100
    run = logs.run(box, wobbling(TIMES, errors))
    assert run["animation_error_ms"]["p50"] > 1 and run["animation_error_ms"]["p99"] < 4
    assert 600 < run["animation_error_frames"] < 800


@pytest.mark.parametrize("at", [127, 128, 500])
def test_a_hitch_that_the_game_sees_a_frame_late_is_plotted(box, at):
    times = logs.frametimes(1000, spikes=[(at, 250)])
    box.tickwarp("report", "--html", "page.html", logs.write(box, log_of(times, [17, *times])))
    data = re.search(r'id="data">(.*?)</script>', (box.path / "page.html").read_text(), re.S)
    (run,) = json.loads(data[1])["runs"]
    assert run["errors"][1::2] == pytest.approx([a - b for a, b in zip(times, times[1:])], abs=0.01)


@pytest.mark.parametrize("name", ["MsAnimationError", "AnimationError"])
def test_presentmons_own_column_is_read(box, name):
    rows = logs.presentmon({("Game.exe", 10, "0x1A"): TIMES})
    errors = [round(error, 4) if i % 7 else "NA" for i, error in enumerate(wobble(1000))]
    for row, cell in zip(rows, [name, *errors]):
        row[-1] = cell
    run = logs.run(box, rows)
    assert run["animation_error_ms"] == percentiles([ms for ms in errors if ms != "NA"])
    assert run["frames"] == 1000


def test_the_text_names_explains_and_plots_it(box):
    text = box.tickwarp("report", logs.write(box, wobbling(TIMES, [2, -2] * 500))).stdout
    assert re.search(r"^Animation error, p90 ms +2\.000$", text, re.M)
    assert "Animation error is the time" in text and "A: the largest animation error" in text


@pytest.mark.parametrize("options, is_known", [
    ({}, True), ({"even_dt": 1}, True), ({"dt": "1/20"}, False)])
def test_a_real_log(box, options, is_known):
    play(box, "work=sleep before_us=6000", 1.5, fps=50, log="log.csv", **options)
    run = logs.run(box, (box.path / "log.csv").read_text())
    assert (run["animation_error_ms"]["p50"] is not None) == is_known
    assert options or run["animation_error_ms"]["p50"] > 0.5


@pytest.mark.parametrize("options", [{}, {"speed": 0.3}, {"max_dt": "50ms"}, {"uncap": 1}])
def test_a_real_game_that_reads_no_clock(box, options):
    box.preloaded(GAME, "frames=60", "clock=none", fps=100, log="log.csv", **options)
    run = logs.run(box, (box.path / "log.csv").read_text())
    assert run["animation_error_ms"] == UNKNOWN and "no clock" in run["animation_error_unknown"]
