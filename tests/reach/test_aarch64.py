"""A cross build, whose loader and time tests run under qemu-user."""
import re
import sys

import pytest

from harness import ROOT


@pytest.mark.long
def test_the_loader_and_time_tests_pass(box):
    box.run("meson", "setup", "build", ROOT, "--cross-file", ROOT / "data/aarch64-linux-gnu.ini",
            "-Dcommand=false", "-Ddemo=disabled", "-Dtests=enabled", "-Dwerror=true")
    box.run("ninja", "-C", "build", "all", "meson-test-prereq", timeout=600)
    env = {"BUILD_DIR": str(box.path / "build"), "PYTHONDONTWRITEBYTECODE": "1",
           "EMULATOR": "qemu-aarch64 -L /usr/aarch64-linux-gnu"}
    done = box.run(sys.executable, "-m", "pytest", "-m", "not long", "loader", "time", env=env,
                   cwd=ROOT / "tests", timeout=1200, status=None)
    print(done.stdout)
    assert done.returncode == 0
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 100
