"""Real overlays and tracers, preloaded before the shim and after it."""
import re
import statistics
import sysconfig

import pytest

from harness import HELPERS, SHIM, TICKWARP
from rates import assert_capped, mean_fps
from real_games import COMMANDS, watch

ORDERS = pytest.mark.parametrize("ours_first", [True, False])


def library(name):
    return f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/{name}"


def preload(theirs, ours_first):
    return ":".join([str(SHIM), *theirs] if ours_first else [*theirs, str(SHIM)])


def assert_mangohud_saw_real_time(box):
    """The games run at 20 FPS and four times the speed, which is 5 FPS on their own clocks."""
    (path,) = [p for p in (box.path / "hud").glob("*.csv") if "summary" not in p.name]
    rates = [float(line.split(",")[0]) for line in path.read_text().splitlines()[3:]]
    assert len(rates) >= 8 and 12 < statistics.median(rates) < 25


def mangohud_settings(box):
    """The log lasts from 1 s to 3 s, but has no rows before MangoHud's next hardware sample."""
    (box.path / "hud").mkdir()
    return {"MANGOHUD_CONFIG": f"output_folder={box.path}/hud,autostart_log=1,log_duration=2,"
                               "log_interval=0"}


@ORDERS
@pytest.mark.parametrize("game", ["glxgears", pytest.param("es2gears_x11", marks=pytest.mark.long),
                                  pytest.param("chromium-bsu", marks=pytest.mark.long)])
def test_mangohud_sees_every_frame_at_its_real_rate(box, display, game, ours_first):
    theirs = [library("mangohud/libMangoHud_dlsym.so"), library("mangohud/libMangoHud.so")]
    env = {"LD_PRELOAD": preload(theirs, ours_first), "TICKWARP_FPS": "20", "TICKWARP_SPEED": "4",
           "TICKWARP_LOG": "log.csv", "LP_NO_RAST": "1", **mangohud_settings(box)}
    presents = watch(box, display, COMMANDS[game].split(), 3.5, 0.5, env)
    print(f"{game} with MangoHud, ours first {ours_first}: {mean_fps(presents.real_ns):.3f} FPS")
    assert_capped(presents.real_ns, 20)
    assert len(box.log()) == pytest.approx(presents.last + 1, abs=20)
    assert_mangohud_saw_real_time(box)


def test_mangohuds_vulkan_layer_shows_the_real_rate(box, display):
    words = [TICKWARP, "--fps", 20, "--speed", 4, "mangohud", "vkcube", "--c", 80]
    env = {"DISPLAY": display, "LP_NO_RAST": "1", **mangohud_settings(box)}
    assert "80 frames" in box.run(*words, env=env).stderr
    assert_mangohud_saw_real_time(box)


@pytest.mark.long
@ORDERS
def test_apitrace_sees_every_frame(box, display, ours_first):
    env = {"LD_PRELOAD": preload([library("apitrace/wrappers/glxtrace.so")], ours_first),
           "DISPLAY": display, "TRACE_FILE": str(box.path / "calls")}
    box.preloaded(HELPERS / "ticker", "frames=30", env=env, fps=40, log="log.csv")
    calls = box.run("apitrace", "dump", "calls").stdout
    assert len(re.findall(r"glXSwapBuffers\(", calls)) == len(box.log()) == 30
    assert_capped([row["elapsed"] for row in box.log()], 40)
