"""A real game while the speed changes at random."""
import os

import pytest

from harness import HELPERS, TICKWARP
from real_games import COMMANDS, watch

SECONDS = int(os.environ.get("SOAK_SECONDS", 600))


@pytest.mark.long
def test_a_game_survives_random_speeds(box, display):
    script = f"{HELPERS}/steer random {SECONDS + 5} & exec {COMMANDS['chromium-bsu']}"
    words = [TICKWARP, "--speed", "2", "--log", "log.csv", "sh", "-c", script]
    times = watch(box, display, words, SECONDS).real_ns
    rows = box.log()
    longest_s = max(b - a for a, b in zip(times, times[1:])) / 1e9
    speeds = {row["speed"] for row in rows}
    print(f"\n{len(rows)} frames at {len(speeds)} speeds; longest frame {longest_s:.2f} s")
    assert (times[-1] - times[0]) / 1e9 > SECONDS - 5
    assert longest_s < 5
    assert len(speeds) > SECONDS
    for row in rows:
        assert 0.009 * row["frametime"] <= row["game_dt"] <= 101 * row["frametime"]
