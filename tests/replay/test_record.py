"""Recording a game, and playing that again."""
import contextlib
import signal
import subprocess
import time

import pytest

from harness import DEMO, HOPPER, TICKWARP, wait_until
from slow_display import slow_display

PLAY = ("mousemove 50 60 sleep 0.1 keydown Right sleep 0.1 key space sleep 0.1 click 1 click 4 "
        + "mousemove_relative -- 3 -1 sleep 0.004 " * 30
        + "sleep 0.8 keyup Right sleep 0.6").split()


@pytest.fixture
def desk_box(box, new_display):
    box.env["DISPLAY"] = new_display
    return box


def text_of(box, name):
    path = box.path / name
    return path.read_text() if path.exists() else ""


@contextlib.contextmanager
def started(box, *words, name="seen"):
    """The game prints into a file."""
    with open(box.path / name, "w") as seen, box.start(*words, stdout=seen) as process:
        wait_until(lambda: text_of(box, name).count("\n") > 50)
        yield process


def record(box, *shape, options=()):
    """Returns what the game printed."""
    with started(box, TICKWARP, "record", "play.txt", *options, HOPPER, *shape) as process:
        box.run("xdotool", *PLAY, "key", "Escape")
        assert process.wait() == 0
    return text_of(box, "seen")


def replay(box, *words, status=0):
    box.run("xdotool", "mousemove", 512, 384)
    return box.tickwarp("replay", "play.txt", *words, status=status)


def keys_are_up(box):
    """The server ignores a press of a key that is down, and would repeat it."""
    with started(box, HOPPER, name="after"):
        box.run("xdotool", "mousemove", 9, 9, "keydown", "Right", "keydown", "a", "keyup", "a",
                "keyup", "Right")
        wait_until(lambda: "key Right up" in text_of(box, "after"))
    return "key Right down" in text_of(box, "after")


@pytest.mark.parametrize("shape", ["raw=1", "fps=0 tick=euler sparks=1", "work=8000 raw=1"])
def test_a_replay_gives_the_same_events_dts_date_and_random_numbers(desk_box, shape):
    seen = record(desk_box, *shape.split())
    script = text_of(desk_box, "play.txt")
    for words in ["key Right down", "key space up", "button 1 down", "button 4 up", "point 50 60"]:
        assert words in seen and words in script
    assert script.count("move 3 -1") == seen.count("move 3 -1") == (30 if "raw" in shape else 0)
    done = replay(desk_box, "--fps", 0, HOPPER, *shape.split())
    assert done.stdout == seen
    assert "matched the recording in all" in done.stderr


def test_the_events_of_one_move_stay_in_one_frame_when_they_arrive_apart(desk_box):
    with slow_display(desk_box.env["DISPLAY"]) as slow:
        game = ["env", f"DISPLAY={slow}", HOPPER, "raw=1"]
        with started(desk_box, TICKWARP, "record", "play.txt", *game) as process:
            desk_box.run("xdotool", "mousemove", 50, 60, "sleep", 0.1,
                         *"mousemove_relative 3 1 sleep 0.07".split() * 10, "key", "Escape")
            assert process.wait() == 0
    assert text_of(desk_box, "seen").count("move 3 1\npoint") == 10


def test_options_change_how_fast_it_is_shown_and_not_the_world(desk_box):
    seen = record(desk_box, options=["--fps", 40])
    dts = [float(line.split()[1]) for line in seen.splitlines() if line.startswith("frame")]
    assert min(dts[2:]) > 0.0249
    start_s = time.monotonic()
    assert replay(desk_box, "--speed", 0.8, "--log", "log.csv", HOPPER).stdout == seen
    assert time.monotonic() - start_s > 1.2 * sum(dts)
    rows = desk_box.log()
    assert len(rows) == len(dts) and sum(row["wait"] for row in rows) > 0
    assert [row["game_dt"] / 1000 for row in rows[1:-1]] == pytest.approx(dts[2:], abs=2e-6)


def test_dt_plays_a_recording_at_another_rate(desk_box):
    record(desk_box)
    lines = replay(desk_box, "--dt", "5ms", "--fps", 0, HOPPER).stdout.splitlines()
    assert {line.split()[1] for line in lines[3:] if line.startswith("frame")} == {"0.005000"}
    assert "key space down" in lines and lines[-1] == "key Escape down"


def test_a_replay_says_from_which_second_it_went_astray(desk_box):
    record(desk_box, "drift=30")
    script = text_of(desk_box, "play.txt")
    right_s = next(float(line.split()[0]) for line in script.splitlines() if "Right down" in line)
    (desk_box.path / "play.txt").write_text(script.replace("Right", "Left"))
    message = replay(desk_box, "--fps", 0, HOPPER, "drift=30", status=1).stderr
    checks = [float(line.split()[0]) for line in script.splitlines() if "picture" in line]
    assert f"went astray from {min(s for s in checks if s > right_s):.1f} s on" in message


def test_a_game_with_a_render_thread_replays(desk_box):
    game = [DEMO, "--render-thread", "--trace", "--lane", "jump-euler"]
    with started(desk_box, TICKWARP, "record", "play.txt", *game) as process:
        desk_box.run("xdotool", *["key", "space", "sleep", 0.7] * 2, "key", "q")
        assert process.wait() == 0
    done = replay(desk_box, "--fps", 0, *game)
    assert done.stdout == text_of(desk_box, "seen") and "matched the recording" in done.stderr


def test_a_replay_can_be_paused_and_stepped(desk_box):
    (desk_box.path / "play.txt").write_text("".join(f"{n / 50} frame\n" for n in range(5000)))
    with started(desk_box, TICKWARP, "replay", "play.txt", HOPPER) as process:
        desk_box.tickwarp("ctl", "--pid", process.pid, "pause")
        before = text_of(desk_box, "seen")
        desk_box.tickwarp("ctl", "--pid", process.pid, "step", 3)
        stepped = text_of(desk_box, "seen")[len(before):].splitlines()
        assert [line.split()[1] for line in stepped] == ["0.020000"] * 3


def test_an_existing_file_is_left_alone(box):
    (box.path / "play.txt").write_text("mine")
    assert "exists already" in box.tickwarp("record", "play.txt", "true", status=2).stderr
    assert text_of(box, "play.txt") == "mine"


@pytest.mark.parametrize("game, status", [("true", 1), ("no-such-game", 127)])
def test_a_game_that_draws_nothing_leaves_no_file(desk_box, game, status):
    desk_box.tickwarp("record", "play.txt", game, status=status)
    assert not (desk_box.path / "play.txt").exists()


def test_without_an_x_display_it_says_so(box):
    assert "need X11" in box.tickwarp("record", "play.txt", "true", status=1).stderr


def test_a_killed_recorder_leaves_a_whole_file_and_a_running_game(desk_box):
    with started(desk_box, TICKWARP, "record", "play.txt", HOPPER) as process:
        desk_box.run("xdotool", "key", "space")
        wait_until(lambda: "key space up" in text_of(desk_box, "play.txt"))
        process.kill()
        frames = text_of(desk_box, "seen").count("frame")
        wait_until(lambda: text_of(desk_box, "seen").count("frame") > frames + 20)
        desk_box.run("xdotool", "key", "Escape")
        wait_until(lambda: not desk_box.processes())
    recorded = text_of(desk_box, "play.txt").count(" frame\n")
    assert recorded >= frames - 15
    done = replay(desk_box, "--fps", 0, HOPPER, f"frames={recorded + 5}")
    assert "key space down" in done.stdout and done.stdout.count("frame") == recorded + 5


def test_what_is_typed_elsewhere_is_not_recorded(box, desk):
    box.env |= desk.env
    with started(box, TICKWARP, "record", "play.txt", HOPPER, "raw=1"):
        desk.key("a")
        with box.start("xev", "-name", "other", "-geometry", "200x200+700+500"):
            desk.focus("other")
            desk.run("xdotool", "mousemove", 800, 600, "key", "s", "mousemove_relative", 7, 7,
                     "click", 1)
            wait_until(lambda: "move 7 7" in text_of(box, "seen"))
            frames = text_of(box, "play.txt").count("frame")
            wait_until(lambda: text_of(box, "play.txt").count("frame") > frames + 20)
    script = text_of(box, "play.txt")
    assert "key a down" in script
    assert not any(words in script for words in ["key s ", "move", "button"])


def test_input_goes_only_to_the_game_when_another_window_has_the_focus(box, desk):
    box.env |= desk.env
    taps = "".join(f"{n} key a down\n{n} button 1 down\n{n}.2 key a up\n{n}.2 button 1 up\n"
                   for n in range(1, 100))
    (box.path / "play.txt").write_text("0.2 key Right down\n" + taps)
    with started(box, TICKWARP, "replay", "play.txt", "--dt", "1/60", HOPPER) as process:
        box.tickwarp("ctl", "--pid", process.pid, "pause")
        with open(box.path / "other", "w") as other, box.start(
                "stdbuf", "-oL", "xev", "-name", "other", "-geometry", "999x700+0+0", stdout=other):
            desk.focus("other")
            before = len(text_of(box, "seen"))
            box.tickwarp("ctl", "--pid", process.pid, "resume")
            wait_until(lambda: text_of(box, "seen")[before:].count("button 1 down") >= 2)
    assert "key a down" in text_of(box, "seen")[before:]
    assert "FocusIn" in text_of(box, "other") and "Press" not in text_of(box, "other")


@pytest.mark.parametrize("ending", ["end", "last line", "Ctrl-C"])
def test_every_key_is_released_and_none_repeats(desk_box, ending):
    last = {"end": "1.5 end", "last line": "1.5 key a down", "Ctrl-C": "99 key a down"}[ending]
    (desk_box.path / "play.txt").write_text(f"0.1 key Right down\n{last}\n")
    with started(desk_box, TICKWARP, "replay", "play.txt", HOPPER) as process:
        if ending == "end":
            assert process.wait() == 0
        elif ending == "Ctrl-C":
            wait_until(lambda: "key Right down" in text_of(desk_box, "seen"))
            process.send_signal(signal.SIGINT)
            assert process.wait() == -signal.SIGINT
        else:
            wait_until(lambda: "key Right up" in text_of(desk_box, "seen"))
            assert process.poll() is None
    assert text_of(desk_box, "seen").count("key Right down") == 1
    assert keys_are_up(desk_box)
    assert "00ffffffdffffbbf" in desk_box.run("xset", "q").stdout.replace(" ", "")


def test_a_typed_script_follows_the_games_clock(desk_box):
    (desk_box.path / "play.txt").write_text("2 key Escape down\n")
    seen = replay(desk_box, "--speed", 2, HOPPER).stdout.splitlines()
    game_s = sum(float(line.split()[1]) for line in seen if line.startswith("frame"))
    assert seen[-1] == "key Escape down" and 1.5 < game_s < 10


def test_end_kills_a_game_that_will_not_quit(desk_box):
    (desk_box.path / "play.txt").write_text("0.2 end\n")
    desk_box.tickwarp("replay", "play.txt", "sh", "-c", f"trap '' TERM; {HOPPER}; true",
                      stdout=subprocess.DEVNULL)
    assert not desk_box.processes()


def test_a_game_that_puts_the_pointer_back_turns_as_far_at_a_lower_rate(desk_box):
    desk_box.run("xdotool", "mousemove", 160, 120)
    with started(desk_box, TICKWARP, "record", "play.txt", HOPPER, "warp=1") as process:
        for _ in range(20):
            before = text_of(desk_box, "seen").count("point 160 120")
            desk_box.run("xdotool", "mousemove_relative", 4, 0)
            wait_until(lambda: text_of(desk_box, "seen").count("point 160 120") > before)
        desk_box.run("xdotool", "sleep", 0.5, "key", "Escape")
        assert process.wait() == 0
    assert replay(desk_box, "--fps", 0, HOPPER, "warp=1").stdout == text_of(desk_box, "seen")
    merged = replay(desk_box, "--dt", "200ms", "--fps", 0, HOPPER, "warp=1").stdout
    assert merged.split("frame")[-1].split()[1] == "120.000000"


def test_a_game_that_a_script_leaves_behind_is_played(desk_box):
    (desk_box.path / "play.txt").write_text("0.1 key a down\n0.2 end\n")
    done = replay(desk_box, "--dt", "10ms", "sh", "-c", f"(sleep 0.3; exec {HOPPER}) &")
    assert "key a down" in done.stdout


def test_caps_lock_is_put_back(desk_box):
    (desk_box.path / "play.txt").write_text("0 key Caps_Lock down\n0.1 key Caps_Lock up\n0.2 end")
    assert "key Caps_Lock down" in replay(desk_box, "--dt", "10ms", HOPPER).stdout
    assert "CapsLock:off" in desk_box.run("xset", "q").stdout.replace(" ", "")
