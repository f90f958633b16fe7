"""What a player does to practise: real programs, steered by hotkey, with sound and notices."""
import time

import pytest

import studio as studios
from desktop import managed_desktop
from harness import wait_until
from hud import exists, has_notice
from running import running
from sounding_games import GAMES
from studio import HZ, listen

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("sound")]
FAST = 2
STEPS = 5


@pytest.fixture(name="studio")
def studio_fixture(tmp_path):
    with studios.pulseaudio(tmp_path) as studio:
        yield studio
        studio.run("wineserver", "-k", status=None)


@pytest.mark.parametrize("name", GAMES)
def test_half_speed_fast_forward_pause_and_step(studio, name):
    def assert_plays_at(speed):
        wait_until(lambda: abs(listen(samples).hz - HZ * speed) <= 0.01 * HZ * speed, 15)

    def press(action, key, **state):
        wait_until(lambda: not exists(desk))
        # Ctrl is a game's key for running.
        desk.run("xdotool", action, f"ctrl+alt+{key}")
        game.becomes(**state)
        wait_until(lambda: has_notice(desk))

    with managed_desktop(studio) as desk, studio.recording() as samples:
        studio.env |= desk.env
        with running(studio, *GAMES[name](studio), hotkeys=1, audio="follow",
                     fast_forward=FAST) as game:
            assert_plays_at(1)
            desk.key("Return")  # This starts a game's level.
            press("key", 1, speed=0.5)
            assert_plays_at(0.5)
            press("keydown", 4, speed=FAST)
            assert_plays_at(FAST)
            desk.run("xdotool", "keyup", "ctrl+alt+4")
            assert_plays_at(0.5)
            press("key", 5, paused=True, fps=0)
            assert_plays_at(0)
            frames = game.status()["frames"]
            for step in range(1, STEPS + 1):
                desk.key("ctrl+alt+6")
                game.becomes(frames=frames + step)
            time.sleep(1)
            assert game.status()["frames"] == frames + STEPS and has_notice(desk)
            desk.key("alt+5", "alt+0")
            assert_plays_at(1)
            game.draw(10)
