"""A game that runs until the test is over, and the commands that steer it."""
import contextlib
import itertools
import json
import os
import signal
from pathlib import Path

from harness import GAME, SHIM, TICKWARP, read_log, variables, wait_until

ENDLESS = [GAME, "frames=1000000000", "sleep_us=300"]


def runs_of(rows, column):
    """The values that a column takes, in order."""
    return [value for value, _ in itertools.groupby(row[column] for row in rows)]


def write_profile(box, text):
    path = box.path / ".config" / "tickwarp" / "tickwarp.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


class Running:
    def __init__(self, box, process, errors):
        self.box, self.process, self.errors = box, process, errors
        self.pid = wait_until(self._drawing)["pid"]

    def _drawing(self):
        assert self.process.poll() is None, self.said()
        for game in self.games():
            with contextlib.suppress(ProcessLookupError):  # Another test's game may have ended.
                if os.getsid(game["pid"]) == self.process.pid and game["frames"] > 2:
                    return game
        return None

    def games(self, *words):
        return json.loads(self.box.tickwarp("status", "--json", *words).stdout)["games"]

    def status(self):
        (game,) = self.games("--pid", self.pid)
        return game

    def ctl(self, *words, **more):
        return self.box.tickwarp("ctl", "--pid", self.pid, *words, **more)

    def draw(self, frames=5):
        goal = self.status()["frames"] + frames
        wait_until(lambda: self.status()["frames"] >= goal)

    def becomes(self, **wanted):
        def has_become():
            status = self.status()
            return all(status[key] == value for key, value in wanted.items())

        wait_until(has_become)

    def said(self):
        return self.errors.read_text()

    def page(self):
        maps = Path(f"/proc/{self.pid}/maps").read_text().split()
        return Path(next(word for word in maps if word.startswith("/dev/shm/tickwarp-")))

    def log(self, name="log.csv"):
        """Ends the log, and returns its rows."""
        self.ctl("log=off")
        return read_log(self.box.path / name)


@contextlib.contextmanager
def running(box, *words, env=None, bare=False, prefix=(TICKWARP,), **options):
    """Under the launcher or the shim alone, with the options as variables."""
    env = {"FAKE_GL_TRACE": os.devnull, **variables(**options), **(env or {})}
    if bare:
        env["LD_PRELOAD"] = str(SHIM)
    errors = box.path / f"errors-{len(list(box.path.glob('errors-*')))}"
    with open(errors, "w") as file, box.start(*([] if bare else prefix), *(words or ENDLESS),
                                              env=env, stdout=file, stderr=file,
                                              start_new_session=True) as process:
        try:
            yield Running(box, process, errors)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
