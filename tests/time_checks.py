"""Checks of what the helpers `clocks` and `waits` print, for 64-bit and 32-bit programs alike."""
import pytest

MS = 1000000
WAY_COUNT = 48


def clock_rate(readings):
    """The rate of the game's monotonic clock against the real one."""
    (first, second), (real_first, real_second) = readings["monotonic"], readings["real"]
    return (second - first) / (real_second - real_first)


def assert_clocks_run_at(readings, speed):
    passed = {way: second - first for way, (first, second) in readings.items()}
    assert passed.pop("cpu") == pytest.approx(passed.pop("real-cpu"), rel=0.1)
    for way, ns in passed.items():
        if not way.startswith("real"):
            grain_ns = {"wall-time": 1000 * MS, "wall-ftime": MS}.get(way, 0)
            assert ns == pytest.approx(passed["real"] * speed, rel=0.1, abs=grain_ns), way


def assert_waits_last(results, span_ms, speed):
    """No wait is short, on either clock, or spins. Load may make any of them late."""
    assert len(results) == WAY_COUNT
    real_span_ns = span_ms * MS / speed
    for way, (timed_out, real_ns, game_ns, cpu_ns, _) in results.items():
        assert timed_out and game_ns >= span_ms * MS, way
        assert real_span_ns - MS <= real_ns < 3.5 * real_span_ns, way
        assert cpu_ns < real_span_ns / 4, way
