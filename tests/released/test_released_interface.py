"""Every name and exit status of commit 5d24120, which launch options and scripts depend on.

The lists are literal on purpose. Later versions may add names, but must keep all of these.
"""
import json
import signal
from pathlib import Path

import pytest

from harness import GAME, TICKER, TICKWARP, read_log
from running import running, write_profile

LOG = Path(__file__).with_name("frames.csv")
SWITCH = ["1", "0", "on", "OFF", "yes", "no", "true", "False"]
RATES = ["60", "59.94", "59,94", "60000/1001", "0", "off"]
REFRESH_RATES = ["refresh", "refresh/2", "refresh-3"]
TIMES = ["16ms", "1/30", "0.5s", "500us", "off"]
KEYS = ["F9", "Shift+F9", "Ctrl+Alt+Super+a", "off"]
# Each option's flag, variable, and profile key, which is also its word in ctl; then its values.
OPTIONS = [
    ("--fps", "TICKWARP_FPS", "fps", RATES + REFRESH_RATES + ["60:30"]),
    ("--battery-fps", "TICKWARP_BATTERY_FPS", "battery-fps", RATES + REFRESH_RATES),
    ("--background-fps", "TICKWARP_BACKGROUND_FPS", "background-fps", RATES + REFRESH_RATES),
    ("--pace", "TICKWARP_PACE", "pace", ["smooth", "latency", "auto"]),
    ("--vsync", "TICKWARP_VSYNC", "vsync", ["off", "on", "adaptive", "mailbox", "2", "16"]),
    ("--finish", "TICKWARP_FINISH", "finish", SWITCH),
    ("--uncap", "TICKWARP_UNCAP", "uncap", ["auto", "skip", "warp", "off", "1"]),
    ("--speed", "TICKWARP_SPEED", "speed", ["0.5", "50%", "0.01", "100"]),
    ("--dt", "TICKWARP_DT", "dt", TIMES),
    ("--max-dt", "TICKWARP_MAX_DT", "max-dt", TIMES),
    ("--load", "TICKWARP_LOAD", "load", TIMES),
    ("--hitch", "TICKWARP_HITCH", "hitch", ["250ms@5s", "off"]),
    ("--log", "TICKWARP_LOG", "log", ["run.csv", "."]),
    ("--only", "TICKWARP_ONLY", "only", ["game,game.exe"]),
    ("--except", "TICKWARP_EXCEPT", "except", ["helper,launcher.exe"]),
    ("--quiet", "TICKWARP_QUIET", "quiet", ["off", "on"]),
    ("--verbose", "TICKWARP_VERBOSE", "verbose", ["on", "off"]),
    ("--disable", "TICKWARP_DISABLE", "disable", ["off", "on"]),
    ("--key-cycle", "TICKWARP_KEY_CYCLE", "key-cycle", KEYS),
    ("--key-faster", "TICKWARP_KEY_FASTER", "key-faster", KEYS),
    ("--key-slower", "TICKWARP_KEY_SLOWER", "key-slower", KEYS),
    ("--key-normal", "TICKWARP_KEY_NORMAL", "key-normal", KEYS),
    ("--key-fast-forward", "TICKWARP_KEY_FAST_FORWARD", "key-fast-forward", KEYS),
    ("--key-pause", "TICKWARP_KEY_PAUSE", "key-pause", KEYS),
    ("--key-step", "TICKWARP_KEY_STEP", "key-step", KEYS),
    ("--key-log", "TICKWARP_KEY_LOG", "key-log", KEYS),
    ("--fps-list", "TICKWARP_FPS_LIST", "fps-list", ["30,59.94,refresh,off", "30 60"]),
    ("--log-to", "TICKWARP_LOG_TO", "log-to", ["run.csv", "."]),
    ("--fast-forward", "TICKWARP_FAST_FORWARD", "fast-forward", ["4", "200%"]),
]
EACH_OPTION = pytest.mark.parametrize("flag, variable, key, values", OPTIONS,
                                      ids=[option[2] for option in OPTIONS])
# Each ctl word, and what the status shows after it. The game starts at 60 FPS.
CTL_WORDS = [
    ("fps=100", {"cap": 100}), ("fps=+20", {"cap": 120}), ("fps=-30", {"cap": 90}),
    ("fps=x2", {"cap": 180}), ("fps=/3", {"cap": 60}), ("higher", {"cap": 72}),
    ("lower", {"cap": 60}), ("cycle", {"cap": 120}), ("cycle=120,90", {"cap": 90}),
    ("faster", {"speed": 1.5}), ("speed=x2", {"speed": 3}), ("speed=/2", {"speed": 1.5}),
    ("speed=+1", {"speed": 2.5}), ("speed=-1.5", {"speed": 1}), ("slower", {"speed": 0.75}),
    ("reset=speed", {"speed": 1, "cap": 90}), ("pause", {"paused": True}),
    ("resume", {"paused": False}), ("toggle", {"paused": True}),
    ("reset", {"paused": False, "cap": 60}), ("step", {"paused": True}),
    ("step 2", {"paused": True}), ("step=2", {"paused": True}), ("resume", {"paused": False}),
    ("toggle-log", {"logging": True}), ("log=off", {"logging": False}),
    ("toggle-log=run.csv", {"logging": True}), ("uncap finish", {"cap": 60}),
    ("battery-fps=30 battery-fps=+10", {"cap": 60}),
    ("background-fps=30 background-fps=x2", {"cap": 60})]


def passed_on(box, variable, *flags, env=None):
    """The value that the launcher gives its game, and what the launcher says."""
    done = box.tickwarp(*flags, "printenv", variable, env=env)
    return done.stdout.strip(), done.stderr


def settled(box, key, value):
    """The launcher makes a path absolute, and passes any other value on as it is."""
    return box.path / value if key in ("log", "log-to") else value


@EACH_OPTION
def test_each_flag_takes_its_values(box, flag, variable, key, values):
    for value in values:
        for words in ([f"{flag}={value}"], [flag, value]):
            passed, _ = passed_on(box, variable, *words)
            assert passed == value or Path(passed) == settled(box, key, value)


@EACH_OPTION
def test_each_profile_key_takes_its_values(box, flag, variable, key, values):
    for value in values:
        path = write_profile(box, f"{key} = {value}\n")
        passed, said = passed_on(box, variable)
        assert passed == value or Path(passed) == settled(box, key, value)
        assert f"{path}:1: " not in said


@EACH_OPTION
def test_each_variable_is_known_to_the_launcher_and_the_shim(box, flag, variable, key, values):
    env = {"TICKWARP_VERBOSE": "on", variable: values[0]}
    assert f"from the variable {variable}\n" in box.tickwarp("true", env=env).stderr
    # The shim names a variable only to complain of it.
    assert variable not in box.preloaded("true", env={variable: values[0]}).stderr
    assert variable + "X" in box.preloaded("true", env={variable + "X": values[0]}).stderr


def test_each_option_is_a_word_of_ctl(box):
    with running(box, fps=60) as game:
        for _, _, key, values in OPTIONS:
            game.ctl(f"{key}={values[0]}")
            game.ctl(f"reset={key}")
        game.draw()


def test_each_action_of_ctl(box):
    with running(box, fps=60) as game:
        for words, state in CTL_WORDS:
            game.ctl(*words.split())
            game.becomes(**state)


@pytest.mark.parametrize("flag, variable, value", [
    ("--finish", "TICKWARP_FINISH", "on"), ("--uncap", "TICKWARP_UNCAP", "auto"),
    ("--quiet", "TICKWARP_QUIET", "on"), ("--verbose", "TICKWARP_VERBOSE", "on"),
    ("--disable", "TICKWARP_DISABLE", "on"), ("60", "TICKWARP_FPS", "60"),
    ("60:30", "TICKWARP_FPS", "60:30")])
def test_flags_without_a_value_and_the_short_form(box, flag, variable, value):
    assert passed_on(box, variable, flag)[0] == passed_on(box, variable, flag, "--")[0] == value


@pytest.mark.parametrize("variable, value", [
    ("STRANGLE_FPS", "60"), ("STRANGLE_FPS", "60:30"), ("STRANGLE_FPS_BATTERY", "30"),
    ("STRANGLE_VSYNC", "-1"), ("STRANGLE_VSYNC", "3"), ("STRANGLE_GLFINISH", "1")])
def test_libstrangles_variables(box, variable, value):
    said = box.tickwarp("--verbose", "true", env={variable: value}).stderr
    assert f"from the variable {variable}\n" in said
    assert variable in box.tickwarp("true", env={variable: "bad"}, status=2).stderr
    assert variable in box.preloaded("true", env={variable: "bad"}).stderr


@pytest.mark.parametrize("switch, frames", [({}, 5), ({"DISABLE_VK_LAYER_TICKWARP": "1"}, 0)])
def test_the_variables_of_the_vulkan_layer(box, display, switch, frames):
    assert passed_on(box, "ENABLE_VK_LAYER_TICKWARP")[0] == "1"
    box.tickwarp("--log", "log.csv", "vkcube", "--c", 5, env={"DISPLAY": display, **switch})
    assert sum(len(read_log(path)) for path in box.path.glob("log.csv")) == frames


@pytest.mark.parametrize("words, status", [
    ("--help", 0), ("-h", 0), ("--version", 0), ("true", 0), ("false", 1), ("", 2),
    ("--no-such-flag true", 2), ("--fps bad true", 2), ("/etc/passwd", 126), ("no-such-game", 127),
    ("demo --help", 0), ("demo --seconds bad", 2),
    ("probe --help", 0), ("probe", 2), ("probe --live --pid 1", 1), ("probe /etc/passwd", 126),
    ("probe no-such-game", 127),
    ("ctl --help", 0), ("ctl --pid 1 pause", 1), ("ctl --pid 1 no-such-word", 2),
    ("status --help", 0), ("status", 0), ("status --json --pid 1", 0), ("status extra", 2),
    ("top --help", 0), ("top --pid 1", 1), ("top --pid bad", 2),
    ("report --help", 0), ("report", 2), ("report no-such-log", 2),
    ("doctor --help", 0), ("doctor", 0), ("doctor no-such-game", 1)])
def test_each_subcommand_and_exit_status(box, words, status):
    done = box.tickwarp(*words.split(), status=status, errors="replace")
    assert done.stdout or done.stderr


def test_a_game_that_a_signal_ends_passes_it_on(box):
    box.tickwarp(GAME, "end=abort", status=-signal.SIGABRT)


def test_the_demo_takes_seconds_and_options(box, display):
    done = box.tickwarp("demo", "--seconds", 0.5, "--fps", 20, env={"DISPLAY": display})
    assert "--fps 20" in done.stdout


@pytest.mark.parametrize("flag, met, missed", [
    ("--min-fps", 63, 64), ("--min-low", 17, 18), ("--min-low-01", 17, 18),
    ("--max-frametime", 57, 56), ("--max-jitter", 3, 2), ("--max-stutters", 4, 3)])
def test_the_thresholds_of_report(box, flag, met, missed):
    box.tickwarp("report", flag, met, LOG)
    box.tickwarp("report", flag, missed, LOG, status=1)


@pytest.mark.parametrize("flags, text, frames, seconds", [
    ("--from 15ms --to 0:00.045", "frametime\n" + "10\n" * 9, 3, 0.03),
    ("--unit ms", "20\n20\n", 2, 0.04), ("--unit us", "20000\n20000\n", 2, 0.04),
    ("--unit s", "0.02\n0.02\n", 2, 0.04),
    ("--program b.exe", "Application,MsBetweenPresents\na.exe,10\nb.exe,20\nb.exe,30\n", 2, 0.05)])
def test_the_other_flags_of_report(box, flags, text, frames, seconds):
    done = box.tickwarp("report", "--json", *flags.split(), "-", stdin=None, input=text)
    (run,) = json.loads(done.stdout)["runs"]
    assert (run["frames"], run["seconds"]) == (frames, seconds)


def test_the_keys_of_status(box):
    """Those of report are in frames.json."""
    with running(box, fps=60) as game:
        assert game.status().keys() >= {"pid", "name", "api", "fps", "cap", "speed", "paused",
                                        "frames", "cap_cause", "logging"}


def test_the_flags_and_keys_of_probe(box, display):
    result = box.probe(display, "--rates", "30,60", "--skip", 1, "--seconds", 1, "--timeout", 30,
                       "--expect", "frame-locked", "--html", "page.html", "--save", "--quiet", "--",
                       TICKER, "tick=locked", "limiter=sleep-once")
    assert result.keys() >= {
        "verdict", "reason", "own_limit_fps", "rates", "suggest", "game", "limiter",
        "limiter_rechecks", "right_from_fps", "right_to_fps", "tick_fps", "locked_share",
        "drift_from_s", "scene_from_s", "scene_to_s", "method", "notes"}
    assert [(rate["fps"], rate["speed"], rate["reached_fps"]) for rate in result["rates"]] == [
        (30, 1, 30), (60, pytest.approx(2, rel=0.03), 60)]
    assert (box.path / "page.html").exists()
    profile = (box.path / ".config/tickwarp/tickwarp.ini").read_text()
    assert profile.startswith("[ticker]\nfps = 30\n")


@pytest.mark.parametrize("verdict", ["frame-locked", "time-based", "mixed", "inconclusive"])
def test_the_verdicts_that_probe_can_expect(box, verdict):
    """A verdict that it did not know would end it with 2, before it looked for the game."""
    box.run(TICKWARP, "probe", "--expect", verdict, "no-such-game", status=127)
