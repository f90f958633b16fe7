"""Real games and runtimes, each held by a limiter of its own and made to print its dts.

A `prepare` function takes a box and the rate to limit the game to. It writes the game's files, adds
to the box's environment, and returns the command. A `read` function takes the game's lines as
(real seconds, text), and yields (real seconds, dt) for each frame.
"""
import dataclasses
import os
import re
import shutil
import socket
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

HERE = Path(__file__).parent
LWJGL = "/usr/share/java/lwjgl.jar"
# A folder with DXVK's d3d11.dll and dxgi.dll. Without it there are no games on DXVK.
DXVK_DIR = os.environ.get("DXVK_DIR")
D3D_LIMITERS = ["sleep", "hybrid", "spin", "timer", "periodic", "event", "message", "present"]
FLIGHT_UNITS_PER_S = 1000


def read_dts(lines):
    for real_s, line in lines:
        if found := re.search(r"\bdt +(-?\d[\d.eE+-]*)", line):
            yield real_s, float(found[1])


@dataclasses.dataclass
class Game:
    prepare: Callable
    fps: int = 30
    read: Callable = read_dts
    settle_s: float = 1
    wine: bool = False
    frame_locked: bool = False


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def make_wine_prefix(box):
    """Xvfb's refresh rate is 0, and DXVK divides by it. Without these extensions Wine says 60."""
    quietly = {"timeout": 300, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    box.run("wine", "wineboot", **quietly)
    for extension in ("UseXRandR", "UseXVidMode"):
        box.run("wine", "reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", extension, "/d", "N",
                "/f", **quietly)
    box.run("wineserver", "-w")


def direct3d(layer, arguments, box, fps):
    box.env |= {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    if not Path(box.env.setdefault("WINEPREFIX", str(box.path / "wine")), "user.reg").exists():
        make_wine_prefix(box)
    (box.path / layer).mkdir(exist_ok=True)
    box.run("x86_64-w64-mingw32-gcc", "-O2", "-o", f"{layer}/game.exe", HERE / "d3d11.win.c",
            HERE.parent / "helpers" / "arguments.c", "-ld3d11", "-ldxguid", "-lwinmm")
    if layer == "DXVK":
        box.env |= {"WINEDLLOVERRIDES": "mscoree,mshtml=;d3d11,dxgi=n"}
        for name in ("d3d11.dll", "dxgi.dll"):
            shutil.copy(Path(str(DXVK_DIR), name), box.path / layer)
    return ["wine", f"{layer}/game.exe", f"fps={fps}", *arguments]


def python(limiter, box, fps):
    return ["/usr/bin/python3", HERE / "limited_python.py", limiter, fps]


def lwjgl(box, fps):
    box.run("javac", "-cp", LWJGL, "-d", ".", HERE / "Limited.java")
    return ["java", "-cp", f"{LWJGL}:.", "Limited", fps]


def godot(thread_model, box, fps, script="limited.gd"):
    """The jitter fix and delta smoothing would each round dt to the physics' or display's rate."""
    shutil.copytree(HERE / "godot", box.path, dirs_exist_ok=True)
    write_files(box.path, {"override.cfg": (
        f"[debug]\nsettings/fps/force_fps={fps}\n"
        f"[rendering]\nthreads/thread_model={thread_model}\n"
        "[physics]\ncommon/physics_jitter_fix=0.0\n[application]\nrun/delta_smoothing=false\n")})
    return ["godot3-runner", "--path", ".", "--resolution", "64x64", "--audio-driver", "Dummy",
            "--video-driver", "GLES2", "-s", script]


def openarena(box, fps):
    """The player flies straight down through the map at a steady speed, and each frame prints the
    position. The engine runs its commands twice a frame, so "wait 2" is one frame."""
    write_files(box.path / ".openarena" / "baseoa", {"fly.cfg": (
        'set report "viewpos; wait 2; vstr report"\n'
        "wait 20; noclip; +movedown; wait 60; vstr report\n")})
    settings = {"net_enabled": 0, "s_initsound": 0, "r_mode": -1, "r_customwidth": 160,
                "r_customheight": 120, "r_fullscreen": 0, "r_vertexlight": 1, "r_picmip": 4,
                "cg_draw2D": 0, "bot_enable": 0, "g_speed": FLIGHT_UNITS_PER_S, "com_maxfps": fps,
                "activeAction": "exec fly.cfg"}
    return ["openarena", *(word for item in settings.items() for word in ("+set", *item)),
            "+devmap", "oa_dm1"]


def read_flight(lines):
    last = None
    for real_s, line in lines:
        if found := re.match(r"\(-?\d+ -?\d+ (-?\d+)\) :", line):
            if last is not None:
                yield real_s, (last - int(found[1])) / FLIGHT_UNITS_PER_S
            last = int(found[1])


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def minetest(box, fps):
    """A mod on the client's side is given each frame's dt."""
    settings = {"fps_max": fps, "fps_max_unfocused": fps, "screen_w": 160, "screen_h": 120,
                "viewing_range": 20, "enable_shaders": "false", "enable_clouds": "false",
                "enable_sound": "false", "enable_client_modding": "true", "mg_name": "flat",
                "fixed_map_seed": 1, "chunksize": 2, "max_block_generate_distance": 2,
                "bind_address": "127.0.0.1", "enable_ipv6": "false"}
    write_files(box.path / ".minetest", {
        "minetest.conf": "".join(f"{name} = {value}\n" for name, value in settings.items()),
        "worlds/flat/world.mt": "gameid = minetest\n",
        "clientmods/mods.conf": "load_mod_dts = true\n",
        "clientmods/dts/mod.conf": "name = dts\n",
        "clientmods/dts/init.lua": 'minetest.register_globalstep(function(dt)\n'
                                   '    print("dt " .. dt)\nend)\n'})
    return ["minetest", "--go", "--worldname", "flat", "--port", free_port(), "--logfile", ""]


def direct3d_games(layer):
    games = {name: [f"limiter={name}"] for name in D3D_LIMITERS}
    games["locked"] = ["limiter=hybrid", "tick=locked"]
    return {f"{layer}-{name}": Game(partial(direct3d, layer, arguments), wine=True,
                                    frame_locked=name == "locked")
            for name, arguments in games.items()}


GAMES = {
    **direct3d_games("wined3d"),
    **(direct3d_games("DXVK") if DXVK_DIR else {}),
    "pygame-tick": Game(partial(python, "tick")),
    "pygame-tick_busy_loop": Game(partial(python, "tick_busy_loop")),
    "pyglet": Game(partial(python, "pyglet")),
    "LWJGL": Game(lwjgl),
    "Godot": Game(partial(godot, 1)),
    "Godot-threaded": Game(partial(godot, 2)),
    "OpenArena": Game(openarena, read=read_flight),
    # llvmpipe on two cores does not always draw this at 60, and it stalls as the world loads.
    "Minetest": Game(minetest, fps=15, settle_s=3),
}
