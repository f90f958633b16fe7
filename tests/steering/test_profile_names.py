"""The names by which a profile's sections find a game, and the paths of its logs."""
import os
import shutil
import signal

import pytest

from harness import GAME, TICKER, wait_until
from running import ENDLESS, running, write_profile


def cap_for(box, name):
    """The cap that a launch gives to a program of this name, or "" for none."""
    program = box.path / name
    program.write_text('#!/bin/sh\nprintf %s "$TICKWARP_FPS"')
    program.chmod(0o755)
    return box.tickwarp("--quiet", program).stdout


def script_for(box, text):
    script = box.path / "start"
    script.write_text(f"#!/bin/sh\n{text}\n")
    script.chmod(0o755)
    return script


@pytest.mark.parametrize("line, name, other", [
    ("[Game #2]", "Game #2", "Game"),
    ("[Game ;2]  ; the sequel", "Game ;2", "Game"),
    ("[#1 Racer]", "#1 Racer", "Racer"),
    ("[Game [GOG]]", "Game [GOG]", "Game [GOG"),
    ("[Game [GOG] #2] # see [Game]", "Game [GOG] #2", "Game [GOG]"),
    ("[[GOG] Game]", "[GOG] Game.exe", "Game"),
    ("[Game [beta]", "Game [beta", "Game"),
    ("[Game] # not [Other]", "Game", "Other"),
    ('["a] #b"]', "a] #b", "a"),
    ("['Splosion Man]", "'Splosion Man", "Splosion Man"),
    ("[ВЕДЬМАК]", "Ведьмак.exe", "Ведьма"),
    ("[POKÉMON]", "Poke\u0301mon", "Pokemon"),
    ("[STRASSE]", "Straße", "Strase"),
    ("[No\u00a0Break]", "No\u00a0Break", "NoBreak"),
    ("[caf?]", os.fsdecode(b"caf\xe9"), "cafe"),
    (f"[{'x' * 200}1]", "x" * 200 + "1", "x" * 200 + "2")], ids=range(16))
def test_a_section_applies_to_its_own_program_and_no_other(box, line, name, other):
    write_profile(box, f"{line}\nfps = 20\n")
    assert (cap_for(box, name), cap_for(box, other)) == ("20", "")


def test_a_section_in_another_encoding_gets_a_warning(box):
    path = write_profile(box, "[Café]\nfps = 20\n".encode("cp1252"))
    assert f"{path}:1: [Caf?] is not UTF-8" in box.tickwarp(GAME, "frames=1").stderr


def test_the_probe_saves_under_a_name_that_reads_back(box, display):
    game = shutil.copy(TICKER, box.path / "Game [GOG] #2")
    box.probe(display, "--save", "--rates", "30,60", "--seconds", 1, game, "tick=locked",
              "limiter=sleep-once", "fps=30")
    assert (cap_for(box, "Game [GOG] #2"), cap_for(box, "Game")) == ("30", "")


def test_the_name_that_status_shows_has_a_section_too(box):
    write_profile(box, "fsp = 1\nfps = 50\n[start]\nspeed = 2\n[game]\nfps = 80\nspeed = 3\n")
    with running(box, script_for(box, " ".join(map(str, ENDLESS)))) as game:
        game.becomes(name="game", cap=80, speed=2)
        assert game.said().count("unknown key") == 1


def test_a_flag_beats_the_section_of_the_process_that_draws(box):
    write_profile(box, "[game]\nfps = 80\nspeed = 3\n")
    with running(box, "--fps", 70, script_for(box, " ".join(map(str, ENDLESS)))) as game:
        game.becomes(cap=70, speed=3)


def test_the_next_game_of_a_script_gets_its_own_section(box):
    write_profile(box, "[first]\nspeed = 2\n[game]\nfps = 80\n")
    (box.path / "first").symlink_to(GAME)
    words = " ".join(ENDLESS[1:])
    with running(box, script_for(box, f"./first {words}\n{GAME} {words}")) as game:
        game.becomes(name="first", cap=0, speed=2)
        os.kill(game.pid, signal.SIGTERM)
        wanted = [("game", 80, 1)]
        wait_until(lambda: wanted == [(seen["name"], seen["cap"], seen["speed"])
                                      for seen in game.games("--pid", game.process.pid)])


@pytest.mark.parametrize("line, remark", [
    ("log = ~/logs/", "No such file"), ("log = ~/logs/run.csv", "No such file"),
    ("log-to = ~/logs", "there is no such directory")])
def test_doctor_and_the_launch_agree_on_a_missing_directory(box, line, remark):
    path = write_profile(box, line)
    said = box.tickwarp(GAME, "frames=1", status=2).stderr
    assert f"{path}:1: " in said and remark in said
    assert said.removeprefix("tickwarp: ") in box.tickwarp("doctor", status=1).stdout
    (box.path / "logs").mkdir()
    box.tickwarp(GAME, "frames=1")
    assert "PROBLEM" not in box.tickwarp("doctor").stdout


def test_doctor_notes_a_log_that_may_be_meant_as_a_directory(box):
    write_profile(box, "log = ~/logs")
    assert "will be a file of that name" in box.tickwarp("doctor").stdout


def test_doctor_checks_variables(box):
    done = box.tickwarp("doctor", env={"TICKWARP_LOG": "logs/"}, status=1)
    assert "bad value 'logs/' for TICKWARP_LOG" in done.stdout


def test_toggle_log_makes_no_file_of_a_missing_directory(box):
    with running(box) as game:
        assert "no such directory" in game.ctl("toggle-log=~/Documents", status=2).stderr
        game.ctl("toggle-log=run.csv")
        game.becomes(logging=True)
    assert not (box.path / "Documents").exists()
