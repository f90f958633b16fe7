"""Real programs, set up to play the studio's tone as their music while they draw.

Each function writes a program's files into a studio, and returns its command.
"""
from harness import HELPERS
from real_games import write_settings
from runtimes.limited_games import direct3d, write_files

TONE_S = 120
RETROARCH_CONF = """
video_driver = gl
video_vsync = false
video_scale = 4
video_font_enable = false
menu_driver = rgui
menu_enable_widgets = false
audio_sync = true
audio_latency = 128
pause_nonactive = false
gamemode_enable = false
"""
# A floor to run and jump on, 200 tiles long and 19 high.
SUPERTUX_LEVEL = f"""
(supertux-level (version 3) (name "Floor")
  (sector (name "main") (music "tone.wav") (spawnpoint (name "main") (x 100) (y 400))
    (camera (name "Camera") (mode "normal"))
    (tilemap (solid #t) (z-pos 0) (width 200) (height 19)
      (tiles {"0 " * 200 * 16} {"8 " * 200} {"11 " * 200 * 2}))))
"""


def mpv(studio, driver="pulse"):
    studio.write_tone(TONE_S)
    return ["mpv", "--no-config", "--quiet", f"--ao={driver}", "--vo=gpu", "--gpu-sw",
            "--gpu-context=x11egl", "--gpu-dumb-mode=yes", "--audio-file=tone.wav",
            "av://lavfi:testsrc=size=256x128:rate=30"]


def retroarch(studio, driver="pulse"):
    write_files(studio.path, {"retroarch.cfg": f"{RETROARCH_CONF}audio_driver = {driver}\n"})
    return ["retroarch", "-c", "retroarch.cfg", "-L", HELPERS / "libretro-core.so"]


def supertux(studio):
    studio.write_tone(TONE_S)
    write_files(studio.path, {"floor.stl": SUPERTUX_LEVEL,
                              "config": "(supertux-config (audio (music_volume 100)))"})
    return ["supertux2", "--userdir", studio.path, "--window", "--geometry", "640x480",
            "--renderer", "opengl", "--disable-sound", studio.path / "floor.stl"]


def neverball(studio):
    """A file in the player's folder takes the place of the game's own."""
    studio.write_tone(TONE_S)
    write_settings(studio)
    with open(studio.path / ".neverball/neverballrc", "a") as settings:
        settings.write("music_volume 10\nsound_volume 0\n")
    (studio.path / ".neverball/bgm").mkdir()
    studio.run("mpv", "--no-config", "tone.wav", "--oac=libvorbis", "-o",
               ".neverball/bgm/track1.ogg")
    return ["neverball", "/usr/share/games/neverball/map-easy/easy.sol"]


def wine(studio):
    studio.write_tone(TONE_S)
    return direct3d("wined3d", ["limiter=hybrid", "sound=tone.wav", "side=256"], studio, 30)


GAMES = {"SuperTux": supertux, "Neverball": neverball, "mpv": mpv, "RetroArch": retroarch,
         "Wine": wine}
