"""Whole runtimes under `speed`. With pytest's -s, each prints its figures for docs/time.md.

Each program prints "start", and then, after each of several waits of $SPAN game seconds, the wait's
name and the seconds that passed on its own clock. The test times those lines on the real clock.
"""
import contextlib
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from harness import HELPERS, TICKWARP, Box, wait_until

pytestmark = pytest.mark.long
HERE = Path(__file__).parent
REAL_SPAN_S = 2
LWJGL = "/usr/share/java/lwjgl.jar"
# These tests go to one worker, so that only one Wine prefix is made.
SHARES_WINE = pytest.mark.xdist_group("wine")


@pytest.fixture(scope="module")
def home(tmp_path_factory, display):
    box = Box(tmp_path_factory.mktemp("runtimes"))
    box.env |= {"DISPLAY": display, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
                "LP_NUM_THREADS": "0"}
    return box


def wine(box):
    if not (box.path / "game.exe").exists():
        box.run("x86_64-w64-mingw32-gcc", "-o", "game.exe", HERE / "game.win.c", "-lopengl32",
                "-lgdi32")
        box.run("wine", "wineboot", timeout=300, stdout=None, stderr=subprocess.DEVNULL)
    box.run("wineserver", "-w")
    return ["wine", "game.exe"]


def java(box):
    box.run("javac", "-cp", LWJGL, "-d", ".", HERE / "Game.java")
    return ["java", "-cp", f"{LWJGL}:.", "Game"]


def mono(box):
    box.run("mcs", "-out:mono.exe", HERE / "Game.cs")
    return ["mono", "mono.exe"]


def godot(box):
    shutil.copytree(HERE / "godot", box.path, dirs_exist_ok=True)
    return ["godot3-runner", "--path", ".", "--resolution", "64x64", "--audio-driver", "Dummy",
            "-s", "game.gd"]


# How to build and run each, how many waits it has, and whether it draws.
RUNTIMES = {
    "SDL2": (lambda _: ["/usr/bin/python3", HERE / "game_sdl2.py"], 3, True),
    "Godot": (godot, 2, True),
    "LOVE": (lambda _: ["love", HERE / "love"], 3, True),
    "pyglet": (lambda _: ["/usr/bin/python3", HERE / "game_pyglet.py"], 3, True),
    "LWJGL": (java, 4, True),
    "Mono": (mono, 4, False),
    "C++": (lambda _: [HELPERS / "cxx-waits", "waits"], 4, False),
    "Wine": (wine, 4, True),
}


def launch_processes(box):
    """The /proc entries of what runs under the shim in this box."""
    found = []
    for entry in box.processes():
        with contextlib.suppress(OSError):
            if b"TICKWARP_PAGE" in (entry / "environ").read_bytes():
                found.append(entry)
    return found


def cpu_seconds(processes):
    ticks = 0
    for entry in processes:
        if entry.exists():
            ticks += sum(map(int, (entry / "stat").read_text().rpartition(")")[2].split()[11:13]))
    return ticks / os.sysconf("SC_CLK_TCK")


def measure(box, words, speed, count):
    """Each wait's (real seconds, game seconds), the CPU share of all but the last, and the text."""
    waits, text, stamps, cpu = {}, "", [], []
    with box.start(TICKWARP, "--speed", speed, "timeout", "-s", "KILL", 90 * speed, *words,
                   stderr=subprocess.STDOUT, env={"SPAN": str(REAL_SPAN_S * speed)}) as game:
        for line in game.stdout:
            now = time.monotonic()
            text += line
            if line.startswith("start"):
                stamps, processes = [now], launch_processes(box)
                cpu.append(cpu_seconds(processes))
            elif stamps and re.fullmatch(r"\S+ [\d.]+\s*", line):
                waits[line.split()[0]] = (now - stamps[-1], float(line.split()[1]))
                stamps.append(now)
                if len(waits) == count - 1:
                    cpu.append(cpu_seconds(processes))
        assert game.wait() == 0 and len(waits) == count, text
    return waits, (cpu[1] - cpu[0]) / (stamps[-2] - stamps[0]), text


@pytest.mark.parametrize("runtime", [pytest.param(name, marks=[SHARES_WINE] * (name == "Wine"))
                                     for name in RUNTIMES])
def test_game_time_follows_the_speed(home, runtime):
    prepare, count, draws = RUNTIMES[runtime]
    shares = {}
    for speed in (1, 0.25, 4):
        waits, shares[speed], text = measure(home, prepare(home), speed, count)
        worst = max((game_s / real_s / speed - 1 for real_s, game_s in waits.values()), key=abs)
        print(f"\n{runtime} x{speed}: worst rate {worst:+.2%}, CPU {shares[speed]:.1%}")
        assert abs(worst) < 0.25, waits
        for name, (_, game_s) in waits.items():
            assert game_s == pytest.approx(REAL_SPAN_S * speed, rel=0.4), name
        assert bool(re.search(r"\d+ frames", text)) == draws, text
        assert shares[speed] < shares[1] * max(speed, 1) + 0.3
    wait_until(lambda: not launch_processes(home))


@SHARES_WINE
def test_wine_on_a_clock_that_frames_drive_ends_with_its_server(home):
    words = [TICKWARP, "--dt", "1/30", "--only", "game.exe", *wine(home)]
    done = home.run(*words, env={"SPAN": "0.5"}, timeout=120)
    assert "WaitForSingleObject" in done.stdout and " frames" in done.stderr
    home.run("wineserver", "-w", timeout=30)


@SHARES_WINE
def test_a_wineserver_from_outside_the_launch_is_named(home):
    words = wine(home)
    home.run("wineserver", "-p10", stdout=None, stderr=None)
    with open(home.path / "errors", "w") as errors:
        home.run(TICKWARP, "--speed", "2", *words, env={"SPAN": "0.1"}, stdout=None, stderr=errors)
    home.run("wineserver", "-k")
    assert (home.path / "errors").read_text().count("started outside this launch") == 1
