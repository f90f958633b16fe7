"""Under a cap, the simulation thread is held so that its frames do not grow old in a queue."""
import statistics

import pytest

from ports import MS, play, sim_rows
from rates import assert_above, assert_capped, assert_unless_loaded, gaps, mean_fps

FPS = 30
PERIOD_NS = 1e9 / FPS
# The first frames pass before the simulation thread is known.
SETTLING_FRAMES = 35
FEEDS = ["cond", "sem", "futex", "spin"]


def shown(box, words, seconds=2.2, **options):
    """Returns the times of the settled presents, and the age of the input in each."""
    run = play(box, f"work=sleep sim_us=3000 {words}", seconds, **{"fps": FPS, **options})
    swaps = box.swap_times()
    assert len(swaps) == run.totals["frames"]
    assert_above(len(swaps), SETTLING_FRAMES + 12)
    ages = [swap_ns - input_ns for swap_ns, (_, _, input_ns) in zip(swaps, sim_rows(box))]
    return swaps[SETTLING_FRAMES:], ages[SETTLING_FRAMES:]


def assert_fresh(swaps, ages):
    assert_capped(swaps, FPS)
    age_ns = statistics.median(ages)
    assert_unless_loaded(age_ns < PERIOD_NS / 2, f"the pictures were {age_ns / MS:.1f} ms old")


@pytest.mark.parametrize("slot", ["late", "early"])
@pytest.mark.parametrize("polls", [0, 1])
@pytest.mark.parametrize("feed", [*FEEDS, "poll"])
def test_the_queue_is_kept_empty(box, feed, polls, slot):
    assert_fresh(*shown(box, f"render={feed} queue=2 input={polls} slot={slot}"))


@pytest.mark.parametrize("words", ["queue=1", "queue=3", "queue=2 sim=child",
                                   "queue=2 render_reads=1", "queue=2 before_us=4000"])
def test_whatever_the_queue_and_the_threads(box, words):
    assert_fresh(*shown(box, f"render=cond input=1 {words}"))


def test_the_queue_is_full_when_only_the_presenter_is_held(box):
    _, ages = shown(box, "render=cond queue=2 input=1", pace="latency")
    assert_above(statistics.median(ages), 1.5 * PERIOD_NS)


@pytest.mark.parametrize("lock, polls", [("draw", 0), ("draw", 1), ("present", 1)])
@pytest.mark.parametrize("feed", FEEDS)
def test_a_lock_that_the_renderer_needs_costs_no_frames(box, feed, lock, polls):
    swaps, _ = shown(box, f"render={feed} queue=2 input={polls} lock={lock}", seconds=3)
    assert_capped(swaps, FPS)
    assert_above(mean_fps(swaps), 0.95 * FPS)
    assert_unless_loaded(max(gaps(swaps)) < 3 * PERIOD_NS, "a frame was held for three periods")


@pytest.mark.parametrize("queue", [2, 3])
@pytest.mark.parametrize("polls", [0, 1])
def test_a_game_that_needs_its_pipeline_keeps_the_cap(box, polls, queue):
    play(box, f"work=sleep sim_us=24000 draw_us=24000 render=cond queue={queue} input={polls}", 3,
         fps=FPS)
    swaps = box.swap_times()[1:]
    assert_capped(swaps, FPS)
    # One thread after the other would give 21 FPS.
    assert_above(mean_fps(swaps), 0.96 * FPS)
