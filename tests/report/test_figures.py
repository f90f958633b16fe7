"""The report's figures, against numpy's."""
import numpy as np
import pytest

import logs
from harness import GAME
from running import running


def numpy_stutters(ms):
    def stands_out(i, others):
        beaten = (ms[i] > 2 * others) & (ms[i] > others + 4)
        return len(others) == 0 or beaten.mean() > 0.5

    return [i for i in range(len(ms)) if len(ms) > 1 and stands_out(i, ms[max(i - 15, 0):i])
            and stands_out(i, ms[i + 1:i + 16])]


@pytest.mark.parametrize("seed, count", enumerate([1, 2, 3, 10, 101, 1000, 5000]))
def test_they_are_numpys(box, seed, count):
    ms = np.random.default_rng(seed).lognormal(2.5, 0.5, count).round(seed % 4 + 1)
    run = logs.run(box, logs.tickwarp(ms))
    shares = {"min": 0, "p50": 50, "p90": 90, "p95": 95, "p99": 99, "p999": 99.9, "max": 100}
    assert run["frametime_ms"] == pytest.approx(
        {"mean": ms.mean(), **{key: np.percentile(ms, p) for key, p in shares.items()}}, abs=1e-6)
    assert [run[key] for key in ("frames", "seconds", "fps_avg", "fps_low_1", "fps_low_01")] == \
        pytest.approx([count, ms.sum() / 1000, count / ms.sum() * 1000,
                       *1000 / np.percentile(ms, [99, 99.9])], abs=1e-6)
    assert run["jitter_ms"] == (pytest.approx(np.abs(np.diff(ms)).mean(), abs=1e-6)
                                if count > 1 else None)
    stutters = numpy_stutters(ms)
    assert run["stutters"] == len(stutters)
    assert [(frame["at_s"], frame["ms"]) for frame in run["stutter_frames"]] == [
        pytest.approx((ms[:i + 1].sum() / 1000, ms[i]), abs=1e-6) for i in stutters]


def test_the_average_is_frames_over_time(box):
    assert logs.run(box, logs.mangohud([1, 4] * 50))["fps_avg"] == 400


def test_stutters_are_numpys_through_changes_of_scene(box):
    dice = np.random.default_rng(1)
    lengths = [dice.integers(1, 900 if scene % 3 else 6) for scene in range(60)]
    ms = np.repeat(dice.choice([5.0, 12.0, 40.0], len(lengths)), lengths)
    stutters = numpy_stutters(ms)
    assert stutters and logs.run(box, logs.mangohud(ms))["stutters"] == len(stutters)


@pytest.mark.parametrize("before", [1, 100])
def test_the_last_frame_can_be_a_stutter(box, before):
    assert logs.run(box, logs.mangohud([10] * before + [50]))["stutters"] == 1


def test_a_slower_scene_is_no_stutter_but_a_burst_is(box):
    run = logs.run(box, logs.mangohud([5] * 100 + [40] * 100 + [5] * 50 + [40] * 3 + [5] * 50))
    assert [frame["at_s"] for frame in run["stutter_frames"]] == [4.79, 4.83, 4.87]


def test_our_own_columns(box):
    rows = [(10, (5, 2, 7.5, 0.5, 100, 0.5))] * 4 + [(10, (5, 9, 0.5, 0.5, 100, 0.5))] * 2 + [
        (30, (10, 28, 1, 1, 100, 0.5)), (16, (32, 2, 0, 14, 0, 2)), (900, (20, 2, 897, 1, 0, 2))]
    run = logs.run(box, logs.tickwarp([ms for ms, _ in rows], lambda index, _: rows[index][1]))
    assert run["held_by"] == {"cap": 6, "game": 1, "swap": 1, "pause": 1}
    assert run["game_speed"] == pytest.approx(72 / 106)
    assert run["game_dt_stray_ms"] == {"mean": 0.625, "max": 5}
    assert run["settings"] == [{"from_s": 0, "cap": 100, "speed": 0.5},
                               {"from_s": 0.09, "cap": 0, "speed": 2}]
    assert 900 not in [frame["ms"] for frame in run["stutter_frames"]]
    assert "paused for 0.9 s" in run["notes"][0]
    assert logs.run(box, logs.mangohud([10] * 5))["held_by"]["cap"] is None


@pytest.mark.parametrize("flags, env, holder", [
    (["--fps", 100], {}, "cap"), (["--load", "8ms"], {}, "game"),
    ([], {"FAKE_GL_REFRESH_NS": "10000000"}, "swap")])
def test_what_held_a_real_run(box, flags, env, holder):
    box.tickwarp(*flags, "--speed", 0.5, "--log", "real.csv", GAME, "frames=40", env=env)
    run = logs.run(box, (box.path / "real.csv").read_text())
    assert (run["format"], run["frames"], run["notes"]) == ("tickwarp", 40, [])
    assert run["held_by"][holder] > 30 and run["game_speed"] == pytest.approx(0.5, abs=0.01)


def test_a_real_pause_and_real_changes(box):
    with running(box, fps=200, log="real.csv") as game:
        game.ctl("pause")
        box.run("sleep", 0.2)
        game.ctl("fps=100", "resume")
        game.draw()
        game.ctl("log=off")
    run = logs.run(box, (box.path / "real.csv").read_text())
    assert run["held_by"]["pause"] == 1 and [s["cap"] for s in run["settings"]] == [200, 100]


def test_two_windows_last_as_long_as_their_log(box):
    box.tickwarp("--fps", 100, "--log", "real.csv", GAME, "frames=50", "threads=2")
    run = logs.run(box, (box.path / "real.csv").read_text())
    assert run["seconds"] == pytest.approx(run["frames"] / 2 / run["fps_avg"], rel=0.2)
    assert "several windows" in run["notes"][0] and not run["sampled"]


@pytest.mark.parametrize("flags, first, last", [
    (["--from", "1"], 100, 9000), (["--to=500ms"], 0, 50), (["--from=1m"], 6000, 9000),
    (["--from", "1,5s", "--to", "1:01"], 150, 6100)])
def test_trimming(box, flags, first, last):
    times = [8, 12] * 4500
    times[200:202] = [1, 19]
    run = logs.run(box, logs.tickwarp(times), *flags)
    assert run["frames"] == last - first and run["seconds"] == (last - first) / 100
    assert run["frametime_ms"]["max"] == max(times[first:last])
    assert run["settings"][0]["from_s"] == first / 100


@pytest.mark.parametrize("flag, met, missed", [
    ("--min-fps", 50, 50.1), ("--min-low", 10, 11), ("--min-low-01", 10, 11),
    ("--max-frametime", "100ms", 99), ("--max-jitter", 20, 15), ("--max-stutters", 100, 99)])
def test_thresholds_set_the_exit_status(box, flag, met, missed):
    bad = logs.write(box, logs.mangohud(([10] * 8 + [100]) * 100), "bad.csv")
    good = logs.write(box, logs.mangohud([10] * 100), "good.csv")
    assert box.tickwarp("report", good, bad, flag, met).stderr == ""
    done = box.tickwarp("report", good, bad, flag, missed, status=1)
    assert done.stderr.startswith("tickwarp: bad.csv: ") and f"{flag} {missed}\n" in done.stderr
    assert "good.csv" in done.stdout


def test_a_threshold_that_cannot_be_judged_is_not_met(box):
    name = logs.write(box, logs.mangohud(logs.frametimes(50), interval_ms=100))
    assert "cannot be known" in box.tickwarp("report", "--max-stutters", 5, name, status=1).stderr
