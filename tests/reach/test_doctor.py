"""tickwarp doctor."""
import os
import re
import shutil
import stat

import pytest

from harness import HELPERS, SHIM, TICKWARP


def test_a_working_installation_passes(box):
    report = box.tickwarp("doctor", "true").stdout
    assert re.search(rf"ok +64-bit shim +{re.escape(str(SHIM))}\n", report)
    assert re.search(r"ok +Vulkan layer +/.*tickwarp.json\n", report)
    assert re.search(r"sleeps +end late by \d+ us \(median\)", report)
    assert re.search(r"ok +game +/.*true is a dynamically linked 64-bit program", report)


def test_what_is_missing_comes_with_its_remedy(box):
    (box.path / "a b").mkdir()
    command = shutil.copy(TICKWARP, box.path / "a b")
    assert re.search(r"PROBLEM +64-bit shim +missing", box.run(command, "doctor", status=1).stdout)
    shutil.copy(SHIM, box.path / "a b")
    report = box.run(command, "doctor", status=1).stdout
    assert re.search(r"32-bit shim +missing.*gcc-multilib", report)
    assert re.search(r"PROBLEM +Vulkan layer .*missing. Install", report)
    assert re.search(r"has a space.*link in /tmp", report)


def test_what_would_keep_the_shim_out_of_a_game_is_named(box):
    whole = (HELPERS / "game").read_bytes()
    foreign = bytearray(whole)
    foreign[18] ^= 0x55
    for name, content in [("foreign", foreign), ("cut", whole[:100]),
                          ("alien", whole.replace(b"/ld-linux", b"/no-linux")),
                          ("script", b"#!/bin/sh\nLD_PRELOAD=x ./game\n")]:
        (box.path / name).write_bytes(content)
        (box.path / name).chmod(0o755)
    for game, status, words in [(HELPERS / "static", 1, "statically linked"),
                                ("./foreign", 1, "another processor"), ("nothing", 1, "not found"),
                                ("./cut", 1, "cut short"), ("./alien", 1, "loader that is missing"),
                                ("foreign", 1, "./NAME"), ("./script", 0, "reset LD_PRELOAD")]:
        assert words in box.tickwarp("doctor", game, status=status).stdout


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_setgid_game(box):
    program = shutil.copy("/bin/true", box.path)
    os.chown(program, 12345, 12345)
    os.chmod(program, 0o755 | stat.S_ISGID)
    assert re.search("is setgid.*run a copy", box.tickwarp("doctor", program, status=1).stdout)
