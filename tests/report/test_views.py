"""The report in a terminal, and its page as a file."""
import json
import os
import pty
import re

import pytest

import logs
from harness import TICKWARP

HOSTILE = "a<script>alert(1)<&\"'\x1b[2J\n.csv"


def on_terminal(box, *words, env):
    ours, theirs = pty.openpty()
    with box.start("sh", "-c", 'stty cols 70 <&1; exec "$@"', "-", *words, env=env, stdout=theirs):
        os.close(theirs)
        text = b""
        try:
            while chunk := os.read(ours, 65536):
                text += chunk
        except OSError:
            os.close(ours)
    return text.decode()


def page_data(box, name="page.html"):
    return json.loads(re.search(r'id="data">(.*?)</script>', (box.path / name).read_text(),
                                re.DOTALL)[1])


def test_two_logs_side_by_side_in_plain_text(box):
    one = logs.write(box, logs.mangohud([10] * 200), "one.csv")
    two = logs.write(box, logs.mangohud([20] * 100 + [120] + [20] * 99), "two.csv")
    text = box.tickwarp("report", one, two, env={"LANG": "C.UTF-8"}).stdout
    assert text.isascii() and "\x1b" not in text and not re.search(r" $", text, re.MULTILINE)
    for pattern in (r"A +B +vs A", r"Average FPS +100.0 +48.8 +-51.2%", r"Stutters +0 +1 +\+1",
                    r"Stutters: 120.0 ms at 2.12 s", r"\n +\d+ \| {40,50}#{1,3}\n",
                    r"\n +8 to 12 +200 #+ +0\n"):
        assert re.search(pattern, text), pattern


def test_a_pause_is_marked_and_not_drawn(box):
    frames = [(1, 10, False)] * 100
    name = logs.write(box, logs.tickwarp_windows([*frames, (1, 1000, True), *frames]))
    text = box.tickwarp("report", "--html", "page.html", name).stdout
    assert re.search(r"\|#{30,31} {29,30}#{30,31}\n +paused {30,32}={29,31}\n", text)
    assert "Paused (=): 1.00 to 2.00 s" in text and "cut at the top" not in text
    (run,) = page_data(box)["runs"]
    assert run["pauses"] == [2e6, 1000] and set(run["points"][1::2]) == {10}
    assert sum(run["bars"]) == 200


def test_windows_are_compared_by_how_busy_they_are(box):
    names = [logs.write(box, logs.tickwarp_windows([(busy, 10, False)] * 99 +
                                                   [(3 - busy, 500, False)] * 2), f"{busy}.csv")
             for busy in (1, 2)]
    text = box.tickwarp("report", *names).stdout
    assert re.search(r"C +2.csv: window 2.*A +B +C +vs A +D +vs B\n", text, re.DOTALL)


def test_colour_and_blocks_are_for_a_terminal_that_wants_them(box):
    words = [TICKWARP, "report", *[logs.write(box, logs.tickwarp(logs.frametimes(500)))] * 4]
    coloured = on_terminal(box, *words, env={"LANG": "C.UTF-8"})
    plain = on_terminal(box, *words, env={"LANG": "C.UTF-8", "NO_COLOR": "1"})
    assert "█" in plain and re.sub(r"\x1b\[[\d;]*m", "", coloured) == plain != coloured
    assert max(map(len, plain.splitlines())) < 70
    assert on_terminal(box, *words, env={"LANG": "C", "NO_COLOR": "1"}).isascii()


def test_names_and_log_text_stay_text(box):
    rows = logs.presentmon({("</script><img src=x>\x1b]0;x\a", 1, "0x1"): [10, 20]})
    rows.append(["b", 1, "0x1", "", "", "<b>\x1b[31m", 1])
    name = logs.write(box, logs.as_text(rows).encode() + b"\xff\x9b,2,0x1,,,5,1\n", HOSTILE)
    done = box.tickwarp("report", "--html", "page.html", "--min-fps", 999, name, status=1)
    assert "\x1b" not in done.stdout + done.stderr and "alert(1)" in done.stdout
    page = (box.path / "page.html").read_text()
    assert page.count("<script") == 2 and "<img" not in page and "&#60;script&#62;alert" in page
    runs = json.loads(box.tickwarp("report", "--json", name).stdout)["runs"]
    assert [(run["file"], run["program"]) for run in runs] == [
        (HOSTILE, rows[1][0]), (HOSTILE, "??")]


def test_thinning_keeps_every_spike_and_the_page_is_small_and_alone(box):
    spikes = [(index * 399 + 7, 50.0 + index) for index in range(200)] + [(8, 49.0)]
    name = logs.write(box, [[ms] for ms in logs.frametimes(80000, spikes=spikes)])
    for copies in (1, 49):
        box.tickwarp("report", "--html", "page.html", *[name] * copies)
        run = page_data(box)["runs"][0]
        assert len(run["points"]) < 2 * 80000 and (box.path / "page.html").stat().st_size < 2 ** 21
        assert {ms for _, ms in spikes[:200]} <= set(run["points"][1::2])
        assert copies > 1 or 49 in run["stutters"][1::2]
    assert not re.search(r"https?:|src=|url\(|@import", (box.path / "page.html").read_text())


@pytest.mark.parametrize("words, message", [
    ([], "no log to read"), (["--frm", "1", "log.csv"], "did you mean --from"),
    (["--to", "soon", "log.csv"], "'soon' for --to"), (["--from=2", "--to=1", "log.csv"], "before"),
    (["--from", "9", "log.csv"], "it lasts 0.016 s"), (["--min-low", "log.csv"], "for --min-low"),
    (["--html", "log.csv", "other.csv"], "would overwrite"),
    (["--html", "no/x", "log.csv"], "no/x"),
    (["--html", "/dev/full", "log.csv"], "No space left")])
def test_bad_options(box, words, message):
    logs.write(box, "16\n")
    assert message in box.tickwarp("report", *words, status=2).stderr
    assert (box.path / "log.csv").read_text() == "16\n"
