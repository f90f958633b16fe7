"""Frame rates, and checks of them that hold on a busy machine.

Load can delay any frame, but it cannot hurry one. So a cap is a strict upper bound, which fails a
test at once. A lower bound asks only for what a few quiet moments can show, and a test that misses
one runs again (see conftest.py). The benchmark measures precision.
"""
import statistics

STRETCH_FRAMES = 4


class TooSlow(AssertionError):
    """A rate was below its lower bound, which load alone can cause."""


def assert_above(rate, least):
    if not rate > least:
        raise TooSlow(f"{rate:.2f} is not above {least:.2f}")


def assert_unless_loaded(condition, what):
    """For what tickwarp finds out by timing a game, which load alone can spoil."""
    if not condition:
        raise TooSlow(what)


def gaps(times_ns, frames=1):
    return [b - a for a, b in zip(times_ns, times_ns[frames:])]


def median_fps(times_ns):
    """The rate of the typical frame, which stalls in a minority of frames do not move."""
    return 1e9 / statistics.median(gaps(times_ns))


def mean_fps(times_ns):
    return (len(times_ns) - 1) * 1e9 / (times_ns[-1] - times_ns[0])


def peak_fps(times_ns):
    """The rate of the quickest few frames in a row."""
    return STRETCH_FRAMES * 1e9 / min(gaps(times_ns, STRETCH_FRAMES))


def assert_capped(times_ns, fps):
    """The frames never beat the cap, and they reach it."""
    assert len(times_ns) > 2 * STRETCH_FRAMES
    # The first frame may be late, and the next one then catches up with its deadline.
    assert len(times_ns) - 3 <= 1.01 * fps * (times_ns[-1] - times_ns[0]) / 1e9
    assert_above(peak_fps(times_ns), 0.97 * fps)
    assert_above(median_fps(times_ns), 0.6 * fps)


def assert_logged_speed(rows, speed):
    """A dt ends at a clock read and a frame time at a present, so only their sums agree."""
    seen_ms, real_ms = (sum(row[key] for row in rows[2:-2]) for key in ("game_dt", "frametime"))
    assert abs(seen_ms / speed - real_ms) <= max(row["frametime"] for row in rows)


def assert_steps(dts, step, count):
    """The first step counts from the frame before the pause, which load may have made longer."""
    assert dts[0] >= step and dts[1:] == [step] * (count - 1), dts
    assert_unless_loaded(dts[0] == step, dts)
