"""What the launcher tells DXVK and vkd3d-proton, read by the rules in DXVK's config.cpp."""
import re

import pytest

from harness import TICKWARP
from running import write_profile

MODE = "VKD3D_SWAPCHAIN_PRESENT_MODE"
KEYS = ["dxgi.syncInterval", "d3d9.presentInterval", "dxgi.maxFrameRate", "d3d9.maxFrameRate"]


def launched(box, *words, env=None):
    lines = box.tickwarp(*words, "sh", "-c", "env", "games/Port.exe", env=env).stdout.splitlines()
    return dict(line.split("=", 1) for line in lines if "=" in line)


def settings(variables, file="", program="Port.exe"):
    """The values of KEYS that DXVK ends up with."""
    found = {}
    for lines in file.splitlines(), variables.get("DXVK_CONFIG", "").split(";"):
        is_active = True
        for line in lines:
            if section := re.match(r"\s*\[(.*)\]", line):
                is_active = section[1] == program
            elif is_active and (entry := re.match(r"\s*([\w.]+)\s*=\s*(\S*)", line)):
                found[entry[1]] = int(entry[2])
    return [found.get(key) for key in KEYS]


@pytest.mark.parametrize("flags, values, mode", [
    ("--fps 60", [None] * 4, None),
    ("--uncap --disable", [None] * 4, None),
    ("--uncap", [0, 0, -1, -1], "IMMEDIATE"),
    ("--vsync off", [0, 0, None, None], "IMMEDIATE"),
    ("--vsync mailbox", [0, 0, None, None], "MAILBOX"),
    ("--vsync on", [1, 1, None, None], "FIFO"),
    ("--vsync adaptive", [1, 1, None, None], "FIFO_RELAXED"),
    ("--vsync 3", [3, 3, None, None], "FIFO"),
    ("--uncap --vsync on", [1, 1, -1, -1], "FIFO"),
    ("--uncap --vsync 2", [2, 2, 0, 0], "FIFO"),
])
def test_each_option_is_passed_on(box, flags, values, mode):
    variables = launched(box, *flags.split(), "--")
    assert (settings(variables), variables.get(MODE)) == (values, mode)


def test_a_variable_or_a_profile_does_as_a_flag_does(box):
    assert settings(launched(box, env={"TICKWARP_UNCAP": "1"})) == [0, 0, -1, -1]
    write_profile(box, "[Port]\nvsync = 2\n")
    assert settings(launched(box)) == [2, 2, None, None]


def test_the_users_variables_win(box):
    own = "dxgi.syncInterval = 2; [Other.exe]; d3d9.presentInterval=3"
    variables = launched(box, "--uncap", env={"DXVK_CONFIG": own, MODE: "FIFO"})
    assert (settings(variables), variables[MODE]) == ([2, 0, 0, 0], "FIFO")
    assert settings(variables, program="Other.exe") == [2, 3, 0, 0]
    assert settings(launched(box, "--uncap", env={"DXVK_FRAME_RATE": "40"})) == [0, 0, None, None]


@pytest.mark.parametrize("path, named", [
    ("dxvk.conf", ""), ("games/dxvk.conf", ""), ("my.conf", "{box}/my.conf"),
    ("games/my.conf", "Z:{box}\\games\\my.conf"), ("wine/dosdevices/c:/my.conf", "C:\\my.conf"),
])
def test_the_users_file_wins(box, path, named):
    file = ("# dxgi.syncInterval = 4\r\n d3d9.maxFrameRate = 45\r\n"
            "[Port.exe]\r\ndxgi.maxFrameRate = 50\r\n[Other.exe]\r\ndxgi.syncInterval = 2\r\n")
    (box.path / path).parent.mkdir(parents=True, exist_ok=True)
    (box.path / path).write_text(file)
    variables = launched(box, "--uncap", env={"DXVK_CONFIG_FILE": named.format(box=box.path),
                                              "WINEPREFIX": str(box.path / "wine")})
    assert settings(variables, file) == [0, 0, 50, 45]
    assert settings(variables, file, "Other.exe") == [2, 0, 0, 45]


def test_an_inner_launcher_replaces_the_outer_ones_entries(box):
    variables = launched(box, "--vsync", "off", TICKWARP, "--vsync", "2",
                         env={"DXVK_CONFIG": "d3d9.presentInterval=1"})
    assert settings(variables) == [2, 1, None, None]
