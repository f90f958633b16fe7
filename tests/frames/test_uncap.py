"""Getting past a game's own 30 FPS limiter."""
import pytest

from harness import GAME, median_fps, values

SLEEP_ONCE = ["sleep-once", "sleep-fixed", "sleep-deadline", "absolute-deadline", "select-once",
              "poll-once", "condition-once"]
RECHECKING = ["sleep-recheck", "ms-recheck", "select-recheck", "condition-recheck", "spin-recheck",
              "hybrid-recheck"]


def play(box, limiter, *words, frames=120, **options):
    """The frame rate and the clock's rate in the second half, and the messages."""
    done = box.preloaded(GAME, f"limiter={limiter}", f"frames={frames}", "work_us=1000", *words,
                         **options)
    seen = values(done.stdout)
    fps = median_fps(box.swap_times()[frames // 2:])
    return fps, seen["game_ns"] / seen["real_ns"], done.stderr


@pytest.mark.parametrize("limiter", SLEEP_ONCE)
def test_auto_skips_a_single_wait_and_keeps_the_clock_real(box, limiter):
    fps, clock, said = play(box, limiter, uncap="auto")
    assert fps > 200
    assert clock == pytest.approx(1, rel=0.1)
    assert said == ""


@pytest.mark.parametrize("limiter", RECHECKING)
def test_auto_warps_a_rechecking_limiter_and_says_so_once(box, limiter):
    fps, clock, said = play(box, limiter, uncap=1)
    assert fps > 200
    assert clock > 3
    assert said.count("\n") == 1 and "Warping" in said


@pytest.mark.parametrize("limiter", ["sleep-once", "sleep-deadline", "ms-recheck", "spin-recheck"])
def test_warp_beats_any_limiter(box, limiter):
    fps, clock, said = play(box, limiter, uncap="warp")
    assert fps > 200 and clock > 3
    assert said == ""


def test_skip_never_moves_the_clock(box):
    fps, clock, _ = play(box, "sleep-recheck", frames=40, uncap="skip")
    assert fps == pytest.approx(30, rel=0.1)
    assert clock == pytest.approx(1, rel=0.05)


@pytest.mark.parametrize("limiter", ["sleep-deadline", "select-recheck", "spin-recheck"])
def test_uncap_with_a_cap_gives_that_cap(box, limiter):
    fps, _, _ = play(box, limiter, frames=70, uncap="auto", fps=60)
    assert fps == pytest.approx(60, rel=0.03)


def test_the_presenting_thread_need_not_be_the_first(box):
    assert play(box, "sleep-once", "threads=1", uncap="auto")[0] > 200


def test_uncap_and_speed_combine(box):
    fps, clock, _ = play(box, "sleep-once", uncap="auto", speed=0.5)
    assert fps > 200
    assert clock == pytest.approx(0.5, rel=0.1)


@pytest.mark.parametrize("mode", ["skip", "warp"])
def test_loading_waits_are_left_alone(box, mode):
    done = box.preloaded(GAME, "limiter=sleep-once", "midway=load", uncap=mode)
    assert values(done.stdout)["load_ns"] >= 0.7e9


def test_uncap_lifts_vsync(box):
    words = [GAME, "frames=40", "work_us=1000", "interval=glXSwapIntervalEXT"]
    refresh = {"FAKE_GL_REFRESH_NS": "10000000"}
    box.preloaded(*words, env=refresh)
    assert median_fps(box.swap_times()) < 110
    box.preloaded(*words, env=refresh, uncap="auto")
    assert median_fps(box.swap_times()) > 200
