"""The Vulkan layer, between stand-ins and under vkcube on lavapipe."""
import shutil

import pytest

from harness import BUILD, HELPERS, SHIM, TICKWARP, read_frames, values
from rates import assert_capped, assert_unless_loaded
from real_games import watch
from running import running, runs_of

IMMEDIATE, MAILBOX, FIFO, RELAXED = range(4)
HOST = HELPERS / "vulkan-host"
CUBE = ["vkcube", "--width", 200, "--height", 200]


@pytest.mark.parametrize("options, supported, mode, remark", [
    ({}, "0123", FIFO, ""), ({"vsync": "off"}, "0123", IMMEDIATE, ""),
    ({"uncap": 1}, "12", MAILBOX, ""), ({"vsync": "off"}, "2", FIFO, "own stays"),
    ({"vsync": "mailbox"}, "0123", MAILBOX, ""), ({"vsync": "adaptive"}, "23", RELAXED, ""),
    ({"vsync": "adaptive"}, "02", FIFO, "nearest"), ({"vsync": 2}, "02", FIFO, "Nth refresh")])
def test_vsync_picks_only_a_mode_that_the_surface_has(box, options, supported, mode, remark):
    done = box.preloaded(HOST, supported, **options)
    assert values(done.stdout)["mode"] == mode
    assert remark in done.stderr and bool(remark) == bool(done.stderr)


@pytest.mark.parametrize("number, mode", [(0, IMMEDIATE), (1, MAILBOX), (2, FIFO), (3, RELAXED)])
def test_libstrangles_numbers_keep_their_vulkan_meaning(box, number, mode):
    done = box.preloaded(HOST, "0123", env={"STRANGLE_VSYNC": str(number)})
    assert values(done.stdout)["mode"] == mode


def test_the_layer_passes_results_on_and_leaks_no_fence(box):
    seen = values(box.preloaded(HOST, "2", fps=1000, finish=1).stdout)
    assert (seen["suboptimal"], seen["idles"], seen["fences"]) == (20, 20, [1, 0])
    seen = values(box.preloaded(HOST, "2").stdout)
    assert (seen["idles"], seen["fences"]) == (0, [0, 0])
    assert values(box.preloaded(HOST, "2", "headless=1").stdout)["presents"] == 0


@pytest.mark.parametrize("pace", ["auto", "smooth", "latency"])
def test_vkcube_holds_a_cap(box, display, pace):
    presents = watch(box, display, [TICKWARP, "--fps", 25, "--pace", pace, *CUBE], 1, 0.3)
    assert_capped(presents.real_ns, 25)


def test_the_bare_preload_turns_the_layer_on_and_time_options_apply(box, display):
    box.preloaded(*CUBE, "--c", 30, env={"DISPLAY": display}, dt="1/20", log="log.csv")
    assert [row["game_dt"] for row in box.log()[1:]] == [50] * 29
    assert "llvmpipe" in (box.path / "log.csv").read_text().splitlines()[1]


def test_the_layer_is_not_loaded_unless_tickwarp_is_in_use(box, display):
    env = {"DISPLAY": display, "XDG_DATA_DIRS": f"/usr/share:{BUILD}/share", "LD_DEBUG": "files"}
    assert "libtickwarp" not in box.run(*CUBE, "--c", 3, env=env).stderr
    env["ENABLE_VK_LAYER_TICKWARP"] = "1"
    assert "libtickwarp" in box.run(*CUBE, "--c", 3, env=env).stderr


def test_another_installations_manifest_leads_to_the_preloaded_shim(box, display):
    shutil.copytree(BUILD / "share", box.path / "share")
    shutil.copy(SHIM, box.path)
    env = {"DISPLAY": display, "XDG_DATA_DIRS": f"{box.path}/share:/usr/share"}
    done = box.tickwarp("--log", "log.csv", *CUBE, "--c", 30, env=env)
    assert len(box.log()) == 30 and "30 frames" in done.stderr


def test_a_script_that_replaces_the_data_directories_keeps_the_layer(box, display):
    script = "XDG_DATA_DIRS=/usr/share exec vkcube --c 5"
    assert "5 frames" in box.tickwarp("sh", "-c", script, env={"DISPLAY": display}).stderr


def test_the_layer_alone_caps_and_claims_no_change_of_time(box, display):
    done = box.tickwarp("--fps", 50, "--speed", 4, "--log", "log.csv", "env", "-u", "LD_PRELOAD",
                        *CUBE, "--c", 20, env={"DISPLAY": display})
    assert "clock cannot be changed" in done.stderr and "game speed x1.00" in done.stderr
    assert {(row["cap"], row["speed"]) for row in box.log()} == {(50, 1)}


def test_gl_on_zink_counts_and_waits_once(box, display):
    env = {"DISPLAY": display, "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "zink",
           "MESA_LOADER_DRIVER_OVERRIDE": "zink", "TICKER_TRACE": "frames"}
    box.tickwarp("--fps", 40, "--log", "log.csv", HELPERS / "ticker", "frames=40", env=env)
    assert "zink" in (box.path / "log.csv").read_text().splitlines()[1]
    assert len(box.log()) == 40
    assert_capped([real for real, _ in read_frames(box)], 40)


@pytest.mark.long
@pytest.mark.parametrize("speed", [0.05, 10])
def test_vkcube_runs_dilated_for_minutes(box, display, speed):
    words = [TICKWARP, "--fps", 30, "--speed", speed, *CUBE]
    presents = watch(box, display, words, 120, env={"STAMP_CLOCK": "1"})
    print(f"vkcube at x{speed}: {presents.fps:.3f} FPS, clock x{presents.clock_rate:.3f}")
    assert_capped(presents.real_ns, 30)
    assert presents.clock_rate == pytest.approx(speed, rel=0.02)


def test_vkcube_is_steered(box, display):
    with running(box, *CUBE, "--validate", env={"DISPLAY": display}, fps=40,
                 log="log.csv") as game:
        game.ctl("fps=20", "vsync=off")
        game.draw(15)
        game.ctl("step", 3)
        assert game.status()["api"] == "Vulkan" and game.status()["paused"]
        rows = game.log()
        assert "new swapchain" in game.said() and "VUID" not in game.said()
    assert runs_of(rows, "cap") == [40, 20]
    assert_unless_loaded([row["game_dt"] for row in rows[-3:]] == [50] * 3, rows[-3:])
