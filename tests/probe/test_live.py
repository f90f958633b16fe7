"""probe --live, and the state in which it leaves a game."""
import contextlib
import signal

import pytest

from harness import SHIM, TICKER, TICKWARP, TIMEOUT_S, read_frames, wait_until
from rates import assert_unless_loaded, gaps, median_fps


def draw(box, frames):
    goal = len(read_frames(box)) + frames
    wait_until(lambda: len(read_frames(box)) >= goal)


@contextlib.contextmanager
def playing(box, display, *words, env=None):
    env = {"DISPLAY": display, "TICKER_TRACE": str(box.path / "frames"), **(env or {})}
    with box.start(*words, env=env) as game:
        draw(box, 20)
        yield game


def assert_restored(box, fps, speed=1):
    """Waits for half a second of new frames at this rate, on a clock of this speed."""
    count = fps // 2

    def is_restored():
        real, game = zip(*read_frames(box)[-count:])
        return (median_fps(real) == pytest.approx(fps, rel=0.2)
                and (game[-1] - game[0]) / (real[-1] - real[0]) == pytest.approx(speed, rel=0.1))

    draw(box, count)
    wait_until(is_restored)


def longest_jump_s(box):
    """The most that the game's clock gained in one frame, beyond the real time around it."""
    real, game = zip(*read_frames(box)[10:])
    assert min(gaps(game)) >= 0
    return max(step - around for step, around in zip(gaps(game)[1:], gaps(real, 2))) / 1e9


@contextlib.contextmanager
def probing(box, game, *words):
    """Yields a live probe, once it has found the game's limit and is varying its time."""
    with box.start(TICKWARP, "probe", "--live", *words, "--pid", game.pid) as probe:
        assert "will speed up" in probe.stderr.readline()
        draw(box, 80)
        yield probe


@pytest.mark.parametrize("tick, verdict", [("delta", "time-based"), ("locked", "frame-locked")])
def test_a_live_probe_gives_a_verdict_and_the_game_goes_on_as_before(box, display, tick, verdict):
    with playing(box, display, TICKWARP, TICKER, f"tick={tick}", "limiter=sleep-deadline") as game:
        result = box.probe(display, "--live", "--pid", game.pid)
        assert (result["verdict"], result["own_limit_fps"]) == (verdict, 30)
        assert_restored(box, 30)
    assert longest_jump_s(box) < 0.3  # The skipped sleep is not paid back in one jump.


@pytest.mark.parametrize("shape", ["render=cond queue=3 limiter=sleep-once",
                                   "render=sem show=last queue=2 limiter=hybrid-deadline-recheck",
                                   "limiter=spin-deadline-recheck", "limiter=sleep-recheck"])
@pytest.mark.parametrize("tick, verdict", [("delta", "time-based"), ("locked", "frame-locked")])
def test_threaded_games_and_limiters_that_recheck_are_judged(box, display, shape, tick, verdict):
    with playing(box, display, TICKWARP, TICKER, f"tick={tick}", *shape.split()) as game:
        draw(box, 30)
        result = box.probe(display, "--live", "--pid", game.pid)
        assert result["verdict"] == verdict and result["threaded"] == ("render" in shape)
        assert result["own_limit_fps"] == pytest.approx(30, abs=0.2)
        assert any(rate["speed"] for rate in result["rates"] if rate["fps"] > 30)
        assert_restored(box, 30)
    assert longest_jump_s(box) < 0.3


@pytest.mark.parametrize("shape", ["limiter=spin-deadline-recheck",
                                   "limiter=sleep-deadline-recheck",
                                   "limiter=hybrid-deadline-recheck render=cond"])
def test_a_nudged_deadline_that_is_far_ahead_stays_there(box, display, shape):
    with playing(box, display, TICKWARP, "--uncap", "--fps", 100, TICKER, *shape.split()) as game:
        assert_restored(box, 100)
        draw(box, 150)
        result = box.probe(display, "--live", "--seconds", 3, "--pid", game.pid)
        assert result["verdict"] == "time-based"
        # In a hitch this limiter drops its deadline, and then waits no more.
        assert_unless_loaded("--uncap=nudge" in result["suggest"], result["suggest"])
        assert result["own_limit_fps"] == pytest.approx(30, abs=0.5)
        assert_restored(box, 100)
        box.tickwarp("ctl", "--pid", game.pid, "uncap=off")
        assert_restored(box, 30)
    real, _ = zip(*read_frames(box)[10:])
    assert longest_jump_s(box) < 0.3 and max(gaps(real)) < 2e9


@pytest.mark.parametrize("tick", ["counted", pytest.param("averaged", marks=pytest.mark.long)])
def test_a_game_that_averages_its_dt_follows_the_clock(box, display, tick):
    """It looks frame-locked in short turns. The probe must see it catch up, and say so."""
    with playing(box, display, TICKWARP, "--fps", 60, TICKER, f"tick={tick}") as game:
        result = box.probe(display, "--live", "--rates", "20,120", "--pid", game.pid)
    assert (result["verdict"], result["method"]) == ("time-based", "motion")
    assert "to adapt" in str(result["notes"])


@pytest.mark.long
@pytest.mark.parametrize("tick, verdict", [("delta", "time-based"), ("locked", "frame-locked")])
@pytest.mark.parametrize("frames", [8, 30])
def test_a_scene_that_keeps_changing_pace_is_not_misjudged(box, display, frames, tick, verdict):
    with playing(box, display, TICKWARP, TICKER, f"tick={tick}", f"wander={frames}") as game:
        result = box.probe(display, "--live", "--seconds", 3, "--pid", game.pid)
    assert result["verdict"] in (verdict, "inconclusive")
    if result["verdict"] == "inconclusive":
        assert result["suggest"] is None and "--seconds" in result["reason"]
    for rate in result["rates"]:
        expected = rate["fps"] / 60 if tick == "locked" else 1
        assert rate["speed"] is None or rate["speed"] == pytest.approx(expected, rel=0.5)


def test_a_fixed_pause_is_not_taken_for_the_whole_frame(box, display):
    """The pause alone would give 76.9 FPS, which the game never reaches."""
    with playing(box, display, TICKWARP, TICKER, "tick=locked", "pause=13", "work=7") as game:
        result = box.probe(display, "--live", "--rates", "20,240", "--pid", game.pid)
    assert result["verdict"] == "frame-locked" and "without --live" in str(result["notes"])
    assert (result["own_limit_fps"], result["suggest"]) == (None, None)


def test_the_bare_preload_keeps_its_cap_and_speed(box, display):
    env = {"LD_PRELOAD": str(SHIM), "TICKWARP_FPS": "50", "TICKWARP_SPEED": "0.5"}
    with playing(box, display, TICKER, env=env) as game:
        result = box.probe(display, "--live", "--seconds", 3, "--pid", game.pid)
        assert (result["verdict"], result["own_limit_fps"]) == ("time-based", None)
        assert_restored(box, 50, 0.5)


@pytest.mark.long
def test_an_uncapped_game_is_not_made_to_pay_its_sleep_debt(box, display):
    words = [TICKWARP, "--uncap", "--fps", 100, TICKER, "limiter=sleep-deadline"]
    with playing(box, display, *words) as game:
        draw(box, 100)
        result = box.probe(display, "--live", "--seconds", 3, "--pid", game.pid)
        assert result["verdict"] == "time-based"
        assert_restored(box, 100)
    assert longest_jump_s(box) < 0.5


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_game_recovers_from_a_probe_that_is_ended(box, display, number):
    with playing(box, display, TICKWARP, "--fps", 40, TICKER) as game:
        with probing(box, game, "--seconds", 3) as probe:
            second = box.tickwarp("probe", "--live", "--pid", game.pid, status=1)
            assert "being probed already" in second.stderr
            probe.send_signal(number)
            assert probe.wait(TIMEOUT_S) == -number
        assert_restored(box, 40)


def test_a_game_that_stops_drawing_gets_its_clock_back(box, display):
    env = {"LD_PRELOAD": str(SHIM), "TICKWARP_FPS": "40"}
    with playing(box, display, TICKER, env=env) as game:
        with probing(box, game, "--timeout", 2) as probe:
            game.send_signal(signal.SIGSTOP)
            status = probe.wait(TIMEOUT_S)
            game.send_signal(signal.SIGCONT)
            assert status == 1 and "drew no frame for 2 s" in probe.stderr.read()
        assert_restored(box, 40)


def test_a_wrong_pid_is_refused_and_several_games_are_listed(box, display):
    assert "process 1 is not a game" in box.tickwarp("probe", "--live", "--pid", 1, status=1).stderr
    with playing(box, display, TICKER, env={"LD_PRELOAD": str(SHIM)}) as first:
        (box.path / "frames").unlink()
        with playing(box, display, TICKER, env={"LD_PRELOAD": str(SHIM)}) as second:
            listing = box.tickwarp("probe", "--live", status=1).stderr
    assert all(f"--pid {game.pid}  ticker" in listing for game in (first, second))
