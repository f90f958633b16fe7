"""Clocks and timed waits under `speed`."""
import time

import pytest

from harness import EMULATOR, HELPERS, SHIM, values

CLOCKS = HELPERS / "clocks"
WAITS = HELPERS / "waits"
HAZARDS = HELPERS / "hazards"
STEER = HELPERS / "steer"
WITH_NTSYNC = {"LD_PRELOAD": f"{SHIM}:{HELPERS}/libfake-ntsync.so"}
MS = 1000000


@pytest.mark.parametrize("speed", [0.01, 0.5, 4, 100])
def test_every_clock_runs_at_the_speed_and_keeps_its_epoch(box, speed):
    readings = values(box.preloaded(CLOCKS, 500, speed=speed).stdout)
    passed = {way: second - first for way, (first, second) in readings.items()}
    assert passed.pop("cpu") == pytest.approx(passed.pop("real-cpu"), rel=0.1)
    for way, ns in passed.items():
        if not way.startswith("real"):
            grain = {"wall-time": 1000 * MS, "wall-ftime": MS}.get(way, 0)
            assert ns == pytest.approx(passed["real"] * speed, rel=0.1, abs=grain), way
        if way.startswith("wall"):
            assert readings[way][0] == pytest.approx(readings["real-wall"][0], abs=20000 * MS), way


def test_a_plain_cap_leaves_the_clocks_alone(box):
    readings = values(box.preloaded(CLOCKS, 50, fps=30).stdout)
    assert readings["real"][0] <= readings["monotonic"][0] <= readings["real"][1]


@pytest.mark.parametrize("speed, span_ms", [(0.01, 4), (0.25, 100), (4, 1600), (100, 40000)])
def test_every_wait_lasts_its_game_time(box, speed, span_ms):
    results = values(box.preloaded(WAITS, span_ms, speed=speed, env=WITH_NTSYNC).stdout)
    assert len(results) == 48
    for way, (timed_out, real_ns, game_ns, cpu_ns, _) in results.items():
        assert timed_out, way
        assert game_ns >= span_ms * MS, way
        assert 399 * MS <= real_ns <= 650 * MS, way
        assert cpu_ns < 40 * MS, way


def test_an_interrupted_wait_gives_the_game_time_left(box):
    results = values(box.preloaded(WAITS, 4000, 200, speed=4, env=WITH_NTSYNC).stdout)
    for way in ["nanosleep", "thrd_sleep", "clock_nanosleep", "syscall_nanosleep", "select"]:
        timed_out, _, game_ns, _, left_ns = results[way]
        assert not timed_out, way
        assert game_ns + left_ns == pytest.approx(4000 * MS, rel=0.1), way


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_later_processes_share_the_timeline(box, shell):
    readings = values(box.preloaded(shell, "-c", f"sleep 5; {CLOCKS}; true", speed=20).stdout)
    assert readings["monotonic"][0] - readings["real"][0] > 4500 * MS


def test_a_constructor_that_runs_before_ours_is_on_the_timeline(box):
    script = f"sleep 5; LD_PRELOAD={SHIM}:{HELPERS}/libwrapper.so {CLOCKS}"
    assert 0 <= values(box.preloaded("sh", "-c", script, speed=10).stdout)["wrapper_age_ns"] < 3e9


def test_a_script_can_give_one_program_another_speed(box):
    done = box.preloaded("sh", "-c", f"TICKWARP_SPEED=3 {CLOCKS} 300", speed=0.5)
    passed = {way: second - first for way, (first, second) in values(done.stdout).items()}
    assert passed["monotonic"] / passed["real"] == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize("before, after, span_ms", [(0.01, 10, 4000), (2, 0.5, 1000)])
def test_running_waits_and_timers_follow_a_change(box, before, after, span_ms):
    """The waits start at 0.3 s, and the change comes at 0.6 s."""
    script = f"{STEER} at 600 {after} & {WAITS} {span_ms}"
    results = values(box.preloaded("sh", "-c", script, speed=before, env=WITH_NTSYNC).stdout)
    expected_ns = 300 * MS + (span_ms - 300 * before) / after * MS
    for way, (timed_out, real_ns, game_ns, _, _) in results.items():
        assert timed_out and game_ns >= span_ms * MS * 0.999, way
        assert real_ns == pytest.approx(expected_ns, abs=450 * MS), way


def test_no_reader_sees_a_change_of_speed_as_a_step(box):
    script = f"{STEER} flip 1 & {HAZARDS} race 1000; wait"
    seen = values(box.preloaded("sh", "-c", script, speed=2).stdout)
    assert (seen["steps_back"], seen["jumps"]) == (0, 0)
    assert seen["in_handler"] > 0


def test_a_writer_that_is_killed_hangs_nobody(box):
    script = f"{STEER} die; sleep 0.1; {STEER} at 0 5; {CLOCKS} 200"
    readings = values(box.preloaded("sh", "-c", script, speed=2).stdout)
    passed = {way: second - first for way, (first, second) in readings.items()}
    assert passed["monotonic"] / passed["real"] == pytest.approx(5, rel=0.1)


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
    span_s = 0.2 if is_real else 0.2 * speed
    words = ["sh", "-c", f"sleep {0.2 * speed}; {HELPERS}/cxx-waits {who}"]
    started = time.monotonic()
    done = box.preloaded(*words, speed=speed, env={"SPAN": str(span_s)})
    assert 1 <= time.monotonic() - started < 2
    took = [float(line.split()[1]) for line in done.stdout.splitlines()[1:]]
    assert len(took) == 4 and all(span_s <= seconds < 2 * span_s for seconds in took)


@pytest.mark.parametrize("options, dilated", [
    ({"only": "clocks"}, True), ({"only": "other, CLOCKS"}, True), ({"only": "sh"}, False),
    ({"except": "clocks"}, False), ({"except": "clock,sh"}, True),
    ({"only": "clocks", "except": "clocks"}, False)])
def test_only_and_except_choose_the_processes(box, options, dilated):
    done = box.preloaded("sh", "-c", f"{CLOCKS} 200; true", speed=3, **options)
    passed = {way: second - first for way, (first, second) in values(done.stdout).items()}
    assert passed["monotonic"] / passed["real"] == pytest.approx(3 if dilated else 1, rel=0.1)
