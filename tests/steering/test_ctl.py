"""Changing a running game's options, and reading its status."""
import json
import os
import signal
import statistics
import subprocess
import time

import pytest

from harness import TICKWARP, TIMEOUT_S, read_log, stop, wait_until
from rates import assert_capped, assert_logged_speed, gaps
from running import ENDLESS, running, runs_of


@pytest.mark.parametrize("bare", [False, True])
def test_each_change_is_in_the_log_from_the_frame_after_it(box, bare):
    with running(box, bare=bare, fps=200, log="log.csv") as game:
        before = game.status()["frames"]
        game.ctl("fps=100", "speed=0.5")
        after = game.status()["frames"]
        game.draw(20)
        game.ctl("fps=+25", "speed=x4")
        game.draw(20)
        game.becomes(pid=game.pid, name="game", api="GLX", fps=pytest.approx(125, rel=0.2), cap=125,
                     speed=2, paused=False, cap_cause=None, logging=True)
        game.ctl("reset")
        game.draw()
        rows = game.log()
    assert runs_of(rows, "cap") == [200, 100, 125, 200]
    assert {(row["cap"], row["speed"]) for row in rows} == {(200, 1), (100, 0.5), (125, 2)}
    assert before <= [row["cap"] for row in rows].index(100) <= after
    slow = [row for row in rows if row["cap"] == 100]
    assert_capped([row["elapsed"] for row in slow], 100)
    assert_logged_speed(slow, 0.5)


def test_a_game_with_no_option_at_all_can_be_steered(box):
    with running(box, bare=True) as game:
        assert game.status()["cap"] == 0
        game.ctl("fps=100", "dt=1/25", "log=log.csv")
        game.draw(10)
        game.ctl("dt=off", "load=20ms", "log=second.csv")
        game.draw(10)
        second = game.log("second.csv")
    assert {row["game_dt"] for row in box.log()[1:]} == {40}
    assert all(row["game_dt"] >= 20 for row in second[2:])
    seen_ms, real_ms = (sum(row[key] for row in second[2:]) for key in ("game_dt", "frametime"))
    assert seen_ms == pytest.approx(real_ms, abs=max(row["frametime"] for row in second))


def test_uncapping_starts_and_stops(box):
    with running(box, *ENDLESS, "limiter=sleep-once", "period_us=20000") as game:
        game.ctl("uncap", "fps=150")
        wait_until(lambda: game.status()["fps"] > 80)
        game.ctl("uncap=off")
        wait_until(lambda: 40 < game.status()["fps"] < 55)


def test_a_shorter_period_of_hitches_does_not_wait_for_the_old_one(box):
    with running(box, fps=100, hitch="1ms@3000s", log="log.csv") as game:
        game.ctl("hitch=150ms@200ms")
        game.draw(40)
        assert sum(row["work"] > 150 for row in game.log()) >= 2


def test_vsync_goes_back_to_the_games_own(box):
    with running(box, *ENDLESS, "interval=glXSwapIntervalEXT", "quits=handler", fps=200,
                 env={"FAKE_GL_TRACE": "trace"}) as game:
        for word in ("vsync=off", "reset"):
            game.ctl(word)
            game.draw()
        stop(game.process)
    assert [value for call, _, value in box.trace() if call == "EXT"] == [1, 0, 1]


@pytest.mark.parametrize("word", ["disable", "except=game", "only=other"])
def test_a_game_can_be_left_alone_and_taken_back(box, word):
    with running(box, fps=50, speed=0.5) as game:
        game.ctl(word)
        wait_until(lambda: game.status()["fps"] > 200)
        assert {"cap": 0, "speed": 1 if word == "disable" else 0.5}.items() <= game.status().items()
        game.ctl("reset", "log=log.csv")
        game.draw()
        assert {(row["cap"], row["speed"]) for row in game.log()} == {(50, 0.5)}


def test_logs_start_and_stop_and_none_is_overwritten(box):
    with running(box, fps=500) as game:
        game.ctl("pause")
        for frames in (3, 5):
            said = game.ctl("log=run.csv", "step", frames).stderr
            game.ctl("log=off")
            game.ctl("step")
        assert "run.csv exists" in said and not game.status()["logging"]
        game.ctl("toggle-log=third.csv", "step", 2)
        game.ctl("toggle-log")
    logs = [read_log(box.path / name) for name in ("run.csv", "run-2.csv", "third.csv")]
    assert [len(rows) for rows in logs] == [3, 5, 2]


@pytest.mark.parametrize("option, value, word", [("fps", 0.02, "fps=100"),
                                                 ("speed", 0.01, "speed=1")])
def test_a_change_does_not_wait_for_the_end_of_a_long_frame(box, option, value, word):
    """The first change makes a frame last for 50 s or 10 s."""
    with running(box, *ENDLESS, "limiter=sleep-once", "period_us=100000") as game:
        game.ctl(f"{option}={value}")
        time.sleep(0.3)
        started = time.monotonic()
        game.ctl(word)
        game.draw(2)
        assert time.monotonic() - started < 8


@pytest.mark.parametrize("how", ["sleep", "timer"])
def test_other_threads_and_old_timers_follow_a_new_speed(box, how):
    with running(box, *ENDLESS, f"heartbeat={how}", bare=True, fps=100) as game:
        game.ctl("speed=0.2")
        time.sleep(0.3)
        skipped = len((box.path / "heartbeat").read_text().split())
        game.draw(60)
        beats = [int(word) for word in (box.path / "heartbeat").read_text().split()[skipped:]]
    # A heartbeat that kept the old speed would come every 2 ms of game time.
    assert 8e6 < statistics.median(gaps(beats)) < 20e6


def test_the_words_that_raise_lower_and_cycle_the_cap_and_speed(box):
    with running(box, fps=60) as game:
        seen = []
        for word in ("higher", "lower", "lower", "cycle=90,off",
                     "cycle=90,refresh,off", "cycle=90,off", "faster", "slower", "slower",
                     "reset=speed"):
            game.ctl(word)
            seen.append((game.status()["cap"], game.status()["speed"]))
    assert seen == [(72, 1), (60, 1), (50, 1), (90, 1), (0, 1), (90, 1), (90, 1.5), (90, 1),
                    (90, 0.75), (90, 1)]


def test_a_bad_word_changes_nothing(box):
    cases = [("fps=abc", 2, "'abc' for fps"), ("speed=0", 2, "0.01 to 100"), ("fps=", 2, "takes"),
             ("sped=2", 2, "did you mean speed="), ("paws", 2, "did you mean pause"),
             ("step=0", 2, "whole number"), ("step=1.5", 2, "whole number"),
             ("dt", 2, "needs a value"), ("log=no/where", 2, "No such"),
             ("--pdi", 2, "no option"), ("speed=x1000", 1, "would make speed 2000"),
             ("fps=-30", 1, "the least"), ("battery-fps=+1", 1, "is off"),
             ("background-fps=5", 1, "needs the launcher"), ("fps=refresh", 1, "cannot be known")]
    with running(box, bare=True, fps=100) as game:
        for word, status, remark in cases:
            assert remark in game.ctl("fps=30", "speed=2", "pause", word, status=status).stderr
            assert {"cap": 100, "speed": 1, "paused": False}.items() <= game.status().items()


def test_with_no_game_it_fails_at_once(box):
    assert "not a game of yours" in box.tickwarp("ctl", "--pid", 1, "pause", status=1).stderr
    assert json.loads(box.tickwarp("status", "--json", "--pid", 1).stdout) == {"games": []}
    assert "nothing to change" in box.tickwarp("ctl", status=2).stderr


def test_two_launches_are_listed_and_do_not_affect_each_other(box):
    with running(box, fps=100) as one, running(box, fps=200, bare=True) as two:
        said = box.tickwarp("ctl", "fps=10", status=1).stderr
        assert f"--pid {one.pid}  game" in said and f"--pid {two.pid}  game" in said
        one.ctl("pause", "speed=3", "fps=30")
        two.draw()
        table = {line.split()[0]: line.split()[1:] for line in
                 box.status_table().stdout.splitlines()}
    assert table[str(one.pid)][:4] == ["GLX", "0.0", "30", "3"]
    assert table[str(one.pid)][5:] == ["game", "(paused)"]
    assert table[str(two.pid)][2:4] == ["200", "1"]


def test_a_hundred_simultaneous_changes_all_apply(box):
    with running(box, fps=100, log="log.csv") as game:
        words = [TICKWARP, "ctl", "--pid", str(game.pid), "fps=+1", "speed=+0.01", "toggle"]
        calls = [subprocess.Popen(words, env=box.env) for _ in range(100)]
        assert [call.wait() for call in calls] == [0] * 100
        game.draw()
        assert {"cap": 200, "speed": 2, "paused": False}.items() <= game.status().items()
        rows = game.log()
    assert (rows[-1]["cap"], rows[-1]["speed"]) == (200, 2)
    assert runs_of(rows, "cap") == sorted(runs_of(rows, "cap"))


@pytest.mark.parametrize("bare", [False, True])
def test_a_game_that_outlives_its_script_can_be_steered_and_removes_its_page(box, bare):
    script = (f"{' '.join(map(str, ENDLESS))} quits=handler & "
              "until [ -e leave ]; do sleep 0.05; done")
    with running(box, "sh", "-c", script, bare=bare, fps=100, speed=2) as game:
        (box.path / "leave").touch()
        game.process.wait(TIMEOUT_S)
        game.ctl("fps=50")
        assert game.status()["cap"] == 50
        page = game.page()
        os.kill(game.pid, signal.SIGTERM)
        wait_until(lambda: not page.exists())


def test_a_game_with_pids_of_its_own_can_be_steered(box):
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--unshare-pid"]
    if box.run(*sandbox, "true", status=None).returncode:
        pytest.skip("this user may not make namespaces")
    with running(box, *sandbox, *ENDLESS, fps=100) as game:
        game.ctl("pause")
        assert {"name": "game", "paused": True}.items() <= game.status().items()


def test_the_shim_alone_says_what_needs_the_launcher(box):
    done = box.preloaded(ENDLESS[0], "frames=3", fps="refresh", log="log.csv")
    assert done.stderr.count("shim alone cannot") == 1 and {r["cap"] for r in box.log()} == {0}
