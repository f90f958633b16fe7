"""Clocks and timed waits under `speed`."""
import pytest

from harness import HELPERS, SHIM, values

CLOCKS = HELPERS / "clocks"
WAITS = HELPERS / "waits"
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
    results = values(box.preloaded(WAITS, span_ms, speed=speed).stdout)
    assert len(results) >= 25
    for way, (timed_out, real_ns, game_ns, cpu_ns, _) in results.items():
        assert timed_out, way
        assert game_ns >= span_ms * MS, way
        assert 399 * MS <= real_ns <= 650 * MS, way
        assert cpu_ns < 40 * MS, way


def test_an_interrupted_wait_gives_the_game_time_left(box):
    results = values(box.preloaded(WAITS, 4000, 200, speed=4).stdout)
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
