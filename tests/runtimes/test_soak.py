"""A real game while the speed changes at random. SOAK_SECONDS sets the length of the run."""
import json
import os
import random
import threading

import pytest

from harness import TICKWARP, wait_until
from real_games import COMMANDS, watch

SECONDS = int(os.environ.get("SOAK_SECONDS", 120))


def own_game(box):
    games = json.loads(box.tickwarp("status", "--json").stdout)["games"]
    return next((game["pid"] for game in games
                 if os.path.realpath(f"/proc/{game['pid']}/cwd") == str(box.path.resolve())), None)


def change_speeds(box, is_over):
    """From 0.01 to 100, a few times a second. The last call may find the game gone."""
    pid = wait_until(lambda: own_game(box))
    dice = random.Random(4)
    while not is_over.wait(dice.uniform(0, 0.4)):
        box.tickwarp("ctl", "--pid", pid, f"speed={10 ** dice.uniform(-2, 2):.4f}", status=None)


@pytest.mark.long
def test_a_game_survives_random_speeds(box, display):
    words = [TICKWARP, "--speed", "2", "--log", "log.csv", *COMMANDS["chromium-bsu"].split()]
    is_over = threading.Event()
    changer = threading.Thread(target=change_speeds, args=(box, is_over))
    changer.start()
    try:
        times = watch(box, display, words, SECONDS).real_ns
    finally:
        is_over.set()
        changer.join()
    rows = box.log()
    longest_s = max(b - a for a, b in zip(times, times[1:])) / 1e9
    speeds = {row["speed"] for row in rows}
    print(f"\n{len(rows)} frames at {len(speeds)} speeds; longest frame {longest_s:.2f} s")
    assert (times[-1] - times[0]) / 1e9 > SECONDS - 10
    assert longest_s < 10
    assert len(speeds) > SECONDS
    # A dt runs from a clock read in one frame to a read in the next.
    for before, row in zip(rows, rows[1:]):
        assert 0 < row["game_dt"] <= 101 * (before["frametime"] + row["frametime"])
    at_speeds_ms = sum(row["frametime"] * row["speed"] for row in rows)
    assert sum(row["game_dt"] for row in rows) == pytest.approx(at_speeds_ms, rel=0.5)
