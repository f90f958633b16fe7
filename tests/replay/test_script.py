"""Scripts as people type them."""
import pytest

from harness import HOPPER

CLEAN = """0.1 key Right down
0.2 key space down
0.25 key space up
0.3 point 30 40
0.35 button 1 down
0.4 button 1 up
0.45 move 12 -3
0.5 key Right up
0.6 end
"""
SPELLINGS = {
    "tabs": CLEAN.replace(" ", "\t \t").encode(),
    "case": CLEAN.swapcase().encode(),
    "commas": CLEAN.replace(".", ",").encode(),
    "blank lines and comments": ("# A jump\n\n" + CLEAN.replace("\n", " # so\n  \n")).encode(),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "out of order": "\n".join(reversed(CLEAN.splitlines())).encode(),
}


def play(box, display, script):
    (box.path / "script").write_bytes(script)
    box.run("xdotool", "mousemove", 900, 700, env={"DISPLAY": display})
    lines = box.tickwarp("replay", "script", "--dt", "10ms", "--fps", 0, HOPPER,
                         env={"DISPLAY": display}).stdout.splitlines()
    events, frames = [], 0
    for line in lines[1:]:
        frames += line.startswith("frame")
        events += [] if line.startswith("frame") else [(frames, line)]
    return events


@pytest.mark.parametrize("spelling", ["clean", *SPELLINGS])
def test_each_event_comes_in_the_frame_at_its_time(box, display, spelling):
    assert play(box, display, SPELLINGS.get(spelling, CLEAN.encode())) == [
        (1, "point 160 120"), (10, "key Right down"), (20, "key space down"), (25, "key space up"),
        (30, "point 30 40"), (35, "button 1 down"), (40, "button 1 up"), (45, "point 42 37"),
        (50, "key Right up")]


def test_a_tap_lasts_a_frame_but_a_notch_of_the_wheel_does_not(box, display):
    script = b"0.1 button 4 down\n0.1 button 4 up\n0.1 key a down\n0.1 key a up\n0.2 end"
    assert play(box, display, script)[1:] == [
        (10, "button 4 down"), (10, "button 4 up"), (10, "key a down"), (11, "key a up")]


@pytest.mark.parametrize("line, words", [
    ("1 kye a down", "'kye' is not known; did you mean key?"),
    ("1 key Rigth down", "no key 'Rigth'; did you mean Right?"),
    ("1 key spcae down", "did you mean space?"),
    ("1 key a dwon", "did you mean down?"),
    ("1 key a", "too few words"),
    ("1 end now", "too many words"),
    ("1", "a time and nothing else"),
    ("key a down", "must start with a time"),
    ("-1 key a down", "must start with a time"),
    ("86401 key a down", "from 0 to 86400"),
    ("1;key;a;down", "spaces or tabs"),
    ("1 button left down", "no button 'left'"),
    ("1 move 1.5 2", "'1.5' is not a whole number"),
    ("1 point 5 99999", "'99999' is not a whole number"),
    ("sead 4", "did you mean seed?"),
    ("version 2", "version 1"),
    ("date tomorrow", "is not a date"),
    ("1 key \x1b[31m down", "no key '?[31m'"),
])
def test_a_bad_line_is_named_before_the_game_starts(box, line, words):
    (box.path / "script").write_text(f"# first\n0 key a down\n{line}\n")
    done = box.tickwarp("replay", "script", "touch", "ran", status=2)
    assert "script: line 3: " in done.stderr and words in done.stderr
    assert not (box.path / "ran").exists()


@pytest.mark.parametrize("path, words", [
    ("absent", "No such file"), (".", "Is a directory"), ("/dev/null", "has no input"),
    ("/dev/zero", "longer than")])
def test_a_file_that_is_no_script_is_refused(box, path, words):
    assert words in box.tickwarp("replay", path, "true", status=2).stderr


@pytest.mark.long
def test_an_hour_of_play_is_read(box, display):
    lines = (f"{n / 240:.6f} frame\n{n / 240 + 1e-6:.6f} move 1 0\n" for n in range(240 * 3600))
    (box.path / "script").write_text("".join(lines) + "0.1 end\n")
    done = box.tickwarp("replay", "script", HOPPER, "fps=0", env={"DISPLAY": display})
    assert done.stdout.count("frame 0.00416") >= 23
