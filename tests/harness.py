"""Runs the built programs in a scratch directory, and reads what they leave."""
import contextlib
import json
import os
import subprocess
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("BUILD_DIR", ROOT / "build")).resolve()
HELPERS = BUILD / "tests" / "helpers"
SHIM = BUILD / "libtickwarp.so"
TICKWARP = BUILD / "tickwarp"
GAME = HELPERS / "game"
PORT = HELPERS / "port"
HOPPER = HELPERS / "hopper"
TICKER = HELPERS / "ticker"
DEMO = BUILD / "tickwarp-demo"
# The words that run a program of a cross build.
EMULATOR = os.environ.get("EMULATOR", "").split()
# How long to wait for something that is bound to happen. Only a failing test waits this long.
TIMEOUT_S = 40


def read_frames(box, columns=2):
    """Each frame's real time, game time and world time, from a ticker that traces to "frames"."""
    path = box.path / "frames"
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    return [tuple(map(int, line.split()[:columns])) for line in lines]


def read_runs(box):
    """Each frame's game time and world time, for each run of the ticker that a probe has made."""
    runs = []
    for _, game_ns, world_ns in read_frames(box, columns=3):
        if not runs or game_ns < runs[-1][-1][0]:
            runs.append([])
        runs[-1].append((game_ns, world_ns))
    return runs


def read_log(path):
    """The rows of a frame log, as dictionaries by column name, each checked to be whole."""
    text = Path(path).read_text()
    assert text.endswith("\n")
    lines = text.splitlines()
    assert lines[0] == "os,cpu,gpu,ram,kernel,driver,cpuscheduler"
    columns = lines[2].split(",")
    return [dict(zip(columns, map(float, line.split(",")), strict=True)) for line in lines[3:]]


def values(output):
    """A helper's "name number..." lines."""
    table = {}
    for name, *numbers in map(str.split, output.splitlines()):
        table[name] = int(numbers[0]) if len(numbers) == 1 else [int(n) for n in numbers]
    return table


def variables(**options):
    return {f"TICKWARP_{name.upper()}": str(value) for name, value in options.items()}


def wait_until(condition, seconds=TIMEOUT_S):
    """Asks until the condition gives a true answer, and returns that."""
    give_up = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < give_up, f"the condition was still false after {seconds} s"
        time.sleep(0.02)
    return answer


def stop(process):
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


@contextlib.contextmanager
def xvfb():
    """Yields the name of a new display."""
    reader, writer = os.pipe()
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1024x768x24", "-nolisten", "tcp",
         "-noreset"], pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    try:
        with open(reader) as number:
            yield f":{int(number.readline())}"
    finally:
        stop(server)


class Box:
    """A scratch HOME and working directory, with a bare environment."""

    def __init__(self, path):
        self.path = Path(path)
        self.env = {
            "PATH": os.environ["PATH"] + ":/usr/games",
            "HOME": str(path),
            "FAKE_GL_TRACE": str(self.path / "trace"),
            "SDL_AUDIODRIVER": "dummy",
            "ALSOFT_DRIVERS": "null",
        }

    def _settings(self, words, env, more):
        words, env = [str(word) for word in words], {**self.env, **(env or {})}
        if EMULATOR and words[0].startswith(str(BUILD)):
            words = [*EMULATOR, "-E", f"LD_PRELOAD={env.pop('LD_PRELOAD', '')}", *words]
        elif EMULATOR and ("LD_PRELOAD" in env or "LD_PRELOAD" in words[-1]):
            raise unittest.SkipTest("needs a program of the build machine's under the shim")
        return {"args": words, "cwd": self.path, "env": env, "text": True,
                "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
                **more}

    def run(self, *words, env=None, status=0, timeout=120, **more):
        done = subprocess.run(timeout=timeout, **self._settings(words, env, more))
        assert status is None or done.returncode == status, (done.returncode, done.stderr)
        return done

    @contextlib.contextmanager
    def start(self, *words, env=None, **more):
        with subprocess.Popen(**self._settings(words, env, more)) as process:
            try:
                yield process
            finally:
                stop(process)

    def preloaded(self, *words, env=None, status=0, **options):
        """Runs with the shim alone, set by variables."""
        env = {"LD_PRELOAD": str(SHIM), **variables(**options), **(env or {})}
        return self.run(*words, env=env, status=status)

    def tickwarp(self, *words, **more):
        return self.run(TICKWARP, *words, **more)

    def status_table(self):
        """It lists other tests' games too, whose pages those tests may have filled with rubbish."""
        return self.tickwarp("status", errors="replace")

    def probe(self, display, *words, timeout=200, **more):
        done = self.tickwarp("probe", "--json", *words, env={"DISPLAY": display}, timeout=timeout,
                             **more)
        return json.loads(done.stdout)

    def processes(self):
        """The /proc entry of every process that has this box's HOME, whoever its parent is."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if f"HOME={self.path}".encode() in (entry / "environ").read_bytes().split(b"\0"):
                    found.append(entry)
        return found

    def trace(self):
        """What the fake GL was asked to do, as (call, real_ns, value). Starts a new trace."""
        path = self.path / "trace"
        lines = path.read_text().splitlines()
        path.unlink()
        return [(call, int(ns), int(value)) for call, ns, value in map(str.split, lines)]

    def swap_times(self):
        return [ns for call, ns, _ in self.trace() if call == "swap"]

    def log(self, name="log.csv"):
        return read_log(self.path / name)
