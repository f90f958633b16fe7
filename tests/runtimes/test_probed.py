"""The probe on real engines that have a render thread, or a limiter that checks the clock."""
import json
import subprocess

import pytest

from harness import TICKWARP, wait_until
from runtimes.limited_games import DXVK_DIR, HERE, direct3d, godot

pytestmark = pytest.mark.long
RATES = ["--rates", "20,120"]
TICKS = [("delta", "time-based", 1), ("locked", "frame-locked", 4)]
LAYERS = ["wined3d", *["DXVK"] * bool(DXVK_DIR)]


def threaded_godot(box, tick):
    box.env["TICK"] = tick
    return [*godot(2, box, 30)[:-1], "moving.gd"]


@pytest.mark.parametrize("tick, verdict, speed", TICKS)
def test_threaded_godot(box, display, tick, verdict, speed):
    result = box.probe(display, *RATES, *threaded_godot(box, tick))
    assert (result["verdict"], result["own_limit_fps"], result["threaded"]) == (verdict, 30, True)
    assert not result["limiter_rechecks"]
    assert result["rates"][-1]["speed"] == pytest.approx(speed, rel=0.05)


@pytest.mark.parametrize("tick, verdict", [row[:2] for row in TICKS])
def test_threaded_godot_live(box, display, tick, verdict):
    def frames():
        said = box.tickwarp("status", "--json", "--pid", game.pid, status=None).stdout
        return max((row["frames"] for row in json.loads(said or "{}").get("games", [])), default=0)

    with box.start(TICKWARP, *threaded_godot(box, tick), env={"DISPLAY": display}) as game:
        wait_until(lambda: frames() > 90)
        result = box.probe(display, "--live", "--pid", game.pid)
    assert (result["verdict"], result["own_limit_fps"], result["threaded"]) == (verdict, 30, True)


@pytest.mark.xdist_group("wine")
@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize("tick, verdict, speed", TICKS)
def test_direct3d_behind_a_limiter_that_sleeps_and_spins(box, display, layer, tick, verdict, speed):
    box.env["DISPLAY"] = display
    words = direct3d(layer, ["limiter=hybrid", f"tick={tick}"], box, 30)
    result = box.probe(display, *RATES, "--timeout", 60, *words, timeout=400)
    assert (result["verdict"], result["threaded"]) == (verdict, True)
    assert result["own_limit_fps"] == pytest.approx(30, rel=0.01)
    assert result["rates"][-1]["speed"] == pytest.approx(speed, rel=0.08)


@pytest.mark.skipif(not DXVK_DIR, reason="DXVK_DIR is not set")
@pytest.mark.xdist_group("wine")
def test_dxvk_live_and_the_limit_that_it_holds_for_a_sync_interval(box, display):
    def drawing():
        own = {int(entry.name) for entry in box.processes()}
        games = json.loads(box.tickwarp("status", "--json").stdout)["games"]
        return [game["pid"] for game in games if game["pid"] in own and game["frames"] > 90]

    box.env["DISPLAY"] = display
    words = direct3d("DXVK", ["limiter=present", "tick=locked"], box, 30)
    with box.start(TICKWARP, *words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        result = box.probe(display, "--live", "--pid", wait_until(drawing)[0])
    assert result["verdict"] == "frame-locked"
    assert result["own_limit_fps"] == pytest.approx(30, rel=0.01)


@pytest.mark.parametrize("limiter, method, speed", [("tick_busy_loop", "nudge", 1),
                                                    ("pyglet", "warp", 4)])
def test_python_limiters_that_check_the_clock(box, display, limiter, method, speed):
    result = box.probe(display, *RATES, "/usr/bin/python3", HERE / "moving_python.py", limiter, 30)
    assert (result["verdict"], result["rates"][-1]["uncap"]) == ("time-based", method)
    assert result["rates"][-1]["speed"] == pytest.approx(speed, rel=0.05)
    assert ("--uncap=nudge" in result["suggest"]) == (method == "nudge")
