"""What is left when the probe itself is killed."""
import contextlib
import os
import signal
from pathlib import Path

import pytest

from harness import TICKER, TICKWARP, wait_until


def count_of(box, name):
    count = 0
    for entry in box.processes():
        with contextlib.suppress(OSError):
            count += (entry / "comm").read_text().strip() == name
    return count


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
@pytest.mark.parametrize("script", [
    "{game}; true", "setsid {game} &", 'env -i HOME="$HOME" DISPLAY=$DISPLAY {game}; true'])
def test_a_game_that_a_script_started_ends_with_the_probe(box, display, script, kill):
    script = script.format(game=f"{TICKER} helper=1 hang=5")
    with box.start(TICKWARP, "probe", "--timeout", 100, "sh", "-c", script,
                   env={"DISPLAY": display}, start_new_session=True) as probe:
        try:
            wait_until(lambda: count_of(box, "ticker") == 2)
            kill(probe.pid, signal.SIGKILL)
            wait_until(lambda: not box.processes())
        finally:
            for entry in box.processes():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(entry.name), signal.SIGKILL)
    assert list(Path("/dev/shm").glob(f"tickwarp-{probe.pid}-*")) == []
