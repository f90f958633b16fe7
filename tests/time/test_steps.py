"""A clock that frames drive (dt, max-dt), and the stalls that expose a game (load, hitch)."""
import os
import signal

import pytest

from harness import EMULATOR, GAME, HELPERS, SHIM, values, variables
from rates import assert_above, assert_unless_loaded, median_fps, peak_fps
from time_checks import MS


def play(box, *words, **options):
    return values(box.preloaded(GAME, *words, **options).stdout)


@pytest.mark.parametrize("words", [[], ["sleep_us=25000"], ["limiter=sleep-once"],
                                   ["limiter=select-fixed"], ["each=nap", "limiter=sleep-once"],
                                   ["limiter=absolute-deadline"]])
def test_dt_is_exact_whatever_the_frame_takes(box, words):
    seen = play(box, "frames=30", *words, dt="1/60", log="log.csv")
    assert seen["least_dt_ns"] == seen["most_dt_ns"] == 16666667
    assert {row["game_dt"] for row in box.log()[2:]} == {16.6667}
    assert_above(peak_fps(box.swap_times()), 15)


@pytest.mark.parametrize("limiter", ["sleep-recheck", "ms-recheck", "spin-recheck"])
def test_dt_grows_to_the_period_of_a_limiter_that_rechecks_the_clock(box, limiter):
    seen = play(box, "frames=20", f"limiter={limiter}", dt="1/60")
    assert_unless_loaded(seen["least_dt_ns"] >= 33 * MS, seen)
    # An emulated spin needs several times the processor time. A stalled clock would give 1 FPS.
    assert_above(peak_fps(box.swap_times()), 3 if EMULATOR else 10)


@pytest.mark.parametrize("option", ["dt", "max_dt"])
@pytest.mark.parametrize("how", ["spin", "nap", "slow-poll", "worker-spin", "worker-nap", "load"])
def test_a_game_that_needs_time_between_frames_goes_on(box, how, option):
    seen = play(box, "frames=10", f"midway={how}", **{option: "10ms"})
    times = box.swap_times()
    assert len(times) == 10 and times[-1] - times[0] < 8e9
    assert seen["least_dt_ns"] >= 0


@pytest.mark.parametrize("each", ["job", "timer"])
def test_frames_that_wait_for_a_worker_or_a_timer_keep_coming(box, each):
    play(box, "frames=40", f"each={each}", dt="1/60")
    assert_above(median_fps(box.swap_times()[10:]), 10)


def test_a_profilers_clock_reads_are_not_taken_for_a_spin(box):
    seen = play(box, "frames=20", "each=profile", dt="50ms", load="80ms", log="log.csv")
    assert seen["least_dt_ns"] == seen["most_dt_ns"] == 50 * MS
    assert {row["game_dt"] for row in box.log()[2:]} == {50}


def test_waits_still_end_after_the_game_has_stopped_drawing(box):
    env = {"LD_PRELOAD": f"{SHIM}:{HELPERS}/libfake-ntsync.so"}
    done = box.preloaded("sh", "-c", f"{GAME} >/dev/null; {HELPERS}/waits 100", dt="1/30", env=env)
    for way, (timed_out, real_ns, game_ns, cpu_ns, _) in values(done.stdout).items():
        assert timed_out and game_ns >= 100 * MS and real_ns < 6e9 and cpu_ns < 100 * MS, way


def test_under_dt_another_process_sleeps_for_a_number_of_frames(box):
    """The sleep is 200 frames long. In real time it would outlast the game."""
    script = f"{GAME} frames=2000 >/dev/null & sleep 20; echo woke; wait"
    env = {"LD_PRELOAD": str(SHIM), **variables(dt="100ms", fps=200)}
    with box.start("sh", "-c", script, env=env, start_new_session=True) as shell:
        shell.stdout.readline()
        os.killpg(shell.pid, signal.SIGKILL)
        assert 150 <= len(box.swap_times()) < 1000


@pytest.mark.parametrize("words, options", [
    ([], {"hitch": "200ms@300ms"}), ([], {"load": "80ms"}), (["midway=stall", "idler=1"], {}),
    (["limiter=sleep-deadline"], {"hitch": "200ms@300ms"}),
    (["limiter=sleep-deadline", "oversleep_us=200000"], {})])
def test_max_dt_clamps_every_frame(box, words, options):
    words = ["frames=20", "sleep_us=20000", *words]
    assert play(box, *words, **options)["most_dt_ns"] >= 95 * MS
    assert 20 * MS <= play(box, *words, max_dt="50ms", **options)["most_dt_ns"] <= 51 * MS


def test_max_dt_leaves_quick_frames_alone(box):
    seen = play(box, "sleep_us=3000", max_dt="2s")
    assert seen["game_ns"] == pytest.approx(seen["real_ns"], rel=0.1)


def test_load_adds_real_time_that_counts_as_work(box):
    play(box, "frames=30", "work_us=5000", load="15ms", speed=4, log="log.csv")
    fps = peak_fps(box.swap_times())
    assert fps <= 50
    assert_above(fps, 35)
    assert 20 <= min(row["work"] for row in box.log()[1:]) < 30


def test_a_hitch_comes_once_a_period(box):
    play(box, "frames=130", fps=100, hitch="300ms@0.6s", log="log.csv")
    rows = box.log()
    periods = rows[-1]["elapsed"] / (600 * MS)
    assert max(2, periods - 2) <= sum(row["work"] >= 300 for row in rows) <= periods + 1
