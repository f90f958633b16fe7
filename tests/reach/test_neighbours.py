"""Real overlays and tracers, preloaded before the shim and after it."""
import re
import sysconfig

import pytest

from harness import HELPERS, SHIM, TICKWARP, mean_fps, median_fps
from real_games import COMMANDS, watch

ORDERS = pytest.mark.parametrize("ours_first", [True, False])


def library(name):
    return f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/{name}"


def preload(theirs, ours_first):
    return ":".join([str(SHIM), *theirs] if ours_first else [*theirs, str(SHIM)])


def mangohud_fps(box):
    """What MangoHud logged for each frame."""
    (path,) = [p for p in (box.path / "hud").glob("*.csv") if "summary" not in p.name]
    return [float(line.split(",")[0]) for line in path.read_text().splitlines()[3:]]


def mangohud_settings(box):
    """The log lasts from 1 s to 3 s, but has no rows before MangoHud's next hardware sample."""
    (box.path / "hud").mkdir()
    return {"MANGOHUD_CONFIG": f"output_folder={box.path}/hud,autostart_log=1,log_duration=2,"
                               "log_interval=0"}


@ORDERS
@pytest.mark.parametrize("game", ["glxgears", "es2gears_x11", "chromium-bsu"])
def test_mangohud_sees_every_frame_at_its_real_rate(box, display, game, ours_first):
    theirs = [library("mangohud/libMangoHud_dlsym.so"), library("mangohud/libMangoHud.so")]
    env = {"LD_PRELOAD": preload(theirs, ours_first), "TICKWARP_FPS": "20", "TICKWARP_SPEED": "4",
           "TICKWARP_LOG": "log.csv", **mangohud_settings(box)}
    presents = watch(box, display, COMMANDS[game].split(), 3.5, 0.5, env)
    print(f"{game} with MangoHud, ours first {ours_first}: {mean_fps(presents.real_ns):.3f} FPS")
    assert median_fps(presents.real_ns) == pytest.approx(20, rel=0.04)
    assert len(box.log()) == pytest.approx(presents.last + 1, abs=8)
    rates = sorted(mangohud_fps(box))
    assert len(rates) >= 8
    assert rates[len(rates) // 2] == pytest.approx(20, rel=0.15)


def test_mangohuds_vulkan_layer_shows_the_real_rate(box, display):
    words = [TICKWARP, "--fps", 20, "--speed", 4, "mangohud", "vkcube", "--c", 80]
    assert "80 frames" in box.run(*words, env={"DISPLAY": display, **mangohud_settings(box)}).stderr
    rates = sorted(mangohud_fps(box))
    assert rates[len(rates) // 2] == pytest.approx(20, rel=0.15)


@ORDERS
def test_apitrace_sees_every_frame(box, display, ours_first):
    env = {"LD_PRELOAD": preload([library("apitrace/wrappers/glxtrace.so")], ours_first),
           "DISPLAY": display, "TRACE_FILE": str(box.path / "calls")}
    box.preloaded(HELPERS / "ticker", "frames=30", env=env, fps=100, log="log.csv")
    calls = box.run("apitrace", "dump", "calls").stdout
    assert len(re.findall(r"glXSwapBuffers\(", calls)) == len(box.log()) == 30
    assert median_fps([row["elapsed"] for row in box.log()]) == pytest.approx(100, rel=0.1)
