"""A frame-locked game follows its frame rate, so the speed has to move that."""
import statistics

import pytest

from harness import GAME, wait_until
from rates import assert_above, assert_capped, assert_unless_loaded
from running import running

VSYNC_50 = {"FAKE_GL_REFRESH_NS": "20000000"}
ADVICE = "add --cap-follows-speed"


@pytest.mark.parametrize("speed", [0.5, 2])
def test_the_cap_is_scaled_and_the_games_dt_stays(box, speed):
    done = box.tickwarp("--fps", 50, "--speed", speed, "--cap-follows-speed", "--log", "log.csv",
                        GAME, "frames=50")
    assert_capped(box.swap_times(), 50 * speed)
    dt_ms = statistics.median(row["game_dt"] for row in box.log())
    assert_unless_loaded(dt_ms == pytest.approx(20, rel=0.1), dt_ms)
    assert ADVICE not in done.stderr


def test_under_dt(box):
    box.tickwarp("--dt", "1/50", "--fps", 50, "--speed", 0.5, "--cap-follows-speed", "--log",
                 "log.csv", GAME, "frames=40")
    assert_capped(box.swap_times(), 25)
    assert statistics.median(row["game_dt"] for row in box.log()) == pytest.approx(20, abs=0.01)


def reaches(game, fps):
    wait_until(lambda: game.status()["cap"] == pytest.approx(fps, rel=0.02))
    wait_until(lambda: game.status()["fps"] == pytest.approx(fps, rel=0.1))


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("speed", [0.5, 2])
def test_the_rate_that_vsync_held_is_scaled_and_vsync_comes_back(box, speed, bare):
    with running(box, env=VSYNC_50, bare=bare, speed=speed, cap_follows_speed=1) as game:
        reaches(game, 50 * speed)
        game.ctl("speed=3")
        reaches(game, 150)
        game.ctl("speed=1")
        game.becomes(cap=0)
        wait_until(lambda: game.status()["fps"] == pytest.approx(50, rel=0.1))
        game.ctl("speed=0.5", "vsync=off")
        game.becomes(cap=0)


def test_a_scaled_cap_outruns_vsync(box):
    box.tickwarp("--fps", 50, "--speed", 2, "--cap-follows-speed", GAME, "frames=60", env=VSYNC_50)
    assert_capped(box.swap_times(), 100)


@pytest.mark.parametrize("options, env, holder", [({"fps": 50}, {}, "the cap holds"),
                                                  ({}, VSYNC_50, "vsync holds")])
def test_a_pinned_rate_is_mentioned_once(box, options, env, holder):
    with running(box, env=env, **options) as game:
        game.draw(80)
        assert ADVICE not in game.said()
        game.ctl("speed=0.5")
        wait_until(lambda: holder in game.said())
        game.ctl("speed=2")
        game.draw(80)
        assert game.said().count(ADVICE) == 1


@pytest.mark.parametrize("follows", ["on", "off"])
def test_a_game_whose_limiter_follows_the_speed_is_left_alone(box, follows):
    done = box.tickwarp("--speed", 0.5, f"--cap-follows-speed={follows}", "--log", "log.csv", GAME,
                        "frames=70", "limiter=sleep-deadline", "period_us=20000", env=VSYNC_50)
    assert ADVICE not in done.stderr
    assert {row["cap"] for row in box.log()} == {0}
    assert_above(statistics.median(row["fps"] for row in box.log()), 20)


def test_the_speed_list_sets_the_notches(box):
    with running(box, bare=True, fps=100, speed_list="2, 25% 1") as game:
        for word, speed in [("slower", 0.25), ("slower", 0.25), ("faster", 1), ("faster", 2),
                            ("faster", 2), ("toggle-speed", 0.5), ("toggle-speed", 1),
                            ("speed-list=0.9", 1), ("slower", 0.9)]:
            game.ctl(word)
            assert game.status()["speed"] == speed, word


@pytest.mark.parametrize("value", ["0", "1,x", ",", ",".join(["1"] * 17)])
def test_a_bad_speed_list_is_refused(box, value):
    assert "speed-list takes" in box.tickwarp("--speed-list", value, GAME, status=2).stderr
