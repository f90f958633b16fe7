"""Uncapping games that are built as console ports are, from 30 FPS to 60."""
import re

import pytest

from harness import GAME, wait_until
from ports import (assert_rate_and_speed, assert_sane_dts, endless, more_frames, play, sim_frames,
                   speed_of)
from rates import assert_above, assert_capped, assert_unless_loaded
from running import running

AFRESH = ["sleep", "hybrid", "spin", "ms", "cond", "deadline-sleep", "deadline-recheck",
          "deadline-hybrid", "deadline-absolute"]
KEPT = ["kept", "kept-two", "kept-deadline", "accumulator", "filter"]
# Each limiter is tried in one of these, in turn.
SHAPES = ["render=cond queue=2 ticks=ms32", "render=futex reads=wrapper render_reads=1",
          "render=sem sim=child extra_read=1", "render=poll queue=3 limit_at=before-present"]


def shaped(limiters):
    return [f"limiter={name} {SHAPES[i % len(SHAPES)]}" for i, name in enumerate(limiters)]


@pytest.mark.parametrize("words", shaped(AFRESH) + ["limiter=hybrid", "limiter=spin render=spin"])
def test_a_game_that_reads_the_clock_afresh_keeps_its_speed(box, words):
    run = play(box, words, uncap="auto", fps=60)
    assert_sane_dts(run.frames)
    assert_unless_loaded(run.said == "", run.said)
    assert_rate_and_speed(run.late, 60)


@pytest.mark.parametrize("anchor", ["fresh", "own-last", "deadline"])
def test_a_limiter_that_spins_on_the_render_thread_is_nudged(box, anchor):
    run = play(box, f"render=cond queue=2 render_limiter={anchor}", uncap="auto", fps=60)
    assert_sane_dts(run.frames)
    assert_unless_loaded("Warping" not in run.said and "stays at" not in run.said, run.said)
    assert_rate_and_speed(run.late, 60)


@pytest.mark.parametrize("words", shaped(KEPT))
def test_a_game_that_takes_its_dt_from_the_limiter_is_said_to_run_fast(box, words):
    run = play(box, words, uncap="auto", fps=60)
    assert_sane_dts(run.frames)
    assert_above(speed_of(run.late), 1.4)
    assert run.said.count("run fast") == 1


@pytest.mark.parametrize("words", ["limiter=hybrid render=cond", "limiter=sleep render=futex",
                                   "limiter=none", "limiter=sleep period_us=16667"])
def test_audio_input_and_job_threads_keep_their_waits(box, words):
    run = play(box, f"{words} beside=1", uncap="nudge", fps=60)
    assert run.totals["input_wakes"] > 100 and run.totals["audio_wakes"] > 30
    assert [run.totals[f"{kind}_early"] for kind in ("audio", "input", "worker")] == [0, 0, 0]
    assert_rate_and_speed(run.late, 60)


@pytest.mark.parametrize("words", ["limiter=sleep then=hybrid", "limiter=deadline-hybrid then=ms"])
def test_the_simulation_may_move_to_another_thread(box, words):
    with running(box, *endless(f"{words} render=cond switch_s=1.5"), uncap="auto", fps=60) as game:
        wait_until(lambda: "second_sim_tid" in game.said())
        threads = dict(line.split() for line in game.said().splitlines())
        game.becomes(simulation_thread=int(threads["second_sim_tid"]), uncap_method="nudge")
        assert_rate_and_speed(more_frames(box, 40), 60)
    assert_sane_dts(sim_frames(box))


@pytest.mark.parametrize("words",
                         shaped(["deadline-recheck", "deadline-sleep", "hybrid", "own-last"]))
def test_uncapping_can_be_turned_off_and_on(box, words):
    with running(box, *endless(words), uncap="nudge", fps=120) as game:
        for _ in range(2):
            wait_until(lambda: game.status()["uncap_method"])
            more_frames(box, 60)
            game.ctl("uncap=off")
            more_frames(box, 10)
            assert_rate_and_speed(more_frames(box, 20), 30.4)
            assert game.status()["uncap_method"] is None
            game.ctl("uncap=nudge")
    assert_sane_dts(sim_frames(box))


def test_status_names_the_thread_and_the_method(box):
    with running(box, *endless("limiter=sleep render=cond sim=child"), uncap="auto") as game:
        game.becomes(threaded=True, uncap_method="skip")
        thread = game.status()["simulation_thread"]
        table = box.tickwarp("status", "--pid", game.pid).stdout
    assert f"sim_tid {thread}\n" in game.said()
    assert f"(thread {thread} simulates) (uncapped by skip)" in table


@pytest.mark.parametrize("words, options, env, advice", [
    (endless("limiter=hybrid render=cond"), {"uncap": "skip"}, {}, "its limiter.*--uncap=auto"),
    (endless("limiter=kept"), {"uncap": "nudge"}, {}, "its limiter.*--uncap=warp"),
    (endless("sim_us=30000"), {"uncap": "auto"}, {}, "the CPU"),
    ([GAME, "frames=100000", "sleep_us=30000"], {"uncap": "auto"}, {}, "cannot shorten"),
    (endless(""), {"uncap": "auto", "vsync": "on"}, {"FAKE_GL_REFRESH_NS": "33333333"},
     "vsync.*--vsync off")])
def test_a_rate_that_stays_down_is_explained_once(box, words, options, env, advice):
    with running(box, *words, env=env, fps=60, **options) as game:
        wait_until(lambda: "although it is uncapped" in game.said())
        game.draw(50)
        said = [line for line in game.said().splitlines() if line.startswith("tickwarp:")]
    assert len(said) == 1
    assert_unless_loaded(re.search(advice, said[0]), said[0])


def test_nudge_alone_leaves_a_game_that_it_would_harm_at_its_limit(box):
    run = play(box, "limiter=kept-two ticks=ms32", uncap="nudge", fps=60)
    assert_sane_dts(run.frames)
    assert_capped([ns for ns, _ in run.late], 30.4)
