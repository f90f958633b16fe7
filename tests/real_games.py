"""Debian's games, and timing them by what reaches the X server."""
import dataclasses
import struct
import subprocess
import time

from harness import HELPERS, wait_until

COMMANDS = {
    "glxgears": "glxgears",
    "es2gears_x11": "es2gears_x11",
    "glmark2": "glmark2 -s 320x240 -b build:duration=1000",
    "chromium-bsu": "chromium-bsu --window --vidmode 0 --noaudio",
    "torus-trooper": "torus-trooper -window -nosound -res 320 240",
    "neverball": "neverball",
    "extremetuxracer": "etr",
    "criticalmass": "criticalmass +onlineCheck 0 +fullscreen 0",
    "xscreensaver gears": "/usr/libexec/xscreensaver/gears -window -geometry 320x240",
    "supertux2": "supertux2 --window --geometry 640x480 --renderer opengl --disable-sound "
                 "--disable-music",
    "blobby": "blobby",
    "rrootage": "rrootage -window -nosound -lowres",
    "titanion": "titanion -window -nosound -res 320 240",
    "trackballs": "trackballs",
    "armagetronad": "armagetronad",
    "xscreensaver glmatrix": "/usr/libexec/xscreensaver/glmatrix -window -geometry 320x240",
}
SETTINGS = {
    # llvmpipe's anisotropic filter has a loop with no bound, in which a frame can hang.
    ".neverball/neverballrc": "width 320\nheight 240\nplayer a\nfullscreen 0\n"
                              "reflection 0\nshadow 0\nbackground 0\naniso 0\n",
}
FRAMES_MIN = 20


@dataclasses.dataclass
class Presents:
    real_ns: list
    cpu_ns: list
    clock_lead_ns: list
    begun_ns: list
    last: int  # the number of the last frame

    @property
    def fps(self):
        return (len(self.real_ns) - 1) * 1e9 / (self.real_ns[-1] - self.real_ns[0])

    @property
    def clock_rate(self):
        lead = self.clock_lead_ns[-1] - self.clock_lead_ns[0]
        return 1 + lead / (self.real_ns[-1] - self.real_ns[0])


def read_stamps(path):
    if not path.exists() or path.stat().st_size == 0:
        return []
    with open(path, "rb") as file:
        (count,) = struct.unpack("q", file.read(8))
        return list(struct.iter_unpack("qqqq", file.read(32 * count)))


def write_settings(box):
    for name, text in SETTINGS.items():
        (box.path / name).parent.mkdir(exist_ok=True)
        (box.path / name).write_text(text)


def watch(box, display, words, seconds, settle=1.5, env=None):
    """Runs a command, and returns its presents from `settle` seconds after the first: for
    `seconds`, and at least FRAMES_MIN of them."""
    write_settings(box)
    path = box.path / "stamps"
    path.unlink(missing_ok=True)
    env = {"DISPLAY": display, "STAMP_FILE": str(path), **(env or {})}
    env["LD_PRELOAD"] = f"{HELPERS / 'libstamp.so'}:{env.get('LD_PRELOAD', '')}".rstrip(":")
    with open(box.path / "output", "w") as output:
        with box.start(*words, env=env, stdout=output, stderr=subprocess.STDOUT) as process:
            def stamps_so_far():
                assert process.poll() is None, (box.path / "output").read_text()
                return read_stamps(path)

            start_ns = wait_until(stamps_so_far)[0][0] + settle * 1e9
            time.sleep(settle + seconds)
            wait_until(lambda: sum(stamp[0] >= start_ns for stamp in stamps_so_far()) >= FRAMES_MIN)
            stamps = stamps_so_far()
    columns = zip(*(stamp for stamp in stamps if stamp[0] >= start_ns))
    return Presents(*map(list, columns), len(stamps) - 1)


def play(box, display, game, prefix, seconds, settle=1.5):
    words = [*prefix, *COMMANDS[game].split()]
    return watch(box, display, words, seconds, settle, {"STAMP_CLOCK": "1"})
