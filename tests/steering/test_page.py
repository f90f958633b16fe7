"""The page is the user's alone, and no state of it harms the game or a command."""
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from harness import TICKWARP, wait_until
from running import running

NOBODY = 65534
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
HOLD = "import fcntl, sys; f = open(sys.argv[1]); fcntl.flock(f, fcntl.LOCK_SH); print(); input()"


def pids(box):
    return [game["pid"] for game in json.loads(box.tickwarp("status", "--json").stdout)["games"]]


@needs_root
def test_another_user_can_neither_read_nor_steer(box):
    with running(box, fps=100) as game, tempfile.TemporaryDirectory() as public:
        os.chmod(public, 0o755)
        command = shutil.copy(TICKWARP, public)

        def as_nobody(*words):
            return subprocess.run(words, user=NOBODY, group=NOBODY, extra_groups=[], cwd="/",
                                  capture_output=True, text=True, check=False)

        assert json.loads(as_nobody(command, "status", "--json").stdout) == {"games": []}
        assert as_nobody(command, "ctl", "--pid", str(game.pid), "pause").returncode == 1
        assert "Permission denied" in as_nobody("cat", game.page()).stderr
        assert not game.status()["paused"]


def set_version(path):
    with open(path, "r+b") as file:
        file.seek(8)
        file.write(b"\1\0\0\0")


@pytest.mark.parametrize("damage", [
    set_version, lambda path: os.truncate(path, 100), lambda path: os.chmod(path, 0o666),
    pytest.param(lambda path: os.chown(path, NOBODY, NOBODY), marks=needs_root)])
def test_a_bad_page_is_refused(box, damage):
    with running(box, fps=100) as game:
        copy = Path(shutil.copy(game.page(), f"/dev/shm/tickwarp-{os.getpid()}-copy"))
        try:
            damage(copy)
            with box.start(sys.executable, "-c", HOLD, copy, stdin=-1) as holder:
                holder.stdout.readline()
                # The count includes the pages that other tests have damaged just now.
                assert re.search(r"refused \d+ page", box.status_table().stderr)
                assert pids(box).count(game.pid) == 1
        finally:
            copy.unlink()


def test_the_shim_catches_no_signal_in_a_running_game(box):
    with running(box, bare=True, fps=100, speed=2) as game:
        caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{game.pid}/status").read_text())[1]
        assert int(caught, 16) % 2**31 == 0  # glibc keeps the signals above these for itself


def test_rubbish_in_a_page_crashes_no_command(box):
    with running(box, fps=100) as game:
        game.ctl("pause")
        os.kill(game.pid, signal.SIGSTOP)
        page = game.page()
        sound = page.read_bytes()
        for seed in range(10):
            # Past the field that names the process that draws.
            start = sound.rindex(game.pid.to_bytes(4, "little")) + 12
            with open(page, "r+b") as file:
                file.seek(start)
                file.write(random.Random(seed).randbytes(len(sound) - start))
            assert game.status()["name"] == "game"


def test_the_page_of_a_dead_game_is_removed(box):
    with running(box, bare=True) as game:
        page = game.page()
        assert page.exists()
        game.process.kill()
        game.process.wait()
        assert game.pid not in pids(box)
        # Any command removes it, unless another test's command has it open just then.
        wait_until(lambda: box.status_table() and not page.exists())
