"""The cap, vsync and finish, as the fake GL sees them."""
import statistics

import pytest

from harness import GAME, HELPERS
from rates import assert_capped

INTERVAL_CALLS = {"EXT", "MESA", "SGI", "EGL"}


@pytest.mark.parametrize("pace", ["auto", "smooth", "latency"])
@pytest.mark.parametrize("fps", [59.94, 144, 500])
def test_the_cap_holds_its_rate(box, pace, fps):
    box.preloaded(GAME, f"frames={int(fps * 0.6)}", "work_us=200", fps=fps, pace=pace)
    assert_capped(box.swap_times(), fps)


@pytest.mark.parametrize("speed", [0.25, 4])
def test_the_cap_is_in_real_time(box, speed):
    box.preloaded(GAME, "frames=50", fps=100, speed=speed)
    assert_capped(box.swap_times(), 100)


@pytest.mark.parametrize("pace", ["auto", "smooth", "latency"])
def test_signals_do_not_end_the_caps_wait_early(box, pace):
    box.preloaded(GAME, "frames=25", "signals=1", fps=50, pace=pace)
    assert_capped(box.swap_times(), 50)


@pytest.mark.parametrize("pace", ["auto", "smooth", "latency"])
@pytest.mark.parametrize("layout", ["windows=2", "windows=3", "threads=2"])
def test_each_window_gets_the_full_cap(box, layout, pace):
    box.preloaded(GAME, layout, "frames=25", "sleep_us=1000", fps=30, pace=pace)
    windows = {}
    for call, ns, window in box.trace():
        if call == "swap":
            windows.setdefault(window, []).append(ns)
    assert len(windows) == int(layout[-1])
    for times in windows.values():
        assert_capped(times, 30)


def test_smooth_pacing_flushes_and_then_waits(box):
    box.preloaded(GAME, "frames=20", fps=50, pace="smooth")
    trace = box.trace()
    assert [call for call, _, _ in trace] == ["flush", "swap"] * 20
    assert statistics.median(b[1] - a[1] for a, b in zip(trace[::2], trace[1::2])) > 10e6


@pytest.mark.parametrize("version, fenced", [
    ("4.6 (Core Profile)", True), ("3.2.0 NVIDIA", True), ("OpenGL ES 3.0 Mesa", True),
    ("3.1 Mesa", False), ("OpenGL ES 2.0", False), ("OpenGL ES-CM 1.1", False)])
def test_auto_pacing_sets_a_fence_only_in_gl_versions_that_have_fences(box, version, fenced):
    box.preloaded(GAME, "frames=3", fps=100, env={"FAKE_GL_VERSION": version})
    each = ["fence", "flush", "unfence", "swap"] if fenced else ["flush", "swap"]
    assert [call for call, _, _ in box.trace()] == each * 3


@pytest.mark.parametrize("gpu_ms", [0, 15])
def test_auto_pacing_starts_a_frame_just_in_time_for_the_gpu(box, gpu_ms):
    box.preloaded(GAME, "frames=30", "work_us=2000", fps=20,
                  env={"FAKE_GL_VERSION": "4.6", "FAKE_GL_GPU_NS": str(gpu_ms * 1000000)})
    trace = box.trace()
    leads_ms = [(swap[1] - fence[1]) / 1e6 for fence, swap in zip(trace[::4], trace[3::4])]
    # A frame that started at once would wait for 48 ms.
    assert gpu_ms <= statistics.median(leads_ms) and min(leads_ms[5:]) <= gpu_ms + 20


@pytest.mark.parametrize("hz, fps", [(60, 30), (60, 60), (60, 90), (100, 50), (100, 240)])
def test_a_swap_that_blocks_does_not_halve_the_rate(box, hz, fps):
    box.preloaded(GAME, "frames=40", "sleep_us=500", fps=fps,
                  env={"FAKE_GL_REFRESH_NS": str(1000000000 // hz)})
    assert_capped(box.swap_times(), min(hz, fps))


@pytest.mark.parametrize("swap", ["glXSwapBuffers", "eglSwapBuffers"])
def test_finish_follows_each_frame(box, swap):
    box.preloaded(GAME, "frames=5", f"swap={swap}", finish="on")
    assert [call for call, _, _ in box.trace()] == ["swap", "finish"] * 5


def intervals_at_swaps(trace):
    interval, seen = None, set()
    for call, _, value in trace:
        if call in INTERVAL_CALLS:
            interval = value
        elif call == "swap":
            seen.add(interval)
    return seen


@pytest.mark.parametrize("setter", ["glXSwapIntervalEXT", "glXSwapIntervalMESA",
                                    "glXSwapIntervalSGI", "eglSwapInterval"])
@pytest.mark.parametrize("vsync, glx, egl", [("off", 0, 0), ("on", 1, 1), ("2", 2, 2),
                                             ("adaptive", -1, 1), ("mailbox", 0, 0)])
def test_vsync_holds_against_the_games_calls(box, setter, vsync, glx, egl):
    swap, via, expected = (("eglSwapBuffers", "eglGetProcAddress", egl) if setter[0] == "e"
                           else ("glXSwapBuffers", "glXGetProcAddressARB", glx))
    box.preloaded(GAME, f"swap={swap}", f"via={via}", f"interval={setter}", vsync=vsync)
    assert intervals_at_swaps(box.trace()) == {expected}


@pytest.mark.parametrize("route", ["linked", "plugin", "dlsym", "default"])
def test_vsync_holds_however_the_game_reaches_its_setter(box, route):
    program = HELPERS / "game-linked" if route == "linked" else GAME
    box.preloaded(program, f"route={route}", "interval=glXSwapIntervalMESA", vsync="off")
    assert intervals_at_swaps(box.trace()) == {0}


@pytest.mark.parametrize("extensions, vsync, call, complaint", [
    ("GLX_MESA_swap_control GLX_SGI_swap_control", "off", ("MESA", 0), ""),
    ("GLX_SGI_swap_control", "2", ("SGI", 2), ""),
    ("GLX_SGI_swap_control", "off", None, "cannot set vsync"),
    ("GLX_EXT_swap_control", "adaptive", ("EXT", 1), "no adaptive vsync"),
    ("GLX_ARB_multisample", "on", None, "cannot set vsync"),
])
def test_vsync_uses_only_what_the_driver_lists(box, extensions, vsync, call, complaint):
    done = box.preloaded(GAME, vsync=vsync, env={"FAKE_GL_EXTENSIONS": extensions})
    made = [(name, value) for name, _, value in box.trace() if name in INTERVAL_CALLS]
    assert made == ([call] if call else [])
    assert complaint in done.stderr and done.stderr.count("\n") == bool(complaint)
