"""Files that commit 5d24120 wrote, which every later version must read as it did.

frames.csv is its log of a game that hitched, changed its cap and speed, and was paused and stepped.
frames.json is its report of that log. tickwarp.ini is a typed profile, to which its `probe --save`
added the last section. Never write these files again with a later version.
"""
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from harness import GAME, TICKER, read_log
from running import write_profile

HERE = Path(__file__).parent
EVERY_GAME = {"PACE": "smooth", "BACKGROUND_FPS": "15"}
GAME_SECTION = {**EVERY_GAME, "FPS": "59,94", "MAX_DT": "50ms", "UNCAP": "auto"}


def assert_contains(found, released):
    """The two are equal, but for keys that were added since the release."""
    if isinstance(released, dict):
        assert released.keys() <= found.keys()
        for key, value in released.items():
            assert_contains(found[key], value)
    elif isinstance(released, list):
        for pair in zip(found, released, strict=True):
            assert_contains(*pair)
    else:
        assert found == pytest.approx(released, abs=2e-6)


def test_the_log_gives_the_same_figures(box):
    shutil.copy(HERE / "frames.csv", box.path)
    done = box.tickwarp("report", "--json", "--html", "page.html", "frames.csv")
    found, released = json.loads(done.stdout), json.loads((HERE / "frames.json").read_text())
    # A note may be reworded.
    (note,), _ = found["runs"][0].pop("notes"), released["runs"][0].pop("notes")
    assert "paused" in note and done.stderr == ""
    # The release counted the paused frame in these figures, which was a fault.
    ms = np.array([row["frametime"] for row in read_log(HERE / "frames.csv") if row["wait"] < 300])
    percentiles = dict(zip(["min", "p50", "p90", "p95", "p99", "p999", "max"],
                           np.percentile(ms, [0, 50, 90, 95, 99, 99.9, 100])))
    released["runs"][0].update(
        frames=129, seconds=ms.sum() / 1000, fps_avg=1000 / ms.mean(),
        fps_low_1=1000 / percentiles["p99"], fps_low_01=1000 / percentiles["p999"],
        frametime_ms={"mean": ms.mean(), **percentiles}, jitter_ms=np.abs(np.diff(ms)).mean())
    assert_contains(found, released)
    assert "frames.csv" in (box.path / "page.html").read_text()


def test_a_new_log_begins_with_the_same_columns(box):
    box.preloaded(GAME, "frames=3", log="log.csv")
    released = list(read_log(HERE / "frames.csv")[0])
    assert released == "fps frametime game_dt work wait swap cap speed elapsed".split()
    assert list(box.log()[0])[:len(released)] == released


@pytest.mark.parametrize("words, env, expected", [
    ([], {}, EVERY_GAME),
    ([GAME], {}, GAME_SECTION),
    ([TICKER], {}, {**EVERY_GAME, "FPS": "30"}),
    (["waitforexitandrun", r"C:\Games\DarkSoulsII.exe"], {},
     {**EVERY_GAME, "FPS": "60:30", "VSYNC": "off", "KEY_PAUSE": "Shift+F9"}),
    ([TICKER], {"SteamAppId": "620"}, {**EVERY_GAME, "SPEED": "50%"}),
    ([GAME, "AppId=70"], {}, {**GAME_SECTION, "FPS": "refresh/2"}),
    ([], {"STEAM_COMPAT_APP_ID": "70"}, {**EVERY_GAME, "FPS": "refresh/2"}),
    ([], {"SteamGameId": "70"}, {**EVERY_GAME, "FPS": "refresh/2"})])
def test_the_profile_gives_each_game_the_same_options(box, words, env, expected):
    path = write_profile(box, (HERE / "tickwarp.ini").read_bytes())
    done = box.tickwarp("sh", "-c", "env", "-", *words, env=env)
    passed = dict(line.removeprefix("TICKWARP_").split("=", 1)
                  for line in done.stdout.splitlines() if line.startswith("TICKWARP_"))
    assert passed.pop("PAGE") and passed == expected
    assert str(path) not in done.stderr


def test_the_profile_reaches_a_game(box):
    write_profile(box, (HERE / "tickwarp.ini").read_bytes())
    box.tickwarp("--log", "log.csv", GAME, "frames=5", env={"SteamAppId": "6200"})
    assert {row["cap"] for row in box.log()} == {59.94}
