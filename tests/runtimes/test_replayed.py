"""Recorded play in real games, and their physics at other rates."""
import contextlib
import os
import re
import shutil
import signal
import subprocess

import pytest

from harness import TICKWARP, wait_until
from runtimes.played_games import GAMES, openarena, play, supertux, wine

pytestmark = pytest.mark.long
PLAY_S = 60
REPLAYS = 5


@pytest.fixture
def home(box, new_display):
    box.env["DISPLAY"] = new_display
    yield box
    end_games(box)


def end_games(box):
    """OpenArena may hang in its handler for SIGTERM, and then keeps the pointer from the next."""
    if (box.path / ".wine").exists():
        box.run("sh", "-c", "wineserver -k; wineserver -w")
    for process in box.processes():
        with contextlib.suppress(ProcessLookupError):
            os.kill(int(process.name), signal.SIGKILL)
    wait_until(lambda: not box.processes())


@contextlib.contextmanager
def saves_put_back(box):
    """Games write their settings and scores as they quit."""
    before = set(box.path.glob(".*")) - {box.path / ".wine"}
    for folder in before:
        shutil.copytree(folder, box.path / "kept" / folder.name, dirs_exist_ok=True)
    yield
    end_games(box)
    for folder in set(box.path.glob(".*")) - {box.path / ".wine"}:
        shutil.rmtree(folder)
    for folder in before:
        shutil.copytree(box.path / "kept" / folder.name, folder)


@pytest.mark.parametrize("name", GAMES)
def test_a_minute_of_play_replays_every_time(home, name):
    prepare, keys = GAMES[name]
    game = prepare(home)
    script = home.path / "play.txt"
    with saves_put_back(home), home.start(TICKWARP, "record", script, *game,
                                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        wait_until(lambda: script.exists() and script.read_text().count("picture") > 5, 120)
        play(home, keys, PLAY_S)
    checksums = re.findall(r"picture (\w+)", script.read_text())
    assert len(set(checksums)) > len(checksums) / 4 > 10
    assert script.read_text().count(" down\n") > 30
    for _ in range(REPLAYS):
        with saves_put_back(home):
            done = home.tickwarp("replay", script, "--fps", 0, *game, timeout=600, errors="replace",
                                 status=None)
        outcome = done.stderr.rpartition("tickwarp: ")[2]
        assert f"matched the recording in all {len(checksums)} checked" in outcome, outcome
        assert done.returncode == 0
    print(name, script.read_text().count(" frame\n"), "frames,", len(checksums), "pictures")


def probe(box, script, rates, game):
    (box.path / "move.txt").write_text(script)
    return box.probe(box.env["DISPLAY"], "--input", "move.txt", "--seconds", 1, "--rates", rates,
                     *game, timeout=900)


@pytest.mark.parametrize("pmove_float, physics, fps", [(0, "differs", 60), (1, "same", 333)])
def test_openarenas_jump_differs_only_when_its_speed_is_rounded(home, pmove_float, physics, fps):
    """The script ends before the landing, from which the player may bounce at any setting."""
    result = probe(home, "4 key space down\n4.2 key space up\n4.65 end\n", "333",
                   openarena(home, pmove_float=pmove_float, com_maxfps=0))
    assert (result["verdict"], result["physics"]) == ("time-based", physics)
    assert result["suggest"] == f"tickwarp --fps {fps} %command%"


def test_supertuxs_fixed_steps_are_not_accused(home):
    script = "1 key Right down\n1.5 key space down\n1.9 key space up\n2.3 key Right up\n3 end\n"
    assert probe(home, script, "30", supertux(home))["physics"] == "same"


def test_a_jump_under_wine_differs(home):
    script = "0.5 key space down\n0.6 key space up\n1.4 end\n"
    assert probe(home, script, "20", [*wine(home), "euler"])["physics"] == "differs"
