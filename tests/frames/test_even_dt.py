"""`even-dt`, and the log's game_dt, beside the dts that a game sees for itself."""
import itertools
import statistics
import time

import pytest

from ports import MS, endless, more_frames, play, sim_frames, speed_of
from rates import assert_above, assert_capped, assert_unless_loaded
from running import running

FPS = 40
PERIOD_NS = 25 * MS
SETTLING_FRAMES = 35
WOBBLING = "work=sleep input=1 before_us=6000"
THREADS = pytest.mark.parametrize("threads", ["render=none", "render=cond queue=2"])


def settled(box, words, seconds=2.2, **options):
    frames = play(box, f"{words} {WOBBLING}", seconds, **options).frames
    assert min(dt for _, dt in frames) >= 0
    assert_above(len(frames), SETTLING_FRAMES + 12)
    return frames[SETTLING_FRAMES:]


def share_of_whole(frames, period_ns, within_ns=0.05 * MS):
    """A read just after another is given a slightly later time, so a dt is not exact."""
    return statistics.mean(abs(dt - max(round(dt / period_ns), 1) * period_ns) < within_ns
                           for _, dt in frames)


def assert_whole(frames, period_ns=PERIOD_NS, **more):
    share = share_of_whole(frames, period_ns, **more)
    assert_unless_loaded(share > 0.95, f"only {share:.0%} of the dts were whole periods")


def assert_keeps_up(frames, speed=1):
    """The game's clock stays within two periods of the lead that it usually has."""
    game_ns = itertools.accumulate(dt for _, dt in frames)
    leads = [seen_ns / speed - real_ns for seen_ns, (real_ns, _) in zip(game_ns, frames)]
    stray_ns = max(abs(lead - statistics.median(leads)) for lead in leads)
    assert_unless_loaded(stray_ns < 2 * PERIOD_NS, f"the clock strayed by {stray_ns / MS:.1f} ms")


@THREADS
def test_a_wobbling_dt_becomes_one_period(box, threads):
    frames = settled(box, threads, fps=FPS, even_dt=1)
    assert_whole(frames)
    assert_keeps_up(frames)
    assert_capped(box.swap_times(), FPS)


@THREADS
@pytest.mark.parametrize("words, options", [
    ("", {"hitch": "140ms@0.5s"}), ("", {"load": "31ms"}), ("sim_us=20000 sim_more_us=20000", {})])
def test_the_clock_keeps_up_when_frames_are_late(box, threads, words, options):
    frames = settled(box, f"{threads} {words}", 3, fps=FPS, even_dt=1, **options)
    assert max(dt for _, dt in frames) > 1.9 * PERIOD_NS
    assert_whole(frames)
    assert_keeps_up(frames)


@THREADS
@pytest.mark.parametrize("speed", [0.5, 3])
def test_the_period_follows_the_speed(box, threads, speed):
    frames = settled(box, threads, fps=FPS, even_dt=1, speed=speed)
    assert_whole(frames, speed * PERIOD_NS)
    assert_keeps_up(frames, speed)


@THREADS
@pytest.mark.parametrize("limiter", ["sleep", "hybrid"])
def test_with_the_games_own_limiter_lifted(box, threads, limiter):
    frames = settled(box, f"{threads} limiter={limiter} period_us=50000", 4, fps=FPS, even_dt=1,
                     uncap=1)[-40:]
    assert_capped([ns for ns, _ in frames], FPS)
    assert_whole(frames)
    assert_keeps_up(frames)


@THREADS
def test_with_vsync_in_place_of_a_cap(box, threads):
    box.env["FAKE_GL_REFRESH_NS"] = str(round(PERIOD_NS))
    frames = settled(box, threads, 3, even_dt=1)[-50:]
    # The period is an estimate here.
    assert_whole(frames, within_ns=0.3 * MS)
    assert_keeps_up(frames)


@THREADS
def test_no_thread_sees_the_clock_go_back(box, threads):
    run = play(box, f"{WOBBLING} {threads} watcher=1", fps=FPS, even_dt=1, hitch="140ms@0.5s")
    assert "watcher_step_back_ns" not in run.totals and run.totals["watcher_reads"] > 100
    assert_whole(run.frames[SETTLING_FRAMES:])


@THREADS
def test_a_pause_is_not_made_up_for(box, threads):
    with running(box, *endless(f"{WOBBLING} {threads}"), fps=FPS, even_dt=1) as game:
        more_frames(box, SETTLING_FRAMES)
        first = len(sim_frames(box))
        game.ctl("pause")
        game.becomes(paused=True)
        time.sleep(1)
        game.ctl("resume")
        more_frames(box, 5)
        after = more_frames(box, 40)
    across = sim_frames(box)[first:]
    assert min(dt for _, dt in across) >= 0
    unseen_ns = across[-1][0] - across[0][0] - sum(dt for _, dt in across[1:])
    assert_above(unseen_ns, 0.8e9)
    assert_whole(across)
    assert_keeps_up(after)


@THREADS
def test_switched_on_and_off_while_the_game_runs(box, threads):
    with running(box, *endless(f"{WOBBLING} {threads} watcher=1"), fps=FPS) as game:
        more_frames(box, SETTLING_FRAMES)
        for is_on in (True, False, True, False):
            game.ctl(f"even-dt={int(is_on)}")
            more_frames(box, 5)
            frames = more_frames(box, 25)
            if is_on:
                assert_whole(frames)
            else:
                assert share_of_whole(frames, PERIOD_NS) < 0.5
        assert "watcher_step_back" not in game.said()
    frames = sim_frames(box)[SETTLING_FRAMES:]
    assert min(dt for _, dt in frames) >= 0 and speed_of(frames) < 1.05
    assert_keeps_up(frames)


def share_of_logged(box, frames, shift=0):
    """How many of the game's dts the log has, that many rows early."""
    rows = box.log()[SETTLING_FRAMES - shift:]
    assert len(rows) == len(frames) + shift
    return statistics.mean(abs(row["game_dt"] - dt / MS) < 0.001
                           for row, (_, dt) in zip(rows, frames))


@pytest.mark.parametrize("threads", ["render=none", "render=cond queue=2", "render=spin queue=2",
                                     "render=cond queue=3 slot=early", "render=cond input=0",
                                     "render=sem input=0 limiter=sleep period_us=14000 "
                                     "sim_us=7000"])
@pytest.mark.parametrize("options", [{}, {"speed": 0.5}])
def test_the_log_has_the_dt_of_the_frame_that_was_shown(box, threads, options):
    share = share_of_logged(box, settled(box, threads, 2.5, fps=FPS, log="log.csv", **options))
    assert_unless_loaded(share > 0.9, f"only {share:.0%} of the rows had the game's own dt")


@THREADS
@pytest.mark.parametrize("options", [{"pace": "latency"}, {"even_dt": 1, "load": "31ms"}])
def test_the_log_may_have_it_early_if_the_queue_stays_full(box, threads, options):
    frames = settled(box, threads, 2.5, fps=FPS, log="log.csv", **options)
    shifts = [0, 1, 2] if "queue" in threads else [0]
    share = max(share_of_logged(box, frames, shift) for shift in shifts)
    assert_unless_loaded(share > 0.9, f"only {share:.0%} of the rows had the game's own dt")
