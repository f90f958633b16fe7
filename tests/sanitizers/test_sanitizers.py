"""Porters run games that are built with sanitizers, and the shim is checked with them too."""
import functools
import os
from pathlib import Path

import pytest

from harness import BUILD, HELPERS, Box, variables

FLAGS = {"address": "-fsanitize=address,undefined", "thread": "-fsanitize=thread"}
COMPILERS = ["gcc", pytest.param("clang", marks=pytest.mark.long)]
OPTIONS = [{}, {"fps": 500, "speed": 2}, {"uncap": "auto", "vsync": "off"}, {"dt": "5ms"}]
FRAMES = 180
ENV = {"LD_LIBRARY_PATH": str(HELPERS), "FAKE_GL_TRACE": os.devnull,
       "TSAN_OPTIONS": "atexit_sleep_ms=0"}


@functools.cache
def build_host(directory, compiler, sanitizer):
    host = directory / f"host-{compiler}-{sanitizer}"
    Box(directory).run(compiler, "-g", FLAGS[sanitizer], "-fno-sanitize-recover=all", "-pthread",
                       Path(__file__).with_name("host.c"), "-o", host)
    return host


@pytest.fixture
def host(tmp_path_factory):
    return functools.partial(build_host,  tmp_path_factory.getbasetemp())


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("sanitizer", FLAGS)
@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_sanitized_game_runs_under_the_launcher(box, host, compiler, sanitizer, options):
    done = box.tickwarp("--log", "log.csv", host(compiler, sanitizer),
                        env={**ENV, **variables(**options)})
    assert "Sanitizer" not in done.stderr
    assert len(box.log()) == FRAMES


@pytest.mark.parametrize("sanitizer, mistake, finding", [
    ("address", "overflow", "heap-buffer-overflow"), ("thread", "race", "data race")])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_the_games_own_mistake_is_still_found(box, host, compiler, sanitizer, mistake, finding):
    done = box.tickwarp("--speed", 2, host(compiler, sanitizer), mistake, env=ENV, status=None)
    assert done.returncode != 0 and finding in done.stderr


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("sanitizer", FLAGS)
def test_the_sanitizers_find_nothing_in_the_shim(box, host, sanitizer, options):
    shim = BUILD / "tests" / "sanitizers" / f"libtickwarp-{sanitizer}.so"
    done = box.preloaded(host("gcc", sanitizer), log="log.csv", quiet=1, **options, env={
        **ENV, "LD_PRELOAD": str(shim), "ASAN_OPTIONS": "verify_asan_link_order=0"})
    assert done.stderr == ""
    assert len(box.log()) == FRAMES
