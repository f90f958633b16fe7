"""Runs helpers/port.c, the stand-in for a console port, and reads what its simulation saw."""
import dataclasses

from harness import PORT, values, wait_until
from rates import assert_above, assert_capped

MS = 1e6


def sim_rows(box):
    """Each simulated frame's real time, its dt, and the real time of its input, in ns."""
    path = box.path / "sim"
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    return [tuple(map(int, line.split())) for line in lines]


def sim_frames(box):
    """The real time and the dt of each simulated frame, in ns."""
    return [row[:2] for row in sim_rows(box)]


def more_frames(box, count):
    """Waits for that many more frames, and returns them."""
    first = len(sim_frames(box))
    wait_until(lambda: len(sim_frames(box)) >= first + count)
    return sim_frames(box)[first:]


def speed_of(frames):
    return sum(dt for _, dt in frames[1:]) / (frames[-1][0] - frames[0][0])


def assert_rate_and_speed(frames, fps, speed=1):
    assert_capped([ns for ns, _ in frames], fps)
    assert speed_of(frames) < 1.1 * speed
    assert_above(speed_of(frames), 0.7 * speed)


def assert_sane_dts(frames, period_ms=34):
    """No dt is negative, or much longer than the real time that it stands for."""
    for (before_ns, _), (now_ns, dt_ns) in zip(frames, frames[1:]):
        assert 0 <= dt_ns <= now_ns - before_ns + 3 * period_ms * MS + 0.25e9


@dataclasses.dataclass
class Play:
    frames: list
    totals: dict
    said: str

    @property
    def late(self):
        """The last second's frames."""
        return [frame for frame in self.frames if frame[0] > self.frames[-1][0] - 1e9]


def play(box, words, seconds=2.5, **options):
    done = box.preloaded(PORT, *words.split(), f"seconds={seconds}", **options)
    return Play(sim_frames(box), values(done.stdout), done.stderr)


def endless(words):
    return [PORT, *words.split(), "seconds=1000"]
