"""Playback through real PulseAudio and PipeWire servers, recorded from their null sinks."""
import subprocess
import time
from pathlib import Path

import numpy
import pytest

import awkward_play
import studio as studios
from harness import GAME, HELPERS, TICKWARP, wait_until
from running import running
from sounding_games import GAMES
from studio import HZ, Sound, listen

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("sound")]
HERE = Path(__file__).parent
SECONDS = 1.5
TONE, TONE32 = HELPERS / "tone", HELPERS / "tone-i386"
PLAY = ["/usr/bin/python3", HERE / "play.py"]
# Each player's server and command. The helper takes the length that tone.wav has.
PLAYERS = {
    "PulseAudio": ("pulseaudio", "paplay", "--latency-msec=80", "tone.wav"),
    "PulseAudio-simple": ("pulseaudio", TONE, "simple"),
    "ALSA": ("pulseaudio", "aplay", "-q", "-D", "pulse", "-B", "100000", "tone.wav"),
    "ALSA-mapped": ("pulseaudio", "aplay", "-qM", "-D", "plug:mapped", "-B", "100000", "tone.wav"),
    "ALSA-sleepy": ("pulseaudio", TONE, "alsa-sleepy"),
    "SDL2": ("pulseaudio", *PLAY, "sdl", "tone.wav"),
    "SDL2-ALSA": ("pulseaudio", "env", "SDL_AUDIODRIVER=alsa", *PLAY, "sdl", "tone.wav"),
    "SDL2-PipeWire": ("pipewire", *PLAY, "sdl", "tone.wav"),
    "OpenAL": ("pulseaudio", *PLAY, "openal", "tone.wav"),
    "OpenAL-ALSA": ("pulseaudio", "env", "ALSOFT_DRIVERS=alsa", *PLAY, "openal", "tone.wav"),
    "PipeWire": ("pipewire", "pw-play", "tone.wav"),
    "PipeWire-dlopened": ("pipewire", TONE, "pipewire"),
    "PulseAudio-32": ("pulseaudio", TONE32, "simple"),
    "ALSA-32": ("pulseaudio", TONE32, "alsa"),
    "PipeWire-32": ("pipewire", TONE32, "pipewire"),
}
# These print their clock and how much of their sound has been heard.
REPORTING = ["PulseAudio-simple", "ALSA-sleepy", "PipeWire-dlopened"]


@pytest.fixture(scope="module", name="pulseaudio")
def pulseaudio_fixture(tmp_path_factory):
    with studios.pulseaudio(tmp_path_factory.mktemp("pulse")) as studio:
        yield studio


@pytest.fixture(scope="module", name="pipewire")
def pipewire_fixture(tmp_path_factory):
    with studios.pipewire(tmp_path_factory.mktemp("pw")) as studio:
        yield studio


def prepare(request, player, seconds):
    """The player's studio, and the command that plays a tone of this length."""
    server, *words = PLAYERS[player]
    if words[0] == TONE32 and not TONE32.exists():
        pytest.skip("needs a 32-bit build")
    studio = request.getfixturevalue(server)
    studio.write_tone(seconds)
    return studio, words + [seconds] * (words[0] in (TONE, TONE32))


def record_clean(request, studio, *words):
    # Load can cause a gap, but cannot hide one, so one clean recording is proof enough.
    for _ in range(4):
        sound, done = studio.record(TICKWARP, *words, stderr=subprocess.DEVNULL)
        if sound.gaps == sound.clicks == 0:
            break
    print(f"\n{request.node.name}: {sound}")
    assert (sound.gaps, sound.clicks) == (0, 0)
    return sound, done


def assert_keeps_step(done):
    clock_us, heard_us = numpy.loadtxt(done.stdout.splitlines()).T
    skipped = len(clock_us) // 3
    slope = numpy.polyfit(clock_us[skipped:], heard_us[skipped:], 1)[0]
    assert slope == pytest.approx(1, rel=0.1)


@pytest.mark.parametrize("speed", [0.25, 4])
@pytest.mark.parametrize("player", ["PulseAudio", "ALSA", "SDL2", "OpenAL", "PipeWire"])
def test_real_sound_keeps_its_pitch_and_length(request, player, speed):
    studio, words = prepare(request, player, SECONDS)
    sound, _ = record_clean(request, studio, "--speed", speed, *words)
    assert sound.hz == pytest.approx(HZ, rel=0.005)
    assert sound.seconds == pytest.approx(SECONDS, rel=0.15)


@pytest.mark.parametrize("speed", [0.1, 0.5, 2, 8])
@pytest.mark.parametrize("player", PLAYERS)
def test_sound_follows_the_speed(request, player, speed):
    # A player that ends without a drain loses its last buffer.
    seconds = SECONDS * speed + 0.1
    studio, words = prepare(request, player, seconds)
    sound, done = record_clean(request, studio, "--audio", "follow", "--speed", speed, *words)
    assert sound.hz == pytest.approx(HZ * speed, rel=0.005)
    assert 0.85 * SECONDS < sound.seconds < 1.05 * seconds / speed
    if player in REPORTING:
        assert_keeps_step(done)


@pytest.mark.parametrize("audio, speed", [("mute", 0.5), ("mute", 2), ("follow", 20)])
@pytest.mark.parametrize("player", REPORTING)
def test_silent_sound_keeps_step(request, player, audio, speed):
    studio, words = prepare(request, player, SECONDS * speed)
    sound, done = studio.record(TICKWARP, "--audio", audio, "--speed", speed, *words)
    # A PipeWire stream can fill one buffer by itself while it is being destroyed.
    assert sound.seconds <= (0.025 if "PipeWire" in player else 0)
    assert_keeps_step(done)


def test_a_stream_may_be_destroyed_while_the_tape_still_asks_for_its_sound(pipewire):
    for _ in range(40):
        pipewire.tickwarp("--audio", "follow", "--speed", 100, TONE, "pipewire", 0.5)


@pytest.mark.parametrize("player", ["PulseAudio", "ALSA", "PipeWire", "SDL2", "OpenAL"])
def test_sound_follows_live_changes_and_a_pause(request, player):
    studio, words = prepare(request, player, 60)
    script = f'"$@" & exec {GAME} frames=1000000000 sleep_us=5000'
    with studio.recording() as samples, \
            running(studio, "sh", "-c", script, "sh", *words, audio="follow") as game:
        wait_until(lambda: Sound(samples()).seconds)
        for orders, speed in [("speed=0.5", 0.5), ("speed=2", 2), ("pause", 0), ("resume", 2),
                              ("audio=mute", 0), ("speed=1", 1), ("audio=real speed=3", 1)]:
            game.ctl(*orders.split())
            wait_until(lambda: abs(listen(samples).hz - HZ * speed) <= 0.005 * HZ * speed, 5)


@pytest.mark.parametrize("audio, speed", [("real", 1), ("follow", 0.5), ("follow", 1),
                                          ("follow", 4)])
@pytest.mark.parametrize("habit", [name for name in vars(awkward_play)
                                   if name.startswith(("alsa_", "pulse_", "pipewire_"))])
def test_a_rare_use_of_a_library_works_as_without_a_tape(request, habit, audio, speed):
    studio = request.getfixturevalue("pipewire" if "pipewire" in habit else "pulseaudio")
    done = studio.tickwarp("--audio", audio, "--speed", speed, "/usr/bin/python3",
                           awkward_play.__file__, habit)
    assert "real speed" not in done.stderr


def test_a_player_that_drains_is_not_said_to_keep_its_speed(request):
    studio, words = prepare(request, "PipeWire", 0.3)
    assert "real speed" not in studio.tickwarp("--audio=follow", "--speed=2", *words).stderr


def test_a_live_change_of_speed_names_the_option(request):
    studio, words, _ = paced_program(request, "RetroArch", "sdl2")
    with running(studio, *words) as game:
        game.draw(60)
        assert "start the game with" in game.ctl("audio=follow", status=1).stderr
        game.ctl("speed=0.5")
        wait_until(lambda: "--audio follow" in game.said())


@pytest.fixture(scope="module", name="wine")
def wine_fixture(pulseaudio):
    pulseaudio.env |= {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    pulseaudio.run("x86_64-w64-mingw32-gcc", "-o", "tone.exe", HERE / "tone.win.c", "-lwinmm")
    pulseaudio.run("wine", "wineboot", timeout=300, stdout=None, stderr=subprocess.DEVNULL)
    pulseaudio.run("wineserver", "-w")
    return pulseaudio


@pytest.mark.parametrize("audio, speed", [("real", 0.25), ("real", 0.5), ("follow", 0.25),
                                          ("follow", 0.5), ("follow", 2), ("mute", 0.5)])
def test_wines_sound_is_unbroken(request, wine, audio, speed):
    pitch = 1 if audio == "real" else speed
    wine.write_tone(SECONDS * pitch)
    sound, _ = record_clean(request, wine, "--audio", audio, "--speed", speed, "sh", "-c",
                            "wine tone.exe tone.wav; wineserver -k; wineserver -w")
    if audio == "mute":
        assert sound.seconds == 0
    else:
        assert sound.hz == pytest.approx(HZ * pitch, rel=0.005)
        assert sound.seconds == pytest.approx(SECONDS, rel=0.15)


def paced_program(request, program, driver):
    """The studio, the command and the frame rate of a program that is paced by its sound."""
    studio = request.getfixturevalue("pipewire" if driver == "pipewire" else "pulseaudio")
    studio.env |= {"DISPLAY": request.getfixturevalue("display"), "LP_NUM_THREADS": "0"}
    return studio, GAMES[program](studio, driver), {"mpv": 30, "RetroArch": 60}[program]


def assert_rate_becomes(request, game, fps):
    def has_become():
        frames, start = game.status()["frames"], time.monotonic()
        time.sleep(2)
        measured = (game.status()["frames"] - frames) / (time.monotonic() - start)
        print(f"\n{request.node.name}: {measured:.1f} FPS for {fps}")
        return measured == pytest.approx(fps, rel=0.08)

    wait_until(has_become, 12)


PACED = [("mpv", "pulse"), ("mpv", "alsa"), ("mpv", "pipewire"), ("RetroArch", "pulse"),
         ("RetroArch", "alsa")]


@pytest.mark.parametrize("program, driver", PACED)
def test_a_program_that_its_sound_paces_follows_the_speed(request, program, driver):
    studio, words, fps = paced_program(request, program, driver)
    with running(studio, *words, audio="follow", speed=0.5) as game:
        assert_rate_becomes(request, game, fps / 2)
        game.ctl("speed=2")
        assert_rate_becomes(request, game, fps * 2)
        game.ctl("speed=1", "pause")
        frames = game.status()["frames"]
        game.ctl("step", 5)
        game.becomes(frames=frames + 5)
        game.ctl("resume")
        assert_rate_becomes(request, game, fps)
        assert not game.status()["paced_by_sound"] and "--audio" not in game.said()


@pytest.mark.parametrize("program, driver", PACED)
def test_real_sound_that_paces_a_program_is_named(request, program, driver):
    studio, words, _ = paced_program(request, program, driver)
    with running(studio, *words, speed=0.5) as game:
        wait_until(lambda: "--audio follow" in game.said())
        # PipeWire calls the program, so nothing shows that its loop depends on that.
        if driver != "pipewire":
            game.becomes(paced_by_sound=True)
            game.process.terminate()
            wait_until(lambda: "but paced by its sound" in game.said())


@pytest.mark.parametrize("driver", ["pulse", "alsa"])
def test_the_probe_names_sound_as_the_limiter(request, driver):
    studio, words, fps = paced_program(request, "RetroArch", driver)
    result = studio.probe(studio.env["DISPLAY"], "--rates", "30,120", *words)
    assert (result["verdict"], result["limiter"]) == ("frame-locked", "sound")
    assert result["own_limit_fps"] == pytest.approx(fps, rel=0.05)
    assert result["suggest"].endswith("--cap-follows-speed --audio follow %command%")


@pytest.mark.parametrize("audio, is_hooked", [("real", False), ("follow", True)])
def test_real_sound_is_not_hooked(request, audio, is_hooked):
    studio, words = prepare(request, "PulseAudio-simple", 0.1)
    said = studio.tickwarp("--verbose", "--speed", 2, "--audio", audio, *words).stderr
    assert ("pa_stream_write" in said) == is_hooked


def test_the_recording_shows_an_underrun(request):
    studio, words = prepare(request, "PulseAudio", 3)
    script = '"$@" & sleep 1.5; kill -STOP $!; sleep 0.3; kill -CONT $!; wait'
    sound, _ = studio.record("sh", "-c", script, "sh", *words)
    assert sound.gaps > 0 and sound.clicks > 0
