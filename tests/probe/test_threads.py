"""The probe on games that simulate on one thread and present on another, or have a worker."""
import pytest

from harness import HELPERS, TICKER, read_runs

LONG = pytest.mark.long
QUICK = ["--seconds", 1.5, "--rates", "20,120"]
SHAPES = [
    "render=cond queue=1 limiter=sleep-once",
    "render=sem queue=3 limiter=sleep-deadline",
    "render=futex queue=2 limiter=hybrid-recheck",
    "render=cond queue=2 limiter=sleep-once limit=first",
    "render=cond queue=3 show=last limiter=sleep-deadline",
    "render=sem queue=2 show=late limiter=sleep-once",
    "render=poll queue=2 limiter=select-recheck",
    "render=spin limiter=absolute-deadline",
    "render=cond queue=2 main=render limiter=sleep-once",
]


def speeds(result):
    return {rate["fps"]: rate["speed"] for rate in result["rates"]}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_time_based_game_keeps_its_speed_and_shows_its_limit(box, display, shape):
    result = box.probe(display, *QUICK, TICKER, *shape.split())
    assert (result["verdict"], result["method"]) == ("time-based", "match") and result["threaded"]
    assert result["own_limit_fps"] == pytest.approx(30, abs=0.1)
    assert result["limiter_rechecks"] == ("recheck" in shape)
    assert speeds(result) == pytest.approx({20: 1, 120: 1}, rel=0.03)


@pytest.mark.parametrize("shape", SHAPES[1:6:2] + SHAPES[2:3])
def test_a_frame_locked_game_follows_the_rate(box, display, shape):
    result = box.probe(display, *QUICK, TICKER, "tick=locked", "fps=30", *shape.split())
    assert result["verdict"] == "frame-locked"
    assert result["suggest"] == "tickwarp --fps 30 --cap-follows-speed %command%"
    assert speeds(result) == pytest.approx({20: 2 / 3, 120: 4}, rel=0.03)


@pytest.mark.parametrize("shape", ["render=sem queue=3", SHAPES[0], SHAPES[2], SHAPES[4],
                                   SHAPES[6]])
def test_runs_repeat_exactly_from_their_first_frame(box, display, shape):
    box.tickwarp("probe", *QUICK, TICKER, *shape.split(), timeout=200,
                 env={"DISPLAY": display, "TICKER_TRACE": str(box.path / "frames")})
    *_, reference, control, slow, fast = read_runs(box)
    assert len(control) > 70 and control == reference[:len(control)]
    assert slow[:41] == fast[:41] == control[:41]
    assert slow[-1][0] - slow[-2][0] == 50_000_000


@pytest.mark.parametrize("frame", [20, 50])
def test_the_simulation_may_move_to_another_thread(box, display, frame):
    result = box.probe(display, *QUICK, "--skip", 3, TICKER, *SHAPES[0].split(), f"move={frame}")
    assert (result["verdict"], result["own_limit_fps"]) == ("time-based", 30)
    assert speeds(result)[120] == pytest.approx(1, rel=0.3)


@pytest.mark.parametrize("chore", ["none", "work", "server", pytest.param("nap", marks=LONG),
                                   pytest.param("thread", marks=LONG)])
def test_a_slow_worker_gives_the_same_frames_as_a_quick_one(box, display, chore):
    box.tickwarp("probe", "--seconds", 1.5, "--rates", 30, HELPERS / "slow-worker",
                 f"chore={chore}", timeout=200,
                 env={"DISPLAY": display, "TICKER_TRACE": str(box.path / "frames")})
    first, control, *_ = read_runs(box)
    assert first[:40] == control[:40]
    # The worker starts after the first frame's step of 1 ms, and has a turn every 400 ms.
    since_start = [ns - control[0][0] - 1_000_000 for ns, _ in control[1:40]]
    assert [turns for _, turns in control[1:40]] == [ns // 400_000_000 for ns in since_start]
    assert control[39][1] == 3
