"""The report's figures, against numpy's."""
import numpy as np
import pytest

import logs
from harness import GAME
from rates import assert_logged_speed, assert_unless_loaded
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
    assert (run["frames"], run["seconds"], run["frametime_ms"]["max"]) == (8, 0.106, 30)
    assert logs.run(box, logs.mangohud([10] * 5))["held_by"]["cap"] is None


FIGURES = ("frames", "seconds", "fps_avg", "fps_low_1", "fps_low_01", "frametime_ms", "jitter_ms",
           "stutters")


def figures(run):
    return {key: run[key] for key in FIGURES}


@pytest.mark.parametrize("has_column", [False, True])
@pytest.mark.parametrize("index", [0, 51, 200])
def test_a_pause_changes_no_figure(box, has_column, index):
    times = logs.frametimes(200, spikes=[(50, 80)])
    paused = [*times[:index], 3000, 500, *times[index:]]
    if has_column:
        rows = logs.tickwarp_windows([(1, ms, ms >= 500) for ms in paused])
    else:
        rows = logs.tickwarp(paused, lambda _, ms: (min(ms, 80), 2, ms - 3, 1, 60, 1))
    run = logs.run(box, rows, "--min-low-01", 10)
    assert figures(run) == figures(logs.run(box, logs.mangohud(times)))
    began_s = sum(times[:index]) / 1000
    assert run["pauses"] == [pytest.approx({"from_s": began_s, "to_s": began_s + 3.5})]
    assert (run["paused_s"], run["held_by"]["pause"], len(run["notes"])) == (3.5, 2, 1)


@pytest.mark.parametrize("parts", [
    (3000, 2998, 1, 1, 60, 1), (50, 2998, 1, 1, 60, 1), (16, 1, 2998, 1, 1 / 3, 1)],
    ids=["a hitch", "a hitch under max-dt", "a very low cap under dt"])
def test_other_long_frames_are_no_pause(box, parts):
    run = logs.run(box, logs.tickwarp([3000] * 3, lambda *_: parts))
    assert (run["frames"], run["paused_s"], run["pauses"]) == (3, 0, [])


def test_the_paused_column_is_believed(box):
    rows = logs.tickwarp_windows([(1, 10, False), (1, 11, True), (1, 900, False)])
    rows[-1][2:5] = 10, 10, 890
    run = logs.run(box, rows)
    assert (run["frames"], run["seconds"], run["paused_s"]) == (2, 0.91, 0.011)


def test_a_run_with_only_paused_frames_has_no_figures(box):
    stepped = [(1, 500, True)] * 3
    name = logs.write(box, logs.tickwarp_windows(stepped))
    assert "paused in every frame" in box.tickwarp("report", name, status=2).stderr
    run = logs.run(box, logs.tickwarp_windows(stepped + [(2, 10, False)]))
    assert run["window"] == 2 and "only paused frames" in run["notes"][0]


def test_each_window_is_a_run_and_the_busiest_is_first(box):
    frames = [(1, 500, False)] * 10 + [(2, 16, False)] * 250 + [(2, 90, False)] + [(3, 5, False)]
    rows = logs.tickwarp_windows(frames, opened_ms={2: 1000, 3: 4000})
    busy, slow, brief = logs.runs(box, rows)
    assert [(run["window"], run["notes"]) for run in (busy, slow, brief)] == [
        (2, []), (1, []), (3, [])]
    assert figures(busy) == figures(logs.run(box, logs.mangohud([16] * 250 + [90])))
    assert (slow["fps_avg"], slow["seconds"]) == (2, 5)
    assert busy["stutter_frames"] == [{"at_s": 5.09, "ms": 90}]
    assert [(run["window"], run["frames"]) for run in logs.runs(box, rows, "--to", 1.8)] == [
        (2, 50), (1, 3)]


@pytest.mark.parametrize("later, fps", [(9, 2), (0, 4000)])
def test_a_windows_partial_first_frame_is_counted_but_not_timed(box, later, fps):
    rows = logs.tickwarp_windows([(1, 0.25, False)] + [(1, 500, False)] * later)
    rows[3][3:6] = 0, 0, 0.25
    run = logs.run(box, rows)
    assert (run["frames"], run["seconds"]) == (1 + later, 0.00025 + later / 2)
    assert (run["fps_avg"], run["frametime_ms"]["min"], run["notes"]) == (fps, 1000 / fps, [])
    assert logs.run(box, [row[:9] for row in rows])["frametime_ms"]["min"] == 0.25


def test_a_window_can_be_chosen_for_thresholds(box):
    name = logs.write(box, logs.tickwarp_windows([(1, 10, False)] * 99 + [(2, 500, False)] * 2))
    assert "log.csv: window 2: " in box.tickwarp("report", "--min-fps", 50, name, status=1).stderr
    assert "window 2" not in box.tickwarp("report", "--min-fps", 50, "--window", 1, name).stdout
    assert "no window 3" in box.tickwarp("report", "--window", 3, name, status=2).stderr


def test_an_older_log_of_two_windows_is_one_run(box):
    rows = logs.tickwarp_windows([(window, 10, False) for window in (1, 2)] * 50)
    run = logs.run(box, [row[:9] for row in rows])
    assert (run["window"], run["frames"], run["fps_avg"], run["sampled"]) == (None, 100, 100, False)
    assert run["seconds"] == 0.5 and "several windows" in run["notes"][0]


@pytest.mark.parametrize("flags, env, holder", [
    (["--fps", 100], {}, "cap"), (["--load", "8ms"], {}, "game"),
    ([], {"FAKE_GL_REFRESH_NS": "10000000"}, "swap")])
def test_what_held_a_real_run(box, flags, env, holder):
    box.tickwarp(*flags, "--speed", 0.5, "--log", "real.csv", GAME, "frames=40", env=env)
    run = logs.run(box, (box.path / "real.csv").read_text())
    assert (run["format"], run["frames"], run["notes"]) == ("tickwarp", 40, [])
    rows = box.log("real.csv")
    assert_logged_speed(rows, 0.5)
    seen_ms, real_ms = (sum(row[key] for row in rows) for key in ("game_dt", "frametime"))
    assert run["game_speed"] == pytest.approx(seen_ms / real_ms, abs=1e-3)
    assert_unless_loaded(run["held_by"][holder] > 30, run["held_by"])


def test_a_real_pause_and_real_changes(box):
    with running(box, fps=200, log="real.csv") as game:
        game.ctl("pause")
        box.run("sleep", 0.2)
        game.ctl("fps=100", "resume")
        game.draw()
        game.ctl("log=off")
    run = logs.run(box, (box.path / "real.csv").read_text())
    assert run["held_by"]["pause"] == 1 and [s["cap"] for s in run["settings"]] == [200, 100]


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
