"""A pause that a hotkey began lasts as long as the launcher that hears the keys."""
import time

from desktop import managed_desktop
from harness import TICKER, wait_until
from running import running

LONGER_THAN_THE_LEASE_S = 3


def step_by_key(desk, game):
    frames = game.status()["frames"]
    desk.key("F5")
    wait_until(lambda: game.status()["frames"] > frames)


def test_only_a_hotkeys_pause_ends_with_the_launcher(box):
    options = {"fps": 50, "key_pause": "F4", "key_step": "F5"}
    with managed_desktop(box) as desk, \
            running(box, "glxgears", "-geometry", "100x100", env=desk.env, **options) as by_key, \
            running(box, TICKER, env=desk.env, **options) as by_ctl:
        desk.focus("ticker")
        by_ctl.ctl("pause")
        step_by_key(desk, by_ctl)
        by_ctl.process.kill()
        desk.focus("glxgears")
        desk.key("F4")
        by_key.becomes(paused=True, fps=0)
        step_by_key(desk, by_key)
        time.sleep(LONGER_THAN_THE_LEASE_S)
        assert by_key.status()["paused"] and by_ctl.status()["paused"]
        by_key.process.kill()
        by_key.becomes(paused=False)
        by_key.draw()
