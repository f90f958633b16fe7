"""The probe as a command: its outputs, its failures, and what it leaves behind."""
import base64
import contextlib
import json
import os
import pty
import re
import select
import shutil
import signal
from pathlib import Path

import pytest

from harness import HELPERS, TICKER, TICKWARP, TIMEOUT_S, wait_until

QUICK = ["--seconds", 1, "--rates", "30"]


def processes_of(box):
    """The names of the processes that run in the box."""
    names = []
    for entry in box.processes():
        with contextlib.suppress(OSError):
            names.append((entry / "comm").read_text().strip())
    return names


def test_text_ends_with_the_launch_line_and_a_warning_comes_first(box, display):
    done = box.tickwarp("probe", *QUICK, TICKER, "tick=locked", env={"DISPLAY": display})
    assert done.stdout.startswith("ticker: frame-locked\n")
    assert "30  x0.50  slow motion" in done.stdout
    assert done.stdout.endswith("tickwarp --fps 60 --cap-follows-speed %command%\n")
    assert "several times" in done.stderr and "saves" in done.stderr and "\r" not in done.stderr


RUN_TICKER = f"import os; os.execv('{TICKER}', ['python3'])"


@pytest.mark.parametrize("words, name", [
    (["env", "A=1", TICKER], "ticker"),
    (["sh", "-c", f"exec {TICKER}"], "ticker"),
    (["./wine", "Z:\\games\\Port.exe"], "Port.exe"),
    (["python3", "quest.py", "--limiter", "sleep"], "quest.py"),
    (["python3", "-m", "quest"], "quest"),
    (["./love", "moon/"], "moon"),
    (["./Runner", "--limiter", "sleep"], "Runner"),
])
def test_the_game_is_named_and_not_what_runs_it(box, display, words, name):
    (box.path / "quest.py").write_text(RUN_TICKER)
    (box.path / "moon").mkdir()
    (box.path / "moon/main.lua").touch()
    for program, argv0 in ("wine", '"$1"'), ("love", "love"), ("Runner", "Runner"):
        (box.path / program).write_text(f"#!/bin/bash\nexec -a {argv0} {TICKER}\n")
        (box.path / program).chmod(0o755)
    done = box.tickwarp("probe", *QUICK, "--json", "--save", "--html", "page.html", *words,
                        env={"DISPLAY": display})
    assert json.loads(done.stdout)["game"] == name
    assert f"<h1>{name}: " in (box.path / "page.html").read_text()
    assert f"under [{name}]" in done.stderr


@pytest.mark.parametrize("expected, status", [("time-based", 0), ("frame-locked", 1)])
def test_expect_sets_the_exit_status(box, display, expected, status):
    result = box.probe(display, *QUICK, "--expect", expected, TICKER, status=status)
    assert result["verdict"] == "time-based"


def test_the_users_options_do_not_change_the_result(box, display):
    env = {"DISPLAY": display, "TICKWARP_SPEED": "3", "TICKWARP_DT": "1/30", "TICKWARP_FPS": "1"}
    box.tickwarp("probe", *QUICK, "--expect=time-based", TICKER, env=env)


def test_a_terminal_gets_a_progress_bar_that_is_cleared(box, display):
    ours, theirs = pty.openpty()
    box.tickwarp("probe", *QUICK, TICKER, env={"DISPLAY": display}, stderr=theirs)
    shown = b"".join(iter(lambda: os.read(ours, 4096) if is_readable(ours) else b"", b"")).decode()
    assert re.search(r"\[#+ +\] +\d+%  control run", shown)
    assert shown.rstrip("\r").rsplit("\r")[-1].strip() == ""


def is_readable(fd):
    return bool(select.select([fd], [], [], 0.2)[0])


def test_the_page_is_self_contained_and_names_stay_text(box, display):
    game = box.path / os.fsdecode(b"<b>\"&\xff")
    shutil.copy(TICKER, game)
    done = box.tickwarp("probe", "--json", "--html", "page.html", "--rates", "20,120", game,
                        "tick=locked", env={"DISPLAY": display}, errors="replace")
    assert json.loads(done.stdout)["game"] == "<b>\"&?"
    page = (box.path / "page.html").read_text()
    assert "<b>" not in page and "<script" not in page and "://" not in page
    assert "frame-locked" in page and page.count("<circle") == 2
    pictures = [base64.b64decode(data, validate=True)
                for data in re.findall(r'src="data:image/png;base64,([^"]*)"', page)]
    assert len(pictures) == 3 * 5 and all(p.endswith(b"IEND\xaeB`\x82") for p in pictures)
    assert len(set(pictures[4::5])) == 3


@pytest.mark.parametrize("words, parts", [
    ([TICKER, "crash=40"], ["crashed (Segmentation fault) after 40 frames", "about to ?[2Jcrash"]),
    ([TICKER, "hang=40"], ["hung: after 40 frames", "for 4 s"]),
    ([TICKER, "frames=3"], ["exited with status 0 after 3 frames"]),
    (["tail", "-f", "/dev/null"], ["drew no frame in 4 s"]),
    (["sh", "-c", "echo no disc; exit 7"], ["status 7 before it drew", "no disc"]),
    (["true"], ["before it drew any frame"]),
    ([HELPERS / "static"], ["statically linked"]),
    (["env", "-u", "LD_PRELOAD", TICKER], ["reset LD_PRELOAD"]),
    ([TICKER, "release=1"], ["cannot be read back"]),
])
def test_a_game_that_fails_gets_a_clear_message(box, display, words, parts):
    done = box.tickwarp("probe", "--json", "--timeout", 4, *words, env={"DISPLAY": display},
                        status=1)
    result = json.loads(done.stdout)
    assert result["verdict"] == "inconclusive"
    assert all(part in done.stderr and part in result["reason"] for part in parts), done.stderr
    assert processes_of(box) == []


@pytest.mark.parametrize("words, status, part", [
    ([], 2, "no game"), (["--rates", "30,,60", "g"], 2, "'30,,60' for --rates"),
    (["--rates=0", "g"], 2, "--rates"), (["--skip", "soon", "g"], 2, "'soon' for --skip"),
    (["--expect", "safe", "g"], 2, "time-based"), (["--jsno", "g"], 2, "did you mean --json"),
    (["--html", "no/such/page", "g"], 2, "--html"), (["--html"], 2, "needs a value"),
    (["--live", "g"], 2, "takes no game"), (["--pid", "5", "g"], 2, "needs --live"),
    (["no-such-game"], 127, "not found"), (["/etc/passwd"], 126, "not an executable"),
])
def test_a_mistake_on_the_command_line_is_named(box, words, status, part):
    done = box.tickwarp("probe", *words, status=status)
    assert part in done.stderr and done.stdout == ""


def test_with_no_display_it_starts_its_own_and_ends_every_process(box):
    script = f"{TICKER} helper=1 & sleep 1000 &"
    done = box.tickwarp("probe", *QUICK, "sh", "-c", script)
    assert "time-based" in done.stdout
    assert processes_of(box) == []


def test_a_child_that_it_did_not_start_is_left_alone(box, display):
    script = f"sleep 300 >/dev/null 2>&1 & echo $!; exec {TICKWARP} probe --timeout 1 true"
    pid = int(box.run("sh", "-c", script, env={"DISPLAY": display}, status=1).stdout)
    assert processes_of(box) == ["sleep"]
    os.kill(pid, signal.SIGKILL)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_process_and_no_file(box, number):
    with box.start(TICKWARP, "probe", TICKER, "helper=1", "hang=50") as probe:
        wait_until(lambda: processes_of(box).count("ticker") == 2)
        probe.send_signal(number)
        assert probe.wait(TIMEOUT_S) == -number
        assert probe.stdout.read() == ""
    assert processes_of(box) == []
    assert list(Path("/dev/shm").glob(f"tickwarp-{probe.pid}-*")) == []
