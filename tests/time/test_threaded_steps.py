"""`dt`, `max-dt`, pause and step count the frames of the simulation thread."""
import statistics
import time

import pytest

from harness import EMULATOR
from ports import MS, endless, more_frames, play, sim_frames
from rates import assert_capped, assert_unless_loaded
from running import running

THREADED = ["render=cond queue=2", "limiter=sleep render=futex render_reads=1",
            "limiter=hybrid render=sem queue=3", "limiter=spin render=cond reads=wrapper",
            "limiter=ms render=poll sim=child", "limiter=deadline-absolute render=cond beside=1"]


@pytest.mark.parametrize("words", THREADED)
def test_dt_is_exact_and_the_cap_is_reached(box, words):
    run = play(box, words, dt="1/30", fps=60)
    assert max(dt for _, dt in run.frames) < 400 * MS
    dts = {dt for _, dt in run.late}
    assert_unless_loaded(dts == {33333333}, dts)
    assert_capped([ns for ns, _ in run.late], 60)


def test_max_dt_clamps_the_simulations_dt(box):
    run = play(box, "render=cond", fps=60, max_dt="40ms", hitch="200ms@500ms")
    assert max(b - a for (a, _), (b, _) in zip(run.late, run.late[1:])) > 100 * MS
    assert_unless_loaded(max(dt for _, dt in run.late) <= 41 * MS, run.late)


@pytest.mark.skipif(EMULATOR, reason="the command is not built for the other processor")
@pytest.mark.parametrize("words, options, dt_ms", [
    ("limiter=hybrid period_us=8000", {}, 8),
    ("limiter=spin period_us=20000 limit_at=before-present", {}, 20),
    ("limiter=deadline-sleep period_us=25000 render=cond queue=3", {}, 25),
    ("limiter=hybrid render=futex render_reads=1", {}, 33.3),
    ("render=sem queue=2", {"fps": 50}, 20),
    ("limiter=hybrid render=cond", {"uncap": "auto", "fps": 50}, 20)])
def test_each_step_is_one_frame_with_the_dt_from_before(box, words, options, dt_ms):
    with running(box, *endless(words), **options) as game:
        more_frames(box, 70)
        game.ctl("pause")
        simulated, shown = len(sim_frames(box)), game.status()["frames"]
        time.sleep(0.2)
        for step in (1, 2, 3):
            assert game.ctl("step").stderr == ""
            assert len(sim_frames(box)) == simulated + step
            game.becomes(frames=shown + step)
        game.ctl("resume")
        more_frames(box, 5)
    dts = [dt / MS for _, dt in sim_frames(box)]
    assert all(0 < dt < 190 for dt in dts[simulated:simulated + 4])
    usual = statistics.median(dts[simulated - 15:simulated])
    seen = [usual, *dts[simulated:simulated + 3]]
    assert_unless_loaded(seen == pytest.approx([dt_ms] * 4, rel=0.1),
                         dts[simulated - 15:simulated + 3])
