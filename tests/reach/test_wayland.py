"""Clients of a headless weston, timed by the commits that libwayland reports."""
import re
import time

import pytest

from harness import TICKWARP, mean_fps, median_fps

pytestmark = pytest.mark.long


@pytest.mark.parametrize("game", ["glmark2-wayland -s 200x200 -b build:duration=5",
                                  "vkcube-wayland --width 200 --height 200 --c 125"])
def test_holds_a_cap(box, game):
    box.path.chmod(0o700)
    env = {"XDG_RUNTIME_DIR": str(box.path), "WAYLAND_DISPLAY": "way"}
    with box.start("weston", "--backend=headless-backend.so", "--socket=way", "--use-pixman",
                   "--idle-time=0", env=env) as weston:
        while not (box.path / "way").exists():
            assert weston.poll() is None, weston.stderr.read()
            time.sleep(0.05)
        done = box.run(TICKWARP, "--fps", 25, "--uncap", "--log", "log.csv", *game.split(),
                       env={**env, "WAYLAND_DEBUG": "client"})
    stamps = re.findall(r"\[ *([\d.]+)\].* wl_surface[@#]\d+\.attach\(wl_buffer", done.stderr)
    times = [float(ms) * 1e6 for ms in stamps]
    print(f"{game.split()[0]} at 25: {mean_fps(times[10:]):.3f} FPS")
    assert median_fps(times) == pytest.approx(25, rel=0.02)
    assert len(box.log()) == pytest.approx(len(times), abs=2)
