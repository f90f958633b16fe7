"""A real game, driven through every way of steering it."""
import os
import signal
import time

import pytest

from desktop import managed_desktop
from harness import TICKER, TICKWARP, TIMEOUT_S
from rates import assert_capped, assert_steps
from real_games import COMMANDS
from running import running, runs_of, write_profile

PROFILE = """[chromium-bsu]
log = log.csv
fps = {}
battery-fps = 12
background-fps = 8
key-cycle = F6
fps-list = 15
key-pause = F7
"""


def test_the_log_shows_each_change_at_its_frame(box):
    battery = box.path / "power" / "BAT0"
    battery.mkdir(parents=True)
    (battery / "type").write_text("Battery\n")
    (battery / "status").write_text("Full\n")
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/sys", "--bind", battery.parent,
               "/sys/class/power_supply"]
    has_battery = box.run(*sandbox, "true", status=None).returncode == 0
    write_profile(box, PROFILE.format(25))
    box.env["LP_NO_RAST"] = "1"  # llvmpipe's speed is not under test.
    changes = []

    def change(act, **state):
        first = game.status()["frames"]
        act()
        game.becomes(**state)
        game.draw(2)
        changes.append((state, first, game.status()["frames"]))
        game.draw(10)

    with managed_desktop(box) as desk, running(box, TICKER, env=desk.env, fps=20), running(
            box, *(sandbox if has_battery else []), TICKWARP, *COMMANDS["chromium-bsu"].split(),
            env=desk.env, prefix=[]) as game:
        desk.set_refresh(59.94006)
        desk.focus("Chromium")
        game.becomes(cap=25)
        game.draw(5)
        start = game.status()["frames"] - 1
        change(lambda: game.ctl("fps=20"), cap=20)
        change(lambda: game.ctl("speed=0.75"), speed=0.75)
        change(lambda: game.ctl("fps=refresh/3", "speed=1"), cap=19.98002)
        change(lambda: desk.key("F6"), cap=15)
        change(lambda: desk.focus("ticker"), cap=8)
        change(lambda: desk.focus("Chromium"), cap=15)
        change(lambda: write_profile(box, PROFILE.format(24)), cap=24)
        if has_battery:
            change(lambda: (battery / "status").write_text("Discharging\n"), cap=12)
            change(lambda: (battery / "status").write_text("Charging\n"), cap=24)
        desk.key("F7")
        game.becomes(paused=True, fps=0)
        paused_at = game.status()["frames"]
        time.sleep(1.5)
        game.ctl("step", 5)
        assert game.status()["frames"] == paused_at + 5
        rows = game.log()
        os.kill(game.pid, signal.SIGTERM)
        assert game.process.wait(TIMEOUT_S) == 0

    assert len(rows) == paused_at + 5
    assert runs_of(rows[start:], "cap") == [25, 20, 19.98, 15, 8, 15, 24, *[12, 24] * has_battery]
    for state, first, last in changes:
        ((column, value),) = state.items()
        assert rows[first - 1][column] != rows[last][column] == pytest.approx(value, abs=1e-3)
        if column == "cap":
            assert_capped([row["elapsed"] for row in rows[last:last + 10]], value)
    assert rows[paused_at]["wait"] > 1400
    assert_steps([row["game_dt"] for row in rows[paused_at:]], 41.6667, 5)
