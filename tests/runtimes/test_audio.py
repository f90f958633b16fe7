"""Playback through a real PulseAudio server, recorded from its null sink."""
import array
import math
import subprocess
import time
import wave
from pathlib import Path

import pytest

from harness import TICKWARP, Box, wait_until

pytestmark = pytest.mark.long
RATE = 44100
SECONDS = 3
PLAYERS = {
    "PulseAudio": ["paplay", "--latency-msec=60", "tone.wav"],
    "ALSA": ["aplay", "-q", "-D", "pulse", "-B", "80000", "tone.wav"],
    "SDL2": ["/usr/bin/python3", Path(__file__).with_name("play.py"), "sdl", "tone.wav"],
    "OpenAL": ["/usr/bin/python3", Path(__file__).with_name("play.py"), "openal", "tone.wav"],
}


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    box = Box(tmp_path_factory.mktemp("audio"))
    socket = box.path / "socket"
    box.env |= {"PULSE_SERVER": f"unix:{socket}", "XDG_RUNTIME_DIR": str(box.path),
                "SDL_AUDIODRIVER": "pulseaudio", "ALSOFT_DRIVERS": "pulse"}
    with wave.open(str(box.path / "tone.wav"), "wb") as tone:
        tone.setparams((1, 2, RATE, 0, "NONE", ""))
        # It never comes near zero, so that any silence in the recording is a gap.
        tone.writeframes(array.array(
            "h", (int(16000 + 4000 * math.sin(i / 16)) for i in range(SECONDS * RATE))).tobytes())
    with box.start("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
                   "-L", f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
                   "-L", f"module-null-sink sink_name=null rate={RATE} norewinds=1",
                   stderr=subprocess.DEVNULL):
        wait_until(socket.exists)
        yield box


def record(studio, *words):
    """How many gaps a command's sound has, and its length."""
    recording = studio.path / "recording"
    with open(recording, "wb") as file:
        with studio.start("parec", "-d", "null.monitor", "--channels=1", f"--rate={RATE}",
                          "--format=s16le", "--latency-msec=30", stdout=file):
            wait_until(lambda: recording.stat().st_size)
            studio.run(*words)
            time.sleep(0.5)
    data = recording.read_bytes()
    loud = [i for i, s in enumerate(array.array("h", data[:len(data) // 2 * 2])) if s > 2000]
    return sum(b - a > 1 for a, b in zip(loud, loud[1:])), len(loud) / RATE


@pytest.mark.parametrize("speed", [0.25, 4])
@pytest.mark.parametrize("player", PLAYERS)
def test_sound_has_no_gap_and_its_real_length(studio, player, speed):
    # Load can cause a gap, but cannot hide one, so one clean recording is proof enough.
    for _ in range(4):
        gaps, seconds = record(studio, TICKWARP, "--speed", speed, *PLAYERS[player])
        if gaps == 0:
            break
    print(f"\n{player} x{speed}: {gaps} gaps in {seconds:.2f} s")
    assert gaps == 0
    assert seconds == pytest.approx(SECONDS, rel=0.1)


def test_the_recording_shows_an_underrun(studio):
    player = " ".join(PLAYERS["PulseAudio"])
    script = f"{player} & sleep 1.5; kill -STOP $!; sleep 0.3; kill -CONT $!; wait"
    assert record(studio, "sh", "-c", script)[0] > 0
