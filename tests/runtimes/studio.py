"""Private sound servers with a null sink, and the measuring of what is recorded from it."""
import contextlib
import subprocess
import time
import wave

import numpy

from harness import Box, wait_until

RATE = 48000
HZ = 1000
# The tone swings about this level and never comes near zero, so any silence in it is a gap.
LEVEL, SWING = 16000, 4000

PIPEWIRE_CONF = """
context.properties = { core.daemon = true, core.name = pipewire-0, support.dbus = false,
                       default.clock.min-quantum = 1024 }
context.spa-libs = { audio.convert.* = audioconvert/libspa-audioconvert,
                     support.* = support/libspa-support }
context.modules = [
    { name = libpipewire-module-protocol-native } { name = libpipewire-module-metadata }
    { name = libpipewire-module-spa-node-factory } { name = libpipewire-module-client-node }
    { name = libpipewire-module-access } { name = libpipewire-module-adapter }
    { name = libpipewire-module-link-factory } { name = libpipewire-module-session-manager }
]
context.objects = [
    { factory = metadata, args = { metadata.name = default } }
    { factory = adapter, args = { factory.name = support.null-audio-sink, node.name = "null-sink",
                                  media.class = Audio/Sink, audio.position = [ FL FR ] } }
]
"""


class Studio(Box):
    recorder: list[str]

    def __init__(self, path):
        super().__init__(path)
        nowhere = f"unix:path={path}/no-bus"
        self.env |= {"XDG_RUNTIME_DIR": str(path), "PULSE_SERVER": f"unix:{path}/socket",
                     "DBUS_SESSION_BUS_ADDRESS": nowhere, "DBUS_SYSTEM_BUS_ADDRESS": nowhere}

    def write_tone(self, seconds, rate=44100):
        with wave.open(str(self.path / "tone.wav"), "wb") as tone:
            tone.setparams((1, 2, rate, 0, "NONE", ""))
            phase = 2 * numpy.pi * HZ / rate * numpy.arange(int(seconds * rate))
            tone.writeframes((LEVEL + SWING * numpy.sin(phase)).astype("<i2").tobytes())

    @contextlib.contextmanager
    def recording(self):
        """Yields a function that returns the samples so far."""
        path = self.path / "recording"

        def samples():
            return numpy.fromfile(path, "<i2", path.stat().st_size // 2).astype(float)

        with open(path, "wb") as file, self.start(*self.recorder, stdout=file):
            wait_until(lambda: path.stat().st_size)
            yield samples

    def record(self, *words, **more):
        """Returns a command's sound and what it printed."""
        with self.recording() as samples:
            done = self.run(*words, timeout=60, **more)
            time.sleep(0.3)
            return Sound(samples()), done


class Sound:
    """The figures of a recording, from its first sound to its last."""

    def __init__(self, samples):
        loud = numpy.flatnonzero(samples > LEVEL / 4)
        self.seconds = len(loud) / RATE
        self.gaps = int((numpy.diff(loud) > 1).sum())
        self.hz, self.clicks = 0.0, 0
        if self.seconds < 0.1:
            return
        tone = samples[loud[0] + RATE // 50:loud[-1] - RATE // 50]
        tone = tone - tone.mean()
        size = 1 << 21
        spectrum = numpy.abs(numpy.fft.rfft(tone * numpy.hanning(len(tone)), size))
        lowest = size * 20 // RATE
        self.hz = (lowest + spectrum[lowest:].argmax()) * RATE / size
        # Each sample of a pure tone follows from the two before it.
        error = tone[2:] + tone[:-2] - 2 * numpy.cos(2 * numpy.pi * self.hz / RATE) * tone[1:-1]
        self.clicks = int((numpy.abs(error) > SWING / 20).sum())

    def __str__(self):
        return f"{self.hz:.1f} Hz for {self.seconds:.2f} s, {self.gaps} gaps, {self.clicks} clicks"


def listen(samples, skip=0.5, seconds=0.6):
    """Waits for what the server has buffered to pass, and returns the sound after it."""
    start = len(samples()) + int(skip * RATE)
    wait_until(lambda: len(samples()) > start + seconds * RATE)
    return Sound(samples()[start:])


@contextlib.contextmanager
def pulseaudio(path):
    studio = Studio(path)
    socket = studio.path / "socket"
    studio.env |= {"SDL_AUDIODRIVER": "pulseaudio", "ALSOFT_DRIVERS": "pulse"}
    studio.recorder = ["parec", "-d", "null.monitor", "--channels=1", f"--rate={RATE}",
                       "--format=s16le", "--latency-msec=30"]
    (studio.path / ".asoundrc").write_text(
        "pcm.!default pulse\npcm.mapped { type mmap_emul slave.pcm pulse }\n")
    with studio.start("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1",
                      "--use-pid-file=no",
                      "-L", f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
                      "-L", f"module-null-sink sink_name=null rate={RATE} norewinds=1",
                      stderr=subprocess.DEVNULL):
        wait_until(socket.exists)
        yield studio


@contextlib.contextmanager
def pipewire(path):
    studio = Studio(path)
    studio.env |= {"SDL_AUDIODRIVER": "pipewire"}
    studio.recorder = ["pw-record", "-P", "{ stream.capture.sink = true }", "--channels=1",
                       f"--rate={RATE}", "--format=s16", "--latency=20ms", "-"]
    (studio.path / "server.conf").write_text(PIPEWIRE_CONF)
    with studio.start("pipewire", "-c", studio.path / "server.conf", stderr=subprocess.DEVNULL):
        wait_until((studio.path / "pipewire-0").exists)
        # Only WirePlumber's policy runs, which links streams. It looks for no device.
        with studio.start("wireplumber", "-c", "policy.conf", stderr=subprocess.DEVNULL):
            wait_until(lambda: "null-sink" in studio.run("pw-link", "-i").stdout)
            for key in "default.audio.sink", "default.audio.source":
                studio.run("pw-metadata", 0, key, '{ "name": "null-sink" }', "Spa:String:JSON")
            yield studio
