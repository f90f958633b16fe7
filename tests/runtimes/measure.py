"""Runs a game of limited_games.py, and measures its frame rate and its speed.

To run one by hand, from the folder `tests`:

    python3 -m runtimes.measure [--limit FPS] [--seconds N] [--dir DIR] [--show] GAME [OPTIONS]

The options are tickwarp's. Without any, the game runs without tickwarp.
"""
import argparse
import bisect
import contextlib
import dataclasses
import itertools
import os
import select
import shlex
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import TICKWARP, Box, stop, xvfb
from runtimes.limited_games import GAMES

SECONDS = 4
START_MAX_S = 90
LIFTED_SPAN_S = 0.5
HEADING = ("| Game | Own limit | FPS | Speed | Lifted after | dt (ms) | tickwarp said |\n"
           "|---|---|---|---|---|---|---|")


@dataclasses.dataclass
class Run:
    """The rates leave out the game's `settle_s`, but `dts` leaves out only the first frame."""
    name: str
    limit: int
    frames: list  # (real seconds, dt)
    lines: list

    @property
    def settled(self):
        start_s = self.frames[0][0] + GAMES[self.name].settle_s
        return [frame for frame in self.frames if frame[0] >= start_s]

    @property
    def fps(self):
        return (len(self.settled) - 1) / (self.settled[-1][0] - self.settled[0][0])

    @property
    def speed(self):
        """The slope of summed dt over real time, which a line that came late hardly moves."""
        times, dts = zip(*self.settled)
        return statistics.linear_regression(times, list(itertools.accumulate(dts))).slope

    @property
    def dts(self):
        return [dt for _, dt in self.frames[1:]]

    @property
    def said(self):
        return [line.partition("tickwarp: ")[2] for line in self.lines if "tickwarp: " in line]

    @property
    def lifted_s(self):
        """When both halves of a LIFTED_SPAN_S first ran at 1.5 times the limit, or None. Lines that
        arrive in a bunch after a stall can fill only one half. It may be 0.15 s early."""
        times, half_s = [real_s for real_s, _ in self.frames], LIFTED_SPAN_S / 2
        for start_s in times:
            a, b, c = (bisect.bisect(times, start_s + i * half_s) for i in range(3))
            if min(b - a, c - b) >= 1.5 * self.limit * half_s:
                return start_s - times[0]
        return None

    def row(self):
        lifted = "never" if self.lifted_s is None else f"{self.lifted_s:.1f} s"
        return (f"| {self.name} | {self.limit} | {self.fps:.1f} | x{self.speed:.3f} | {lifted} | "
                f"{min(self.dts) * 1e3:.1f} to {max(self.dts) * 1e3:.1f} | {' '.join(self.said)} |")


def stamped_lines(pipe, seen, seconds):
    """Yields each line with the real time at which it came, and adds it to `seen`."""
    rest, give_up = b"", time.monotonic() + seconds
    while (left_s := give_up - time.monotonic()) > 0 and select.select([pipe], [], [], left_s)[0]:
        if not (more := os.read(pipe, 65536)):
            return
        real_s = time.monotonic()
        *lines, rest = (rest + more).split(b"\n")
        for line in lines:
            seen.append(line.decode(errors="replace").strip())
            yield real_s, seen[-1]


@contextlib.contextmanager
def playing(box, words):
    """Yields a pipe with all of the command's output."""
    with box.start(*words, stderr=subprocess.STDOUT, start_new_session=True) as process:
        try:
            yield process.stdout.fileno()
        finally:
            # The next launch needs a wineserver of its own, on its own clock.
            if "WINEPREFIX" in box.env:
                box.run("wineserver", "-k", status=None)
                box.run("wineserver", "-w")
            stop(process)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def measure(box, name, options, limit=None, seconds=SECONDS):
    game = GAMES[name]
    run = Run(name, limit or game.fps, [], [])
    words = [*([TICKWARP, *options, "--"] if options else []), *game.prepare(box, run.limit)]
    run.lines.append(shlex.join(map(str, words)))
    with playing(box, words) as pipe:
        for frame in game.read(stamped_lines(pipe, run.lines, START_MAX_S + seconds)):
            # The frame that crosses the end is left out, since it is likely to be a late one.
            if run.frames and frame[0] > run.frames[0][0] + game.settle_s + seconds:
                return run
            run.frames.append(frame)
    raise AssertionError("\n".join([f"{name} ended or hung:", *run.lines[-40:]]))


def main():
    parser = argparse.ArgumentParser(description="Prints one row of the table of uncapped games.")
    parser.add_argument("--limit", type=int, help="the game's own limit")
    parser.add_argument("--seconds", type=float, default=SECONDS)
    parser.add_argument("--dir", type=Path, help="a HOME to keep, with its Wine prefix and logs")
    parser.add_argument("--show", action="store_true", help="print the command and its output")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("options", nargs=argparse.REMAINDER)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, xvfb() as display:
        box = Box((given.dir or Path(scratch)).resolve())
        box.path.mkdir(exist_ok=True)
        box.env |= {"DISPLAY": display, "LP_NUM_THREADS": "0"}
        run = measure(box, given.game, given.options, given.limit, given.seconds)
    print(*(run.lines if given.show else []), HEADING, run.row(), sep="\n")


if __name__ == "__main__":
    main()
