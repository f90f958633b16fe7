"""The shim leaves its host as it found it."""
import ctypes.util
import re
from pathlib import Path

import pytest

from harness import EMULATOR, GAME, HELPERS, SHIM, values


def calls(trace):
    return [(call, value) for call, _, value in trace if not call.endswith("flush")]


@pytest.mark.parametrize("options", [{}, {"disable": 1}, {"fps": 2000, "speed": 2, "log": "l.csv"}])
def test_lookups_come_out_as_without_the_shim(box, options):
    plain = box.run(HELPERS / "lookups").stdout
    plain_calls = calls(box.trace())
    assert 'dlsym(RTLD_DEFAULT, "glXSwapBuffers"): missing, error' in plain
    assert 'plugin_dlsym(RTLD_DEFAULT, "glXSwapBuffers"): found, no error' in plain
    assert ("second-swap", 212) in plain_calls
    assert box.preloaded(HELPERS / "lookups", **options).stdout == plain
    assert calls(box.trace()) == plain_calls
    if "log" in options:
        assert len(box.log("l.csv")) == 37


def test_the_gl_hooks_do_no_harm_in_a_program_without_gl(box):
    done = box.preloaded(HELPERS / "weak-gl", fps=60, log="log.csv")
    assert values(done.stdout) == {"swapped": 0, "found": 0}
    assert not (box.path / "log.csv").exists()


@pytest.mark.parametrize("options", [{}, {"disable": "yes", "fps": 1, "vsync": 0, "finish": 1}])
def test_with_no_option_gl_gets_the_same_calls(box, options):
    box.run(GAME, "interval=glXSwapIntervalEXT")
    plain = [(call, value) for call, _, value in box.trace()]
    done = box.preloaded(GAME, "interval=glXSwapIntervalEXT", **options)
    assert [(call, value) for call, _, value in box.trace()] == plain
    assert done.stderr == ""


def test_a_games_variable_named_like_a_gl_function_is_left_alone(box):
    box.preloaded(HELPERS / "engine-game", log="log.csv")
    assert len(box.log()) == 1


def test_with_no_option_the_environment_is_untouched(box):
    assert "TICKWARP" not in box.preloaded("env", env={"LD_BIND_NOW": "1"}).stdout


def test_exports_and_needs_are_the_allowed_ones(box):
    allowed = Path(__file__).with_name("exports.txt").read_text().split()
    symbols = box.run("nm", "-D", "--defined-only", SHIM).stdout
    assert set(re.findall(r" [^A] (\w+)", symbols)) == set(allowed)
    needed = re.findall(r"NEEDED.*\[(.*)\]", box.run("readelf", "-d", SHIM).stdout)
    assert "libc.so.6" in needed
    assert all(re.match(r"(libc|libdl|libpthread|librt|ld-linux.*)\.so\.", name) for name in needed)
    assert "GLIBC_PRIVATE" not in box.run("readelf", "-V", SHIM).stdout


@pytest.mark.skipif(EMULATOR, reason="there is no jemalloc for the other processor")
@pytest.mark.parametrize("ours_first", [True, False])
def test_starts_beside_jemalloc(box, ours_first):
    jemalloc = ctypes.util.find_library("jemalloc")
    assert jemalloc, "libjemalloc2 is not installed"
    order = [SHIM, jemalloc][::1 if ours_first else -1]
    done = box.preloaded(GAME, speed=2, log="log.csv", env={"LD_PRELOAD": "%s:%s" % (*order,)})
    assert done.stderr == ""
    assert len(box.log()) == 100


def test_a_bad_value_is_said_once_and_the_rest_applies(box):
    done = box.preloaded("sh", "-c", f"/bin/true; {GAME}; /bin/true", speed="fast", fsp=3,
                         log="log.csv")
    lines = done.stderr.splitlines()
    assert len(lines) == 2
    assert re.match(r"tickwarp: .*'fast'.*TICKWARP_SPEED.*0\.01 to 100", lines[0])
    assert re.match(r"tickwarp: .*TICKWARP_FSP.*TICKWARP_FPS", lines[1])
    assert len(box.log()) == 100


def test_a_message_into_a_closed_pipe_does_not_kill(box):
    script = f"(sleep 0.2; LD_PRELOAD={SHIM} TICKWARP_FPS=x /bin/true; echo $? >status) 2>&1 | true"
    box.run("sh", "-c", script)
    assert (box.path / "status").read_text() == "0\n"
