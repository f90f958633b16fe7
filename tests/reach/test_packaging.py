"""Manuals, completions, and tickwarp as installed far from its checkout."""
import re
import shutil

import pytest

from harness import ROOT, TIMEOUT_S
from rates import assert_capped, mean_fps
from real_games import watch

DATA = ROOT / "data"
COMPLETIONS = DATA / "completions"


def flags_in(text):
    return set(re.findall(r"--([a-z][a-z-]+)", text))


@pytest.mark.parametrize("words, manual", [
    ([], "tickwarp"), (["probe"], "tickwarp-probe"), (["ctl"], "tickwarp-ctl"),
    (["status"], "tickwarp-ctl"), (["top"], "tickwarp-ctl"), (["report"], "tickwarp-report"),
    (["record"], "tickwarp-replay"), (["replay"], "tickwarp-replay")])
def test_manuals_and_completions_name_every_flag(box, words, manual):
    flags = flags_in(box.tickwarp(*words, "--help").stdout)
    assert flags and flags <= flags_in((DATA / "man" / f"{manual}.1.scd").read_text())
    for path in COMPLETIONS.iterdir():
        assert flags <= flags_in(path.read_text().replace("-l ", "--")), path


CASES = [("tickwarp --max", "--max-dt"), ("tickwarp --fps 60 --pace sm", "smooth"),
         ("tickwarp probe --expect mi", "mixed"), ("tickwarp doct", "doctor"),
         ("tickwarp ctl pause resu", "resume"), ("tickwarp report a.csv --max-j", "--max-jitter")]


@pytest.mark.parametrize("line, expected", CASES)
def test_bash_completes(box, line, expected):
    script = (f". {COMPLETIONS}/tickwarp; COMP_WORDS=({line}); "
              'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _tickwarp; echo "${COMPREPLY[@]}"')
    assert expected in box.run("bash", "-c", script).stdout.split()


@pytest.mark.long
@pytest.mark.parametrize("line, expected", CASES)
def test_fish_completes(box, line, expected):
    script = f"source {COMPLETIONS}/tickwarp.fish; complete -C '{line}'"
    assert expected in box.run("fish", "-c", script).stdout.split()


@pytest.mark.long
@pytest.mark.parametrize("line, expected", CASES)
def test_zsh_completes(box, line, expected):
    setup = f"fpath+={COMPLETIONS}; autoload compinit; compinit -u; unsetopt beep"
    # Each zpty -r waits until the text has appeared.
    script = (f"zmodload zsh/zpty; zpty z zsh -fi; zpty -w z '{setup}; echo $((6 * 7))up'; "
              f"zpty -r z text '*42up*'; zpty -wn z $'{line}\\t'; "
              f"zpty -r z text '*{expected}*'; print -r -- $text")
    assert expected in box.run("zsh", "-fc", script, timeout=TIMEOUT_S).stdout


def assert_works(box, display, command):
    for game in ("glxgears", "vkcube"):
        presents = watch(box, display, [command, "--fps", 20, game], 2, 0.5)
        print(f"installed, {game} at 20: {mean_fps(presents.real_ns):.3f} FPS")
        assert_capped(presents.real_ns, 20)
    speeds = re.findall(r"([\d.]+) m/s ", box.run(command, "demo", "--fps", 15).stdout)
    assert [float(speed) for speed in speeds[-3:]] == pytest.approx([10] * 3, rel=0.2)
    report = box.run(command, "doctor").stdout
    assert "missing" not in report and str(ROOT) not in report


def files_under(path):
    return sorted(p for p in path.rglob("*") if p.is_symlink() or not p.is_dir())


@pytest.mark.long
def test_from_a_clone_into_the_home_and_out_again(box, display):
    prefix = box.path / ".local"
    box.run("git", "clone", f"file://{ROOT}", "clone")
    box.run("meson", "setup", "clone/build", "clone", f"--prefix={prefix}", "-Dtests=disabled")
    box.run("meson", "dist", "-C", "clone/build", "--no-tests", timeout=300)
    box.run("meson", "install", "-C", "clone/build", timeout=300)
    shutil.move(box.path / "clone", box.path / "away")
    assert_works(box, display, prefix / "bin" / "tickwarp")
    shutil.move(box.path / "away", box.path / "clone")
    box.run("ninja", "-C", "clone/build", "uninstall")
    assert files_under(prefix) == []


@pytest.mark.long
def test_the_debian_package(box, display):
    package = box.run(ROOT / "scripts" / "deb", timeout=600).stdout.strip()
    box.run("dpkg-deb", "-x", package, "root")
    assert "libcjson1" in box.run("dpkg-deb", "-f", package, "Depends").stdout
    names = {path.name for path in files_under(box.path / "root")}
    assert "libpango" in box.run("dpkg-deb", "-f", package, "Depends").stdout
    assert "libtickwarp-hud.so" in names
    assert {"tickwarp.1.gz", "_tickwarp", "tickwarp-i386.json", "copyright"} <= names
    assert_works(box, display, box.path / "root/usr/bin/tickwarp")
