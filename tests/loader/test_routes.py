"""Every way to a swap gives each frame exactly once, whatever else is preloaded."""
import shutil

import pytest

from harness import GAME, HELPERS, SHIM, values

GLX = ["glXSwapBuffers", "glXSwapBuffersMscOML"]
EGL = ["eglSwapBuffers", "eglSwapBuffersWithDamageKHR", "eglSwapBuffersWithDamageEXT"]
LOOKUPS = (
    [(swap, None) for swap in GLX + EGL]
    + [(swap, via) for swap in GLX for via in ["glXGetProcAddress", "glXGetProcAddressARB"]]
    + [(swap, "eglGetProcAddress") for swap in EGL]
)


def game(route, via):
    program = HELPERS / "game-linked" if route == "linked" else GAME
    return [program, f"route={route}"] + ([f"via={via}"] if via else [])


@pytest.mark.parametrize("route", ["linked", "plugin", "dlsym", "default"])
@pytest.mark.parametrize("swap, via", LOOKUPS)
def test_each_frame_is_seen_once(box, route, swap, via):
    done = box.preloaded(*game(route, via), f"swap={swap}", log="log.csv")
    assert len(box.log()) == len(box.swap_times()) == 100
    assert done.stderr == ""


@pytest.mark.parametrize("ours_first", [True, False])
@pytest.mark.parametrize("via", [None, "glXGetProcAddressARB"])
@pytest.mark.parametrize("route", ["linked", "dlsym", "default"])
@pytest.mark.parametrize("overlay", ["liboverlay.so", "liboverlay-unbound.so"])
def test_an_overlay_and_the_shim_both_see_each_frame(box, overlay, route, via, ours_first):
    order = [SHIM, HELPERS / overlay][::1 if ours_first else -1]
    done = box.preloaded(*game(route, via), log="log.csv", env={"LD_PRELOAD": "%s:%s" % (*order,)})
    assert values(done.stdout)["overlay_swaps"] == 100
    assert len(box.log()) == len(box.swap_times()) == 100


@pytest.mark.parametrize("ours_first", [True, False])
def test_another_interposer_keeps_its_rtld_next(box, ours_first):
    order = [SHIM, HELPERS / "libwrapper.so"][::1 if ours_first else -1]
    done = box.preloaded(*game("linked", None), log="log.csv",
                         env={"LD_PRELOAD": "%s %s" % (*order,)})
    seen = values(done.stdout)
    assert (seen["wrapper_swaps"], seen["wrapper_ppid"]) == (100, -7)
    assert seen["wrapper_clock_reads"] == 1
    assert len(box.log()) == 100


@pytest.mark.parametrize("route", ["linked", "dlsym"])
def test_two_copies_of_the_shim_act_once(box, route):
    copy = shutil.copy(SHIM, box.path)
    done = box.preloaded(*game(route, None), "sleep_us=2000", log="log.csv", speed=2,
                         env={"LD_PRELOAD": f"{copy}:{SHIM}"})
    seen = values(done.stdout)
    assert seen["game_ns"] / seen["real_ns"] == pytest.approx(2, rel=0.2)
    assert len(box.log()) == 100
    assert len(list(box.path.glob("*.csv"))) == 1


def test_the_shim_works_through_a_symlink_in_an_empty_directory(box):
    (box.path / SHIM.name).symlink_to(SHIM)
    box.preloaded(GAME, log="log.csv", env={"LD_PRELOAD": str(box.path / SHIM.name)})
    assert len(box.log()) == 100
