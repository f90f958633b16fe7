"""Clocks and timed waits under `speed`."""
import time

import pytest

from harness import EMULATOR, HELPERS, SHIM, values
from time_checks import MS, WAY_COUNT, assert_clocks_run_at, assert_waits_last, clock_rate

CLOCKS = HELPERS / "clocks"
WAITS = HELPERS / "waits"
HAZARDS = HELPERS / "hazards"
STEER = HELPERS / "steer"
WITH_NTSYNC = {"LD_PRELOAD": f"{SHIM}:{HELPERS}/libfake-ntsync.so"}


@pytest.mark.parametrize("speed", [0.01, 0.5, 4, 100])
def test_every_clock_runs_at_the_speed_and_keeps_its_epoch(box, speed):
    readings = values(box.preloaded(CLOCKS, 500, speed=speed).stdout)
    assert_clocks_run_at(readings, speed)
    for way, (first, _) in readings.items():
        if way.startswith("wall"):
            assert first == pytest.approx(readings["real-wall"][0], abs=200000 * MS), way


def test_a_plain_cap_leaves_the_clocks_alone(box):
    readings = values(box.preloaded(CLOCKS, 50, fps=30).stdout)
    assert readings["real"][0] <= readings["monotonic"][0] <= readings["real"][1]


@pytest.mark.parametrize("speed, span_ms", [(0.01, 4), (0.25, 100), (4, 1600), (100, 40000)])
def test_every_wait_lasts_its_game_time(box, speed, span_ms):
    results = values(box.preloaded(WAITS, span_ms, speed=speed, env=WITH_NTSYNC).stdout)
    assert_waits_last(results, span_ms, speed)


def test_an_interrupted_wait_gives_the_game_time_left(box):
    results = values(box.preloaded(WAITS, 8000, 400, speed=4, env=WITH_NTSYNC).stdout)
    for way in ["nanosleep", "thrd_sleep", "clock_nanosleep", "syscall_nanosleep", "select"]:
        timed_out, _, game_ns, _, left_ns = results[way]
        assert not timed_out, way
        assert left_ns < 7500 * MS and 7990 * MS <= game_ns + left_ns < 11000 * MS, way


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_later_processes_share_the_timeline(box, shell):
    readings = values(box.preloaded(shell, "-c", f"sleep 5; {CLOCKS}; true", speed=20).stdout)
    assert readings["monotonic"][0] - readings["real"][0] > 4500 * MS


def test_a_constructor_that_runs_before_ours_is_on_the_timeline(box):
    script = f"sleep 20; LD_PRELOAD={SHIM}:{HELPERS}/libwrapper.so {CLOCKS}"
    age_ns = values(box.preloaded("sh", "-c", script, speed=10).stdout)["wrapper_age_ns"]
    assert 0 <= age_ns < 15e9  # A constructor on real time would be 18 s behind.


def test_a_script_can_give_one_program_another_speed(box):
    done = box.preloaded("sh", "-c", f"TICKWARP_SPEED=3 {CLOCKS} 300", speed=0.5)
    assert clock_rate(values(done.stdout)) == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize("before, after, span_ms", [(0.01, 10, 4000), (2, 0.5, 3000)])
def test_running_waits_and_timers_follow_a_change(box, before, after, span_ms):
    """The waits start at 0.3 s, and the change comes at 1.2 s. A wait that missed it would take
    400 s in the first case, and end early on the game's clock in the second."""
    script = f"{STEER} at 1200 {after} & {WAITS} {span_ms}"
    results = values(box.preloaded("sh", "-c", script, speed=before, env=WITH_NTSYNC).stdout)
    assert len(results) == WAY_COUNT
    for way, (timed_out, real_ns, game_ns, _, _) in results.items():
        assert timed_out and game_ns >= span_ms * MS * 0.999, way
        assert real_ns < span_ms * MS / after + 3000 * MS, way


def test_the_clock_never_jumps_when_the_speed_changes(box):
    script = f"{STEER} flip 1 & {HAZARDS} race 1000; wait"
    seen = values(box.preloaded("sh", "-c", script, speed=2).stdout)
    assert (seen["steps_back"], seen["jumps"]) == (0, 0)
    assert seen["in_handler"] > 0


def test_a_process_killed_while_changing_the_speed_blocks_no_other(box):
    script = f"{STEER} die; {STEER} at 0 5; {CLOCKS} 200"
    readings = values(box.preloaded("sh", "-c", script, speed=2).stdout)
    assert clock_rate(readings) == pytest.approx(5, rel=0.1)


def test_long_waits_can_be_cancelled(box):
    assert values(box.preloaded(HAZARDS, "cancel", speed=2).stdout) == {"cancelled": 4}


def test_no_signal_is_lost_between_the_tries_of_a_condition_wait(box):
    assert values(box.preloaded(HAZARDS, "signal", speed=2).stdout) == {"timeouts": 0}


@pytest.mark.skipif(EMULATOR, reason="qemu aborts on a select past FD_SETSIZE")
@pytest.mark.parametrize("speed", [0.01, 1, 100])
def test_edge_cases_come_out_as_in_glibc(box, speed):
    plain = values(box.run(HAZARDS, "edges").stdout)
    assert plain["timer_left_100s"] == plain["alarm_left_100s"] == 10
    assert values(box.preloaded(HAZARDS, "edges", speed=speed).stdout) == plain


@pytest.mark.parametrize("speed", [0.25, 4])
@pytest.mark.parametrize("who, is_real", [("waits", False), ("audio", True), ("mixer", True)])
def test_cxx_waits_keep_the_time_of_whoever_makes_them(box, who, is_real, speed):
    """Each of the four waits should take 0.3 real seconds. On the wrong clock it would take a
    quarter of that at one speed, and four times that at the other."""
    span_s = 0.3 if is_real else 0.3 * speed
    words = ["sh", "-c", f"sleep {0.2 * speed}; {HELPERS}/cxx-waits {who}"]
    started = time.monotonic()
    done = box.preloaded(*words, speed=speed, env={"SPAN": str(span_s)})
    assert time.monotonic() - started >= 1.4
    took = [float(line.split()[1]) for line in done.stdout.splitlines()[1:]]
    assert len(took) == 4 and all(span_s <= seconds < 3.5 * span_s for seconds in took)


@pytest.mark.parametrize("options, dilated", [
    ({"only": "clocks"}, True), ({"only": "other, CLOCKS"}, True), ({"only": "sh"}, False),
    ({"except": "clocks"}, False), ({"except": "clock,sh"}, True),
    ({"only": "clocks", "except": "clocks"}, False)])
def test_only_and_except_choose_the_processes(box, options, dilated):
    done = box.preloaded("sh", "-c", f"{CLOCKS} 200; true", speed=3, **options)
    assert clock_rate(values(done.stdout)) == pytest.approx(3 if dilated else 1, rel=0.1)
