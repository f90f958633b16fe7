"""Real games that start in a level, and a player who presses their keys."""
import random
import subprocess
import time
from pathlib import Path

from real_games import write_settings
from runtimes.limited_games import write_files
from runtimes.sounding_games import SUPERTUX_LEVEL


def supertux(box):
    write_files(box.path, {"floor.stl": SUPERTUX_LEVEL})
    return ["supertux2", "--window", "--geometry", "640x480", "--renderer", "opengl",
            "--disable-sound", "--disable-music", "floor.stl"]


def neverball(box):
    write_settings(box)
    return ["neverball", "/usr/share/games/neverball/map-easy/easy.sol"]


def openarena(box, **more):
    settings = {"net_enabled": 0, "s_initsound": 0, "r_mode": -1, "r_customwidth": 160,
                "r_customheight": 120, "r_fullscreen": 0, "r_vertexlight": 1, "r_picmip": 4,
                "bot_enable": 0, **more}
    return ["openarena", *(word for item in settings.items() for word in ("+set", *item)),
            "+devmap", "oa_dm1"]


def wine(box):
    box.env |= {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    box.run("x86_64-w64-mingw32-gcc", "-o", "hopper.exe", Path(__file__).parent / "hopper.win.c",
            "-ld3d9")
    box.run("wine", "wineboot", timeout=300, stdout=None, stderr=subprocess.DEVNULL)
    box.run("wineserver", "-w")
    return ["wine", "hopper.exe"]


# Each game, with the keys that are pressed in it.
GAMES = {
    "SuperTux": (supertux, ["Right", "Right", "Left", "space", "Control_L"]),
    "Neverball": (neverball, ["Up", "Left", "Right", "Down"]),
    "OpenArena": (openarena, ["w", "a", "d", "space", "Control_L"]),
    "Wine": (wine, ["Right", "Left", "space"]),
}


def play(box, keys, seconds):
    """Holds keys, moves the mouse and clicks, at random."""
    chance = random.Random(1)
    box.run("xdotool", "mousemove", 100, 100)
    end_s = time.monotonic() + seconds
    while time.monotonic() < end_s:
        key = chance.choice(keys)
        x, y = chance.randint(-6, 6), chance.randint(-3, 3)
        moves = [word for way in (1, 1, 1, -1, -1, -1)
                 for word in ("mousemove_relative", "--", way * x, way * y, "sleep", 0.03)]
        click = ["click", 1] if chance.random() < 0.3 else []
        box.run("xdotool", "keydown", key, *moves, *click, "sleep", chance.random() * 0.7,
                "keyup", key)
