"""32-bit programs, with either width of time_t."""
import shutil

import pytest

from harness import BUILD, HELPERS, ROOT, SHIM, TICKWARP, read_frames, values
from rates import assert_capped, assert_steps, mean_fps
from running import running
from time_checks import MS, assert_clocks_run_at, assert_waits_last

SHIM32 = BUILD / "src" / "i386" / "libtickwarp.so"
pytestmark = pytest.mark.skipif(not SHIM32.exists(), reason="built without the 32-bit shim")
WIDTHS = pytest.mark.parametrize("kind", ["i386", "i386-time64"])


def run32(box, kind, name, *words, **options):
    env = {"LD_PRELOAD": f"{SHIM32}:{HELPERS}/libfake-ntsync-i386.so" if name == "waits"
           else str(SHIM32)}
    done = box.preloaded(HELPERS / f"{name}-{kind}", *words, env=env, **options)
    assert done.stderr == ""
    return values(done.stdout)


@WIDTHS
@pytest.mark.parametrize("speed", [0.25, 100])
def test_every_clock_runs_at_the_speed(box, kind, speed):
    assert_clocks_run_at(run32(box, kind, "clocks", 300, speed=speed), speed)


@WIDTHS
@pytest.mark.parametrize("speed, span_ms", [(0.25, 100), (20, 8000)])
def test_every_wait_lasts_its_game_time(box, kind, speed, span_ms):
    assert_waits_last(run32(box, kind, "waits", span_ms, speed=speed), span_ms, speed)


@WIDTHS
def test_a_plain_cap_leaves_the_clocks_alone(box, kind):
    readings = run32(box, kind, "clocks", 50, fps=30)
    assert readings["real"][0] <= readings["monotonic"][0] <= readings["real"][1]


def test_a_launch_of_both_kinds_has_one_timeline_and_says_nothing(box):
    script = f"sleep 5; {HELPERS}/starter-i386 {HELPERS}/clocks 10"
    done = box.tickwarp("--speed", 20, "--quiet", "sh", "-c", script)
    seen = values(done.stdout)
    assert done.stderr == ""
    assert 4500 * MS < seen["starter"][0] - seen["starter"][1]
    real_gap_ns = seen["real"][1] - seen["starter"][1]
    assert 0 <= seen["monotonic"][0] - seen["starter"][0] < 20 * real_gap_ns + 2000 * MS


def test_without_the_32_bit_shim_the_launcher_says_so(box):
    for path in (TICKWARP, SHIM):
        shutil.copy(path, box.path)
    done = box.run(box.path / "tickwarp", HELPERS / "clocks-i386", 1)
    assert "32-bit shim is not installed" in done.stderr


@pytest.mark.long
def test_a_game_on_32_bit_mesa_holds_a_cap_and_can_be_probed(box, display):
    names = ("ticker.c", "channel.c", "arguments.c", "seeds.c", "limiters.c")
    sources = [ROOT / "tests" / "helpers" / name for name in names]
    box.run("gcc", "-m32", "-D_GNU_SOURCE", "-I", ROOT / "src", *sources,
            ROOT / "src/demo/window.c", "-o", "game32", "-l:libGL.so.1", "-l:libX11.so.6", "-lm")
    done = box.tickwarp("--fps", 50, "./game32", "frames=250",
                        env={"DISPLAY": display, "TICKER_TRACE": "frames"})
    assert len(done.stderr.splitlines()) == 1 and "250 frames" in done.stderr
    times = [real for real, _ in read_frames(box)]
    print(f"i386 Mesa at 50: {mean_fps(times[20:]):.3f} FPS")
    assert_capped(times, 50)
    result = box.probe(display, "--rates", 30, "./game32", "tick=locked", "seed=getrandom")
    assert (result["verdict"], result["method"]) == ("frame-locked", "match")
    with running(box, "./game32", env={"DISPLAY": display}, fps=50) as game:
        game.ctl("fps=+14")
        game.draw(15)
        game.ctl("pause")
        game.ctl("log=log.csv", "step", 2)
        assert [row["cap"] for row in game.log()] == [64] * 2
        assert_steps([row["game_dt"] for row in game.log()], 15.625, 2)
