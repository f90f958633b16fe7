"""tickwarp.ini."""
import pytest

from harness import GAME, TICKER, TICKWARP, wait_until
from running import running, runs_of, write_profile

SHOW = ["sh", "-c", "env | grep ^TICKWARP_ | grep -v PAGE | sort", "-"]


def options(box, *words, flags=(), env=None):
    """What a launch of these words passes to its game."""
    done = box.tickwarp(*flags, *SHOW, *words, env=env)
    pairs = (line.split("=", 1) for line in done.stdout.splitlines())
    return {name.removeprefix("TICKWARP_").lower(): value for name, value in pairs}


PROFILE = """fps = 10
pace = smooth
[620]
fps = 40
[game]
fps = 20
[My Game.exe]
fps = 30
[steam:70]
fps =
"""
PROTON = ["SteamLaunch", "AppId=400", "--", "/steam/_v2-entry-point", "--verb=waitforexitandrun",
          "--", "/steam/Proton 9.0/proton", "waitforexitandrun"]


@pytest.mark.parametrize("words, env, fps", [
    ([], {}, "10"), ([GAME], {}, "20"), (["--level", "game"], {}, "10"),
    ([*PROTON, "/library/common/My Game/MY GAME.EXE", "-dx11"], {}, "30"),
    ([*PROTON, r"C:\Games\Game.exe", "My Game.exe"], {}, "20"),
    ([GAME], {"SteamAppId": "620"}, "40"), (["AppId=620", GAME], {}, "40"),
    ([GAME], {"SteamAppId": "6200"}, "20"), ([GAME], {"SteamAppId": "70"}, None)])
def test_the_most_specific_section_wins(box, words, env, fps):
    write_profile(box, PROFILE)
    seen = options(box, *words, env=env)
    assert (seen.get("fps"), seen["pace"]) == (fps, "smooth")


def test_a_section_matches_an_interpreters_file_but_not_a_flags_value(box):
    write_profile(box, "battery-fps = 20\n[yes]\nfps = 1\n[my.jar]\nfps = 60:30")
    (box.path / "my.jar").touch()
    assert options(box, "-jar", "my.jar", "--window", "yes") == {"fps": "60:30"}


def test_flags_and_variables_beat_the_profile_and_verbose_says_so(box):
    path = write_profile(box, "fps = 10\nspeed = 2\nvsync = on\n[game]\npace = smooth\nload = 1ms")
    env = {"TICKWARP_SPEED": "3", "TICKWARP_FPS": "15", "STRANGLE_VSYNC": "0"}
    said = box.tickwarp("--verbose", "--fps", 500, GAME, "frames=2", env=env).stderr
    for line in ("fps = 500, from the flag --fps", "speed = 3, from the variable TICKWARP_SPEED",
                 "vsync = 0, from the variable STRANGLE_VSYNC",
                 f"pace = smooth, from the profile {path}:5, [game]"):
        assert f"tickwarp: {line}\n" in said
    assert options(box, GAME, env=env) == {"fps": "15", "speed": "3", "pace": "smooth",
                                           "load": "1ms"}


def test_the_profile_follows_xdg_config_home_and_a_disabled_launch_ignores_it(box):
    write_profile(box, "fps = 10").parent.parent.rename(box.path / "other")
    env = {"XDG_CONFIG_HOME": str(box.path / "other")}
    assert options(box) == {} and options(box, env=env) == {"fps": "10"}
    assert options(box, flags=["--disable"], env=env) == {"disable": "on"}


def test_an_outer_launch_does_not_hide_the_section_of_an_inner_one(box):
    write_profile(box, PROFILE + "[default]\nlog = log.csv")
    box.tickwarp("sh", "-c", f"{TICKWARP} {GAME} frames=2")
    assert {row["cap"] for row in box.log()} == {20}


def test_a_log_in_the_profile_can_be_turned_off(box):
    write_profile(box, "log = ~/a#1.csv ; here")
    assert options(box) == {"log": f"{box.path}/a#1.csv"}
    assert options(box, flags=["--log", "off"]) == {}


@pytest.mark.parametrize("text", [
    "\ufeff[game]\r\nfps=59.94\r\nmax-dt=50ms\r\nuncap=auto\r\n",
    "[game]\rfps=59.94\rmax-dt=50ms\runcap",
    "[GAME]\nFPS = 59,94\nMax_DT = 50MS\nUNCAP = AUTO",
    "  [ game ]  \n\tfps   =  59.94  \n\n    max\u00a0dt:\u00a050ms\n  uncap  # alone\n",
    "[\"game\"]\nfps = \"59.94\"\n'max-dt' = '50ms' ; why\nuncap = “auto”",
    "# a\n; b\n[game] # c\nfps = 59.94 # d = e\nmax-dt = 50ms;f\nuncap = auto#g\n#" + "x" * 9999,
    "[game]\nfps = 1\nfps = 59.94" + " " * 999 + "\n[other]\nfps = 2\n[game]\nmax-dt=50ms\nuncap"])
def test_every_spelling_reads_the_same(box, text):
    write_profile(box, text)
    seen = {name: value.lower().replace(",", ".") for name, value in options(box, GAME).items()}
    assert seen == {"fps": "59.94", "max_dt": "50ms", "uncap": "auto"}


@pytest.mark.parametrize("text, status, remark", [
    ("\nfsp = 60", 0, ":2: unknown key 'fsp' is ignored; did you mean fps?"),
    ("[game]\r\n\r\nfps = fast", 2, ":3: bad value 'fast' for fps"),
    ("[other]\nfps = fast", 0, ":2: bad value 'fast' for fps"),
    ("[game\nfps = 60", 2, ":1: '[game' is neither"), ("fps 60", 2, ":1: 'fps 60' is neither"),
    ("[game] fps=60", 2, ":1: '[game] fps=60' is neither"),
    ("key-pause = Shift+Nope", 2, ":1: bad value 'Shift+Nope' for key-pause"),
    ("log = /no/where/", 2, ":1: bad value '/no/where/' for log: No such file"),
    ("fps = \x1b[2J", 2, ":1: bad value '?[2J'"), ("a=1\n" * 50, 0, " has 30 more mistakes"),
    ("fps = 60".encode("utf-16"), 2, " is refused: it holds zero bytes"),
    ("#" * 2 ** 20 + "\n", 2, " is refused: it is larger than 1 MiB")], ids=range(12))
def test_a_mistake_is_named_with_its_place(box, text, status, remark):
    path = write_profile(box, text)
    assert f"{path}{remark}" in box.tickwarp(GAME, "frames=1", status=status).stderr


def test_edits_apply_live_and_leave_other_changes_alone(box):
    write_profile(box, "fps = 100\n")
    with running(box, log="log.csv") as game:
        game.ctl("speed=2", "fps=150")
        write_profile(box, "fps = 100\n[game]\nfps = 200\nlog = never.csv\n")
        game.becomes(cap=200, speed=2)
        write_profile(box, "fps = fast\n")
        wait_until(lambda: "tickwarp.ini:1: bad value 'fast'" in game.said())
        game.ctl("reset")
        game.becomes(cap=200, speed=1)
        write_profile(box, "").unlink()
        game.becomes(cap=0)
        game.draw()
        assert runs_of(game.log(), "cap") == [100, 150, 200, 0]


LOCKED = [TICKER, "tick=locked", "limiter=sleep-once", "fps=30"]


@pytest.mark.parametrize("before, after", [
    (None, "[ticker]\nfps = 30\ncap-follows-speed = on\n"),
    ("\ufeff# mine\r\nfps = 1\r\n[Ticker] ; it\r\n  FPS = '99:20'  # why\r\n\r\n# next\r\n[b]",
     "\ufeff# mine\r\nfps = 1\r\n[Ticker] ; it\r\n  FPS = 30:20  # why\r\n"
     "cap-follows-speed = on\r\n\r\n# next\r\n[b]"),
    ("[ticker]\nquiet\n\n# next\n[b]\nfps=2",
     "[ticker]\nquiet\nfps = 30\ncap-follows-speed = on\n\n# next\n[b]\nfps=2")])
def test_the_probe_saves_its_cap_and_keeps_the_rest(box, display, before, after):
    path = box.path / ".config" / "tickwarp" / "tickwarp.ini"
    if before:
        write_profile(box, before).rename(box.path / "dotfile")
        path.symlink_to(box.path / "dotfile")
    box.probe(display, "--save", "--rates", "30,60", "--seconds", 1, *LOCKED)
    assert path.read_bytes().decode() == after and path.is_symlink() == bool(before)
