"""probe --live, and the state in which it leaves a game."""
import contextlib
import signal
import time

import pytest

from harness import SHIM, TICKER, TICKWARP, median_fps, read_frames


@contextlib.contextmanager
def playing(box, display, *words, env=None):
    env = {"DISPLAY": display, "TICKER_TRACE": str(box.path / "frames"), **(env or {})}
    with box.start(*words, env=env) as game:
        while len(read_frames(box)) < 20:
            assert game.poll() is None
            time.sleep(0.02)
        yield game


def assert_restored(box, fps, speed=1):
    start = len(read_frames(box))
    time.sleep(1)
    real, game = zip(*read_frames(box)[start + 1:])
    assert median_fps(real) == pytest.approx(fps, rel=0.2)
    assert (game[-1] - game[0]) / (real[-1] - real[0]) == pytest.approx(speed, rel=0.1)


def longest_step_s(box):
    _, game = zip(*read_frames(box)[10:])
    steps = [b - a for a, b in zip(game, game[1:])]
    assert min(steps) >= 0
    return max(steps) / 1e9


@pytest.mark.parametrize("tick, verdict", [("delta", "time-based"), ("locked", "frame-locked")])
def test_a_verdict_and_then_the_game_goes_on_as_before(box, display, tick, verdict):
    with playing(box, display, TICKWARP, TICKER, f"tick={tick}", "limiter=sleep-deadline") as game:
        result = box.probe(display, "--live", "--pid", game.pid)
        assert (result["verdict"], result["own_limit_fps"]) == (verdict, 30)
        assert_restored(box, 30)
    assert longest_step_s(box) < 0.3  # the sleep that was skipped is not paid back in one jump


@pytest.mark.long
def test_a_game_that_counts_its_frame_rate_is_not_called_frame_locked(box, display):
    with playing(box, display, TICKWARP, "--fps", 60, TICKER, "tick=counted") as game:
        assert box.probe(display, "--live", "--pid", game.pid)["verdict"] != "frame-locked"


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
        time.sleep(1)
        result = box.probe(display, "--live", "--seconds", 3, "--pid", game.pid)
        assert result["verdict"] == "time-based"
        assert_restored(box, 100)
    assert longest_step_s(box) < 0.5


@pytest.mark.parametrize("number, recovery_s", [(signal.SIGINT, 0), (signal.SIGKILL, 4.5)])
def test_the_game_recovers_from_a_probe_that_is_ended(box, display, number, recovery_s):
    with playing(box, display, TICKWARP, "--fps", 40, TICKER) as game:
        with box.start(TICKWARP, "probe", "--live", "--seconds", 2, "--pid", game.pid) as probe:
            time.sleep(0.8)
            second = box.tickwarp("probe", "--live", "--pid", game.pid, status=1)
            assert "being probed already" in second.stderr
            probe.send_signal(number)
            assert probe.wait(10) == -number
        time.sleep(recovery_s)
        assert_restored(box, 40)


def test_a_game_that_stops_drawing_gets_its_clock_back(box, display):
    env = {"LD_PRELOAD": str(SHIM), "TICKWARP_FPS": "40"}
    with playing(box, display, TICKER, env=env) as game:
        with box.start(TICKWARP, "probe", "--live", "--timeout", 1, "--pid", game.pid) as probe:
            time.sleep(1)
            game.send_signal(signal.SIGSTOP)
            status = probe.wait(20)
            game.send_signal(signal.SIGCONT)
            assert status == 1 and "drew no OpenGL frame for 1 s" in probe.stderr.read()
        time.sleep(0.2)
        assert_restored(box, 40)


def test_choosing_the_game(box, display):
    assert "process 1 is not a game" in box.tickwarp("probe", "--live", "--pid", 1, status=1).stderr
    with playing(box, display, TICKER, env={"LD_PRELOAD": str(SHIM)}) as first:
        (box.path / "frames").unlink()
        with playing(box, display, TICKER, env={"LD_PRELOAD": str(SHIM)}) as second:
            listing = box.tickwarp("probe", "--live", status=1).stderr
    assert all(f"--pid {game.pid}  ticker" in listing for game in (first, second))
