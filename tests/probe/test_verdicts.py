"""What the probe finds in games whose tick is known."""
import pytest

from harness import DEMO, HELPERS, TICKER, read_runs

LONG = pytest.mark.long
QUICK = ["--seconds", 1.5, "--rates", "20,120"]
LANES = {"frame-locked": "frame-locked", "delta": "time-based", "accumulator": "time-based",
         "interpolated": "time-based"}
DEMO_LIMITERS = ["deadline", "sleep", "fixed", "recheck", "spin", "sleep-and-spin", "select",
                 "condition", "none"]


def speeds(result):
    return {rate["fps"]: rate["speed"] for rate in result["rates"]}


def test_a_frame_locked_game_behind_its_own_lock(box, display):
    result = box.probe(display, TICKER, "tick=locked", "limiter=sleep-deadline", "fps=30")
    assert result["verdict"] == "frame-locked"
    assert (result["own_limit_fps"], result["limiter"]) == (30, "sleep")
    assert speeds(result) == pytest.approx({20: 2 / 3, 30: 1, 60: 2, 120: 4, 240: 8}, rel=0.03)
    assert result["suggest"] == "tickwarp --fps 30 --cap-follows-speed %command%"


def test_a_time_based_game_with_no_limit(box, display):
    result = box.probe(display, TICKER)
    assert (result["verdict"], result["own_limit_fps"]) == ("time-based", None)
    assert list(speeds(result).values()) == pytest.approx([1] * 5, rel=0.03)
    assert (result["drift_from_s"], result["tick_fps"]) == (None, None)
    assert "safe" not in str(result) and "only one scene" in result["notes"][-1]


@pytest.mark.parametrize("limiter, kind, rechecks", [
    ("absolute-deadline", "sleep", False), ("condition-once", "condition", False),
    ("sleep-recheck", "sleep", True), ("select-recheck", "select", True),
    ("hybrid-recheck", "sleep-and-spin", True), ("spin-recheck", "spin", True)])
def test_a_time_based_game_behind_a_limiter_is_not_called_frame_locked(
        box, display, limiter, kind, rechecks):
    result = box.probe(display, *QUICK, TICKER, f"limiter={limiter}", "fps=30", "reads=3000")
    assert result["verdict"] == "time-based"
    assert result["own_limit_fps"] == pytest.approx(30, abs=0.2)
    assert (result["limiter"], result["limiter_rechecks"]) == (kind, rechecks)
    assert speeds(result)[120] == pytest.approx(1, rel=0.03)
    assert result["suggest"] == \
        f"tickwarp --uncap={'nudge' if rechecks else 'skip'} --fps 120 %command%"


@pytest.mark.parametrize("limiter", ["spin-deadline-recheck", "hybrid-deadline-recheck",
                                     "sleep-deadline-recheck", "ms-recheck"])
@pytest.mark.parametrize("tick, verdict, speed", [("delta", "time-based", 1),
                                                  ("locked", "frame-locked", 4)])
def test_a_nudged_limiter_gives_the_speed_above_it(box, display, limiter, tick, verdict, speed):
    result = box.probe(display, *QUICK, TICKER, f"tick={tick}", f"limiter={limiter}", "fps=30")
    assert (result["verdict"], result["method"]) == (verdict, "match")
    assert speeds(result)[120] == pytest.approx(speed, rel=0.03)
    assert ("--uncap=nudge" in result["suggest"]) == (speed == 1)
    assert ("kept its speed up to 120" in str(result["notes"])) == (speed == 1)


def test_a_game_that_takes_its_dt_from_its_limiter_is_not_called_frame_locked(box, display):
    result = box.probe(display, *QUICK, TICKER, "dt=limiter", "fps=30")
    assert (result["verdict"], result["suggest"]) == ("time-based", "tickwarp --fps 30 %command%")
    assert speeds(result) == pytest.approx({20: 1, 120: 4}, rel=0.03)
    assert result["rates"][-1]["uncap"] == "warp" and "--uncap=warp" in str(result["notes"])


def test_save_names_the_method(box, display):
    box.probe(display, *QUICK, "--save", TICKER, "limiter=spin-recheck")
    (profile,) = box.path.rglob("tickwarp.ini")
    assert "uncap=nudge" in profile.read_text().replace(" ", "")


def test_a_lower_rate_is_added_when_the_games_limit_is_below_all_the_rates(box, display):
    result = box.probe(display, TICKER, "tick=locked", "limiter=spin-recheck", "fps=15")
    assert result["verdict"] == "frame-locked"
    assert speeds(result)[9] == pytest.approx(0.6, rel=0.05)


@pytest.mark.parametrize("clamp, low, high", [("max=0.04", 25, 120), ("min=0.0125", 20, 80)])
def test_a_clamped_step_is_right_only_in_a_range(box, display, clamp, low, high):
    result = box.probe(display, *QUICK, TICKER, clamp)
    assert result["verdict"] == "mixed"
    assert [result["right_from_fps"], result["right_to_fps"]] == pytest.approx([low, high], 0.03)


def test_a_step_that_is_rounded_to_zero_gives_a_mixed_verdict(box, display):
    result = box.probe(display, "--seconds", 1.5, "--rates", "30,240", TICKER, "tick=whole")
    assert (result["verdict"], speeds(result)[240]) == ("mixed", 0)


@pytest.mark.parametrize("words", [["beat=5"], ["sparks=300"], ["tick=counted"]])
def test_slow_ticks_sparks_and_a_counted_rate_follow_the_clock(box, display, words):
    assert box.probe(display, "--rates", "20,120,240", TICKER, *words)["verdict"] == "time-based"


@pytest.mark.parametrize("words", [["counter=0.25", "ease=0.007"], ["counter=2", "ease=0.01"]])
def test_a_scene_that_eases_to_rest_under_an_fps_counter_is_not_called_mixed(box, display, words):
    """A slow machine gets less far in the first run, and so compares the easing itself."""
    result = box.probe(display, TICKER, "tick=eased", *words)
    given = {fps: speed for fps, speed in speeds(result).items() if speed is not None}
    if result["verdict"] == "frame-locked":
        assert given and given == pytest.approx({fps: fps / 60 for fps in given}, rel=0.2)
    else:
        assert result["verdict"] == "inconclusive" and "--skip" in result["reason"]
        assert result["suggest"] is None and not given


@LONG
@pytest.mark.parametrize("window, verdict", [(10, "time-based"), (60, "time-based"),
                                             (300, "inconclusive")])
def test_a_game_that_averages_its_dt_is_not_called_mixed(box, display, window, verdict):
    assert box.probe(display, TICKER, "tick=averaged", f"window={window}")["verdict"] == verdict


def test_a_picture_that_is_partly_frame_locked(box, display):
    result = box.probe(display, *QUICK, TICKER, "locked=2")
    assert result["verdict"] == "mixed"
    assert result["locked_share"] == pytest.approx(0.4, abs=0.15)


@pytest.mark.parametrize("tick", ["thread", "signal", pytest.param("timerfd", marks=LONG)])
def test_ticks_from_another_thread_or_a_timer_follow_the_clock(box, display, tick):
    assert box.probe(display, *QUICK, TICKER, f"tick={tick}")["verdict"] == "time-based"


@pytest.mark.parametrize("tick", ["signal", "polled"])
def test_a_timers_tick_comes_in_the_frame_in_which_it_is_due(box, display, tick):
    box.tickwarp("probe", *QUICK, TICKER, f"tick={tick}", timeout=200,
                 env={"DISPLAY": display, "TICKER_TRACE": str(box.path / "frames")})
    game, world = zip(*read_runs(box)[-1])
    lags = [(ns - game[0] - shown_ns) // 20_000_000 for ns, shown_ns in zip(game, world)]
    assert len(lags) > 100
    assert sum(b > a for a, b in zip(lags, lags[1:])) <= len(lags) / 100


def test_physics_that_drifts_at_the_right_speed(box, display):
    result = box.probe(display, "--rates", "20", TICKER, "tick=physics")
    assert result["verdict"] == "time-based"
    assert result["scene_from_s"] < result["drift_from_s"] < result["scene_to_s"]
    assert result["suggest"] == "tickwarp --fps 60 %command%"


@pytest.mark.parametrize("more", [[], ["bar=1"]])
def test_a_loading_screen_is_skipped(box, display, more):
    result = box.probe(display, *QUICK, TICKER, "loading=240", *more)
    assert result["verdict"] == "time-based" and result["scene_from_s"] > 3.8


def test_skip_reaches_a_later_scene(box, display):
    result = box.probe(display, *QUICK, "--skip", 50, TICKER, "loading=2900")
    assert result["verdict"] == "time-based" and result["scene_from_s"] > 50


def test_a_static_scene_is_inconclusive_even_after_a_loading_screen(box, display):
    result = box.probe(display, TICKER, "tick=static", "loading=200")
    assert (result["verdict"], result["suggest"]) == ("inconclusive", None)
    assert "static" in result["reason"] and "--skip" in result["reason"]


@pytest.mark.parametrize("ending", ["until=4", "frames=200"])
def test_a_scene_that_soon_stops_or_ends_still_gets_a_verdict(box, display, ending):
    assert box.probe(display, *QUICK, TICKER, ending)["verdict"] == "time-based"


@pytest.mark.parametrize("seed", ["pid", "date", "read", "fread", "getrandom", "getentropy",
                                  "syscall"])
def test_runs_repeat_whatever_seeds_them(box, display, seed):
    result = box.probe(display, "--seconds", 1, "--rates", 30, TICKER, f"seed={seed}")
    assert (result["verdict"], result["method"]) == ("time-based", "match")


@pytest.mark.parametrize("tick, verdict", [("delta", "time-based"), ("locked", "frame-locked")])
def test_runs_that_cannot_repeat_still_get_a_verdict(box, display, tick, verdict):
    result = box.probe(display, TICKER, "seed=unreachable", f"tick={tick}")
    assert (result["verdict"], result["method"]) == (verdict, "motion")


def test_a_clock_that_the_shim_cannot_hook_is_not_taken_for_a_frame_lock(box, display):
    result = box.probe(display, TICKER, "tick=real")
    assert result["verdict"] == "inconclusive" and "cannot set" in result["reason"]


@pytest.mark.parametrize("context", ["core", "compatibility", "es1", "es2", "es3"])
def test_reading_frames_leaves_gl_state_and_errors(box, display, context):
    result = box.probe(display, "--seconds", 1, "--rates", 30, HELPERS / "gl-state", context)
    assert result["verdict"] == "frame-locked"


def test_repeated_frames_give_the_tick_rate(box, display):
    result = box.probe(display, *QUICK, DEMO, "--lane", "accumulator")
    assert result["tick_fps"] == pytest.approx(30, rel=0.05)
    assert "no smoothness" in result["notes"][0]


@LONG
@pytest.mark.parametrize("lane", ["jump-exact", "jump-euler"])
def test_a_jumper_who_is_left_standing_is_time_based(box, display, lane):
    assert box.probe(display, *QUICK, DEMO, "--lane", lane)["verdict"] == "time-based"


@LONG
@pytest.mark.parametrize("limiter", DEMO_LIMITERS)
@pytest.mark.parametrize("lane", LANES)
def test_each_lane_of_the_demo_behind_each_limiter(box, display, lane, limiter):
    result = box.probe(display, DEMO, "--lane", lane, "--limiter", limiter)
    assert result["verdict"] == LANES[lane]
    assert result["own_limit_fps"] == (None if limiter == "none" else pytest.approx(30, abs=0.2))
