"""Pausing and stepping."""
import os
import re
import signal
import time

import pytest

from harness import TIMEOUT_S, read_log, wait_until
from rates import assert_steps, assert_unless_loaded
from running import ENDLESS, running


@pytest.mark.parametrize("options, period_ms", [
    ({"fps": 50}, 20), ({"fps": 50, "speed": 0.5}, 10),
    ({"fps": 50, "dt": "5ms"}, 5), ({"fps": 50, "max_dt": "0.5s"}, 20)])
def test_each_step_is_one_period_and_the_pause_takes_no_game_time(box, options, period_ms):
    with running(box, bare=True, log="log.csv", **options) as game:
        game.draw(15)
        game.ctl("pause")
        first = game.status()["frames"]
        time.sleep(0.3)
        assert {"frames": first, "paused": True, "fps": 0}.items() <= game.status().items()
        game.ctl("step")
        assert game.status()["frames"] == first + 1
        game.ctl("step", 4)
        assert game.status()["frames"] == first + 5
        time.sleep(0.3)
        game.ctl("resume")
        game.draw()
        rows = game.log()
    assert_steps([row["game_dt"] for row in rows[first:first + 5]], period_ms, 5)
    for held in (rows[first], rows[first + 5]):
        assert held["wait"] > 290 and held["game_dt"] < held["frametime"] - 250
    assert all(row["game_dt"] > 0 for row in rows[first + 5:])


def test_steps_follow_options_that_change_during_the_pause(box):
    with running(box, fps=50) as game:
        game.draw(15)
        game.ctl("pause", "log=log.csv")
        for word in ("dt=10ms", "dt=100ms", "dt=off"):
            game.ctl(word, "step", 2)
        game.ctl("max-dt=5ms", "load=50ms", "resume")
        game.draw(2)
        steps = [row["game_dt"] for row in game.log()]
    first = steps.index(100) - 2
    assert_steps(steps[first:first + 2], 10, 2)
    assert steps[first + 2:first + 7] == [100, 100, 20, 20, pytest.approx(5, abs=1)]


TWO_GAMES = ["sh", "-c", " ".join(map(str, [*ENDLESS, "&"] * 2)) + " wait"]


def test_each_process_of_a_launch_takes_each_step(box):
    folder = box.path / "logs"
    folder.mkdir()
    with running(box, *TWO_GAMES, fps=50) as game:
        game.draw(10)
        game.ctl("pause")
        time.sleep(0.2)
        first = game.status()["frames"]
        game.ctl("log=logs", "step", 4)
        game.becomes(frames=first + 8)
        game.ctl("log=off")
        wait_until(lambda: sum(path.read_text().count("\n") for path in folder.iterdir()) >= 14)
    logs = [[row["game_dt"] for row in read_log(path)] for path in folder.iterdir()]
    # The first step counts from a clock read of only one of the two.
    assert [20] * 3 in [log[1:] for log in logs] and [len(log) for log in logs] == [4, 4]
    assert_unless_loaded(all(60 <= sum(log) <= 100 for log in logs), logs)


def test_a_paused_launch_can_be_freed_when_one_of_its_games_is_killed(box):
    with running(box, *TWO_GAMES, fps=50) as game:
        game.draw(10)
        game.ctl("pause")
        killed = game.status()["pid"]
        os.kill(killed, signal.SIGKILL)
        game.pid = game.process.pid
        wait_until(lambda: any(other["pid"] != killed for other in game.games("--pid", game.pid)))
        game.ctl("resume")
        game.draw()


def test_a_signal_before_the_pause_has_begun_still_ends_the_game(box):
    with running(box, *ENDLESS, "quits=handler", bare=True) as game:
        game.ctl("load=3s")
        assert "next frame" in game.ctl("pause").stderr
        game.process.terminate()
        assert game.process.wait(TIMEOUT_S) == 0


@pytest.mark.parametrize("limiter", ["sleep-once", "sleep-deadline", "spin-once", "ms-recheck"])
def test_a_game_with_a_slower_limiter_of_its_own_steps(box, limiter):
    with running(box, *ENDLESS, f"limiter={limiter}") as game:
        game.ctl("pause")
        first = game.status()["frames"]
        assert game.ctl("step", 5).stderr == ""
        assert game.status()["frames"] == first + 5


def test_a_long_pause_stops_the_clock_of_other_threads_too(box):
    beats = box.path / "heartbeat"
    with running(box, *ENDLESS, "heartbeat=sleep", fps=100) as game:
        game.ctl("pause")
        time.sleep(0.1)
        before = beats.read_text()
        time.sleep(2.5)
        assert beats.read_text() == before
        game.ctl("toggle")
        game.draw(10)
        times = [int(word) for word in beats.read_text().split()]
    assert len(times) > len(before.split())
    assert all(0 < b - a < 2e9 for a, b in zip(times, times[1:]))


@pytest.mark.parametrize("first", ["speed=0.01", "pause", "dt=1ms", "max-dt=1ms"])
def test_no_change_makes_time_go_back_for_any_thread(box, first):
    words = [first, "speed=50", "step", "resume", "dt=1ms", "toggle", "dt=off", "speed=0.01",
             "step", "reset", "max-dt=2ms", "pause", "reset"]
    with running(box, *ENDLESS, "readers=3", bare=True, fps=200) as game:
        for word in words:
            game.ctl(word)
        game.draw()
        assert game.process.poll() is None, game.said()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("words", [[], ["quits=handler"], ["quits=handler", "threads=1"],
                                   ["quits=signalfd"]])
def test_a_paused_game_ends_on_a_signal(box, words, number):
    with running(box, *ENDLESS, *words, bare=True, fps=100) as game:
        game.ctl("pause")
        game.process.send_signal(number)
        assert game.process.wait(TIMEOUT_S) == (0 if words else -number)


def test_ctrl_c_ends_a_paused_launch_whose_figures_leave_the_pause_out(box):
    started = time.monotonic()
    with running(box, *ENDLESS, "quits=handler", fps=100) as game:
        game.draw(20)
        game.ctl("pause")
        time.sleep(2)
        os.killpg(game.process.pid, signal.SIGINT)
        assert game.process.wait(TIMEOUT_S) == 0
        seconds = time.monotonic() - started
    frames, fps = re.search(r"(\d+) frames, average (\S+) FPS", game.said()).groups()
    assert int(frames) / float(fps) < seconds - 1.5


def test_resume_works_after_the_launcher_was_killed(box):
    with running(box, fps=100) as game:
        game.ctl("pause")
        game.process.kill()
        game.process.wait()
        box.tickwarp("true")
        assert game.status()["paused"]
        game.ctl("resume")
        game.draw()


def test_the_launch_goes_on_when_its_paused_game_is_killed(box):
    script = f"{' '.join(map(str, ENDLESS))}; sleep 0.1; touch over"
    with running(box, "sh", "-c", script, fps=100) as game:
        game.ctl("pause")
        os.kill(game.pid, signal.SIGKILL)
        wait_until((box.path / "over").exists)
