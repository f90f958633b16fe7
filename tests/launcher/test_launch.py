"""The launcher: its flags, its place between the shell and the game, and its last line."""
import os
import pty
import re
import shutil
import signal
import stat
import sys
import time
from pathlib import Path

import pytest

from harness import BUILD, GAME, HELPERS, SHIM, TICKWARP, TIMEOUT_S, wait_until


def environment_of(box, *words, **more):
    lines = box.tickwarp(*words, "env", **more).stdout.splitlines()
    return dict(line.split("=", 1) for line in lines)


@pytest.mark.parametrize("words, name, value", [
    (["60"], "FPS", "60"),
    (["--uncap", "59,94"], "FPS", "59,94"),
    (["--fps=60000/1001", "--"], "FPS", "60000/1001"),
    (["--uncap"], "UNCAP", "auto"),
    (["--uncap", "warp"], "UNCAP", "warp"),
    (["--uncap=skip"], "UNCAP", "skip"),
    (["--finish", "--fps", "1"], "FINISH", "on"),
    (["--finish", "no"], "FINISH", "no"),
])
def test_flags_become_variables(box, words, name, value):
    assert environment_of(box, *words)[f"TICKWARP_{name}"] == value


def test_a_flag_beats_a_variable_even_a_bad_one(box):
    seen = environment_of(box, "--fps", "30", env={"TICKWARP_FPS": "x", "TICKWARP_SPEED": "2"})
    assert (seen["TICKWARP_FPS"], seen["TICKWARP_SPEED"]) == ("30", "2")


def test_the_games_own_flags_are_left_to_it(box):
    assert box.tickwarp("--quiet", "echo", "--fps", "x", "--").stdout == "--fps x --\n"
    assert box.tickwarp("--quiet", "true").stderr == ""


@pytest.mark.parametrize("words, env, pattern", [
    (["--fps", "abc"], {}, r"'abc' for --fps.*59\.94"),
    (["--fps", ""], {}, r"'' for --fps"),
    (["--fps", "-1"], {}, r"'-1' for --fps"),
    (["1000000"], {}, r"'1000000' for --fps"),
    (["--uncap", "hard"], {}, r"'hard' for --uncap.*skip, nudge, warp"),
    (["--log", "nowhere/log.csv"], {}, r"'nowhere/log.csv' for --log: No such file"),
    (["--log", "nowhere/"], {}, r"'nowhere/' for --log"),
    ([], {"TICKWARP_SPEED": "0"}, r"'0' for TICKWARP_SPEED.*0\.01 to 100"),
    (["--sped", "2"], {}, r"'--sped'.*--speed\?"),
    (["-fps", "2"], {}, r"'-fps'.*--fps\?"),
    (["--versoin"], {}, r"--version\?"),
    (["--log", "--fps", "60"], {}, r"--log needs a value"),
    (["--max-dt", "50"], {}, r"'50' for --max-dt.*16ms"),
    (["--hitch", "250ms"], {}, r"'250ms' for --hitch.*250ms@5s"),
    (["--uncap", "top"], {}, r"top takes options only"),
])
def test_bad_input_stops_before_the_game(box, words, env, pattern):
    done = box.tickwarp(*words, "touch", "started", env=env, status=2)
    assert re.fullmatch(rf"tickwarp: .*{pattern}.*\n", done.stderr)
    assert not (box.path / "started").exists()


def test_missing_words_are_named(box):
    assert "--fps needs a value" in box.tickwarp("--fps", status=2).stderr
    assert "no game" in box.tickwarp("--fps", "60", status=2).stderr


def test_an_unknown_variable_is_named_once_and_the_game_runs(box):
    done = box.tickwarp("sh", "-c", f"{GAME}; true", env={"TICKWARP_VSNYC": "1"})
    assert len(re.findall(r"TICKWARP_VSNYC.*TICKWARP_VSYNC", done.stderr)) == 1


def test_help_and_version(box):
    text = box.tickwarp("--help").stdout
    for option in ("fps pace vsync finish uncap speed dt max-dt load hitch log only except quiet "
                   "verbose disable").split():
        assert f"\n  --{option}" in text
    assert "%command%" in text
    assert re.fullmatch(r"tickwarp \d+\.\d+\.\d+\n", box.tickwarp("--version").stdout)


def test_the_shim_is_added_once_beside_other_preloads(box):
    has_platforms = (BUILD / "tickwarp-platforms").exists()
    seen = environment_of(box, TICKWARP, env={"LD_PRELOAD": f"libm.so.6 {SHIM}::libdl.so.2"})
    shim = f"{BUILD}/tickwarp-platforms/$PLATFORM/{SHIM.name}" if has_platforms else SHIM
    assert seen["LD_PRELOAD"] == f"{shim}:libm.so.6:libdl.so.2"
    assert "LD_PRELOAD" not in environment_of(box, "--disable")


@pytest.mark.parametrize("place", ["stage", "a stage: with separators"])
def test_an_installed_copy_finds_its_own_shim(box, place):
    box.run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", box.path / place)
    (installed,) = (box.path / place).rglob("bin/tickwarp")
    (box.path / "link").symlink_to(installed)
    done = box.run(box.path / "link", "sh", "-c",
                   f"grep -o '/.*libtickwarp.so' /proc/$$/maps; {GAME} >/dev/null")
    assert done.stdout.startswith(str(box.path / place))
    assert "100 frames" in done.stderr


def test_a_game_left_running_keeps_a_shim_whose_path_has_a_space(box):
    (box.path / "a b").mkdir()
    command, _ = (shutil.copy(path, box.path / "a b") for path in (TICKWARP, SHIM))
    script = f"(sleep 0.6; {GAME}; echo $LD_PRELOAD >link) & sleep 0.2"
    assert "ld.so" not in box.run(command, "--log", "log.csv", "sh", "-c", script).stderr
    assert len(box.log()) == 100
    link = (box.path / (box.path / "link").read_text().strip()).parent
    link.unlink()
    link.parent.rmdir()


def test_a_missing_shim_is_named(box):
    copy = shutil.copy(TICKWARP, box.path)
    assert "cannot find libtickwarp.so" in box.run(copy, "true", status=126).stderr


def test_exit_statuses_pass_through(box):
    box.tickwarp("sh", "-c", "exit 42", status=42)
    box.tickwarp("sh", "-c", "kill -SEGV $$", status=-signal.SIGSEGV)
    assert "no-such-game" in box.tickwarp("no-such-game", status=127).stderr
    (box.path / "data").write_text("")
    assert "Permission denied" in box.tickwarp("./data", status=126).stderr


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGUSR1])
def test_signals_reach_the_game(box, number):
    script = (f"import signal, sys; signal.signal({number}, lambda *_: sys.exit(9));"
              "print(flush=True); [__import__('time').sleep(0.1) for _ in range(300)]")
    with box.start(TICKWARP, sys.executable, "-c", script) as launcher:
        launcher.stdout.readline()
        launcher.send_signal(number)
        assert launcher.wait(TIMEOUT_S) == 9


def test_ctrl_c_reaches_the_game_once(box):
    script = ("import signal, sys, time; seen = []; signal.signal(2, lambda *_: seen.append(1));"
              "print(flush=True)\nwhile not seen: time.sleep(0.01)\n"
              "time.sleep(0.5); sys.exit(len(seen))")
    keyboard, terminal = pty.openpty()
    with box.start("setsid", "-c", TICKWARP, sys.executable, "-c", script, stdin=terminal) as run:
        run.stdout.readline()
        os.write(keyboard, b"\x03")
        assert run.wait(TIMEOUT_S) == 1
    os.close(keyboard)
    os.close(terminal)


def test_a_signal_to_the_whole_group_reaches_the_game_once(box):
    script = ("import signal, sys; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGRTMIN]);"
              "print(flush=True); wait = lambda s: bool(signal.sigtimedwait([signal.SIGRTMIN], s));"
              "sys.exit(wait(10) + wait(0.5))")
    with box.start(TICKWARP, sys.executable, "-c", script, start_new_session=True) as launcher:
        launcher.stdout.readline()
        time.sleep(0.2)
        os.killpg(launcher.pid, signal.SIGRTMIN)
        assert launcher.wait(TIMEOUT_S) == 1


def test_a_game_that_is_stopped_alone_does_not_stop_the_launcher(box):
    resume = "while sleep 0.3; kill -CONT $$; do :; done"
    box.tickwarp("sh", "-c", f"({resume}) & kill -TSTP $$; exit 7", status=7)


def test_ignored_signals_stay_ignored(box):
    script = "trap '' HUP INT; %s grep -E 'Sig(Ign|Blk)' /proc/self/status"
    plain = box.run("sh", "-c", script % "").stdout
    assert int(plain.split()[-1], 16) & 3 == 3
    assert box.run("sh", "-c", script % TICKWARP).stdout == plain


def test_the_summary_is_one_line(box):
    done = box.tickwarp("--fps", "200", "--speed", "50%", "--cap-follows-speed", "--log", "log.csv",
                        GAME, "chdir=/")
    found = re.fullmatch(r"tickwarp: 100 frames, average (\S+) FPS, 1% low (\S+) FPS, "
                         r"game speed x0\.50, log: (.*)\n", done.stderr)
    times = sorted(row["frametime"] for row in box.log()[1:])
    assert float(found[1]) == pytest.approx(1000 * 99 / sum(times), abs=0.1)
    assert float(found[2]) == pytest.approx(1000 / times[-1], rel=0.01)
    assert found[3] == str(box.path / "log.csv")


def test_the_summary_survives_a_killed_game_and_counts_drops(box):
    done = box.tickwarp("--log", "/dev/full", "200", GAME, "end=kill", status=-signal.SIGKILL)
    assert re.search(r"100 frames.*\d+ rows dropped", done.stderr)


def test_nested_launchers_give_one_summary(box):
    assert re.fullmatch(r"tickwarp: 100 frames.*\n", box.tickwarp(TICKWARP, GAME).stderr)


@pytest.mark.parametrize("words, cause", [
    ([HELPERS / "static"], "static is statically linked"),
    (["sh", "-c", f"cd {HELPERS}; ./static; true"], "static is statically linked"),
    (["sh", "-c", f"export LD_PRELOAD=; exec {GAME}"], "reset LD_PRELOAD before it started .*game"),
    (["bash", "-c", f"unset LD_PRELOAD; {GAME}; true"], "reset LD_PRELOAD"),
    (["sh", "-c", "sleep 5 >/dev/null 2>&1 & sleep 0.5"], "left processes running"),
    (["--only", "nothing", GAME], "left out every process"),
    (["sh", "-c", "ls; true"], "drew nothing with OpenGL"),
])
def test_no_frame_comes_with_its_likely_cause(box, words, cause):
    assert re.fullmatch(rf"tickwarp: no frame was seen: .*{cause}.*\n", box.tickwarp(*words).stderr)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("bit, word", [(stat.S_ISUID, "setuid"), (stat.S_ISGID, "setgid")])
def test_a_privileged_program_is_named(box, bit, word):
    program = shutil.copy("/bin/true", box.path)
    os.chown(program, 12345, 12345)
    os.chmod(program, 0o755 | bit)
    assert f"true is {word}" in box.tickwarp(program).stderr


PRINT_PAGE = ["sh", "-c", "echo /dev/shm/$TICKWARP_PAGE; read line"]


def test_the_page_is_private_and_goes_with_the_launch(box):
    with box.start(TICKWARP, *PRINT_PAGE, stdin=-1) as launcher:
        page = Path(launcher.stdout.readline().strip())
        box.tickwarp("true")
        assert stat.S_IMODE(page.stat().st_mode) == 0o600
        launcher.communicate("\n")
    assert not page.exists()


def test_a_page_is_swept_once_its_last_process_is_gone(box):
    with box.start(TICKWARP, *PRINT_PAGE, stdin=-1) as launcher:
        page = Path(launcher.stdout.readline().strip())
        launcher.kill()
        launcher.wait()
        box.tickwarp("true")
        assert page.exists()
        launcher.communicate("\n")
    wait_until(lambda: box.tickwarp("true") and not page.exists())


@pytest.mark.parametrize("damage", ["truncate -s 100", "shred -x -n 1", "rm"])
def test_a_damaged_page_is_refused_and_the_options_still_apply(box, damage):
    script = (f"cp /dev/shm/$TICKWARP_PAGE /dev/shm/$TICKWARP_PAGE-copy; "
              f"export TICKWARP_PAGE=$TICKWARP_PAGE-copy; "
              f"LD_PRELOAD= {damage} /dev/shm/$TICKWARP_PAGE; {GAME}; "
              f"rm -f /dev/shm/$TICKWARP_PAGE")
    box.tickwarp("--speed", "2", "--log", "log.csv", "sh", "-c", script)
    assert [row["speed"] for row in box.log()] == [2] * 100
