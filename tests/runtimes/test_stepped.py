"""`--dt`, a pause and steps, in real games whose frames another thread presents."""
import statistics
import time

import pytest

from harness import wait_until
from rates import assert_above, assert_unless_loaded
from running import running
from runtimes.limited_games import GAMES, read_dts
from runtimes.measure import measure

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("wine")]
THREADED = [name for name in GAMES if name.split("-")[-1] in ("sleep", "spin", "timer", "threaded")]
STEPS = 8


@pytest.fixture(scope="module")
def env(tmp_path_factory, display):
    return {"DISPLAY": display, "WINEPREFIX": str(tmp_path_factory.mktemp("wine"))}


@pytest.mark.parametrize("name", THREADED)
def test_each_frame_gets_the_dt_and_the_cap_is_reached(box, env, name):
    box.env |= env
    run = measure(box, name, ["--dt", "1/30", "--fps", 60])
    print(f"\n{run.row()}")
    exact = statistics.mean(dt == pytest.approx(1 / 30, abs=0.0015) for _, dt in run.settled)
    assert_unless_loaded(exact > 0.98 and max(dt for _, dt in run.settled) < 0.1, run.row())
    assert_above(run.fps, 0.85 * 60)


# At 60 FPS, Godot's physics step comes once a frame, and may be taken for the frame's start.
@pytest.mark.parametrize("name, fps", [*((name, 20) for name in THREADED), ("Godot-threaded", 60)])
def test_each_step_is_one_frame_with_the_dt_from_before(box, env, name, fps):
    def dts():
        return [dt for _, dt in read_dts((0, line) for line in game.said().splitlines())]

    box.env |= env
    try:
        with running(box, *GAMES[name].prepare(box, fps)) as game:
            game.draw(40)
            game.ctl("pause")
            time.sleep(1.5)
            simulated, shown = len(dts()), game.status()["frames"]
            for step in range(1, STEPS + 1):
                game.ctl("step")
                game.becomes(frames=shown + step)
                wait_until(lambda: len(dts()) >= simulated + step)
            time.sleep(1.5)
            stepped = dts()[simulated:]
            game.ctl("resume")
            game.draw(10)
            assert len(stepped) == STEPS and max(dts()[simulated:]) < 0.5
    finally:
        box.run("wineserver", "-k", status=None)
        box.run("wineserver", "-w")
    print(f"\n{name}: {stepped}")
    assert_unless_loaded(stepped == pytest.approx([1 / fps] * STEPS, rel=0.1), str(stepped))
