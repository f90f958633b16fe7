"""Getting past a game's own 30 FPS limiter."""
import pytest

from harness import GAME, values
from rates import assert_above, assert_capped, assert_unless_loaded, mean_fps, median_fps

SLEEP_ONCE = ["sleep-once", "sleep-fixed", "sleep-deadline", "absolute-deadline", "select-once",
              "poll-once", "condition-once"]
RECHECKING = ["sleep-recheck", "ms-recheck", "select-recheck", "condition-recheck", "spin-recheck",
              "hybrid-recheck"]
# Far above the limiter's 30 FPS, and far below what the game can do on a busy machine.
UNCAPPED_FPS = 100


def play(box, limiter, *words, frames=120, **options):
    """The frames' times and the clock's rate in the second half, and the messages."""
    done = box.preloaded(GAME, f"limiter={limiter}", f"frames={frames}", "work_us=1000", *words,
                         **options)
    seen = values(done.stdout)
    return box.swap_times()[frames // 2:], seen["game_ns"] / seen["real_ns"], done.stderr


@pytest.mark.parametrize("limiter", SLEEP_ONCE)
def test_auto_skips_a_single_wait_and_keeps_the_clock_real(box, limiter):
    times, clock, said = play(box, limiter, uncap="auto")
    assert_above(median_fps(times), UNCAPPED_FPS)
    assert clock == pytest.approx(1, rel=0.1)
    assert said == ""


@pytest.mark.parametrize("limiter", RECHECKING)
def test_auto_nudges_a_rechecking_limiter_and_keeps_the_clock_real(box, limiter):
    times, clock, said = play(box, limiter, uncap=1)
    assert_above(median_fps(times), UNCAPPED_FPS)
    assert_unless_loaded(clock == pytest.approx(1, rel=0.1) and said == "", (clock, said))


@pytest.mark.parametrize("limiter", ["sleep-once", "sleep-deadline", "ms-recheck", "spin-recheck"])
def test_warp_beats_any_limiter(box, limiter):
    times, clock, said = play(box, limiter, uncap="warp")
    assert_above(median_fps(times), UNCAPPED_FPS)
    assert_above(clock, 1.5)
    assert said == ""


def test_skip_never_moves_the_clock(box):
    times, clock, _ = play(box, "sleep-recheck", frames=40, uncap="skip")
    assert_capped(times, 30)
    assert clock == pytest.approx(1, rel=0.05)


@pytest.mark.parametrize("limiter", ["sleep-deadline", "select-recheck", "spin-recheck"])
def test_uncap_with_a_cap_gives_that_cap(box, limiter):
    times, _, _ = play(box, limiter, frames=70, uncap="auto", fps=60)
    assert_capped(times, 60)


def test_the_presenting_thread_need_not_be_the_first(box):
    times, _, _ = play(box, "sleep-once", "threads=1", uncap="auto")
    assert_above(median_fps(times), UNCAPPED_FPS)


def test_uncap_and_speed_combine(box):
    times, clock, _ = play(box, "sleep-once", uncap="auto", speed=0.5)
    assert_above(median_fps(times), UNCAPPED_FPS)
    assert clock == pytest.approx(0.5, rel=0.1)


@pytest.mark.parametrize("mode", ["skip", "warp"])
def test_loading_waits_are_left_alone(box, mode):
    done = box.preloaded(GAME, "limiter=sleep-once", "midway=load", uncap=mode)
    assert values(done.stdout)["load_ns"] >= 0.7e9


def test_uncap_lifts_vsync(box):
    words = [GAME, "frames=20", "work_us=1000", "interval=glXSwapIntervalEXT"]
    refresh = {"FAKE_GL_REFRESH_NS": "33333333"}
    box.preloaded(*words, env=refresh)
    assert mean_fps(box.swap_times()) < 35
    box.preloaded(*words, env=refresh, uncap="auto")
    assert_above(median_fps(box.swap_times()), UNCAPPED_FPS)
