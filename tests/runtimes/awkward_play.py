"""Uses a sound library in a way that is allowed but rare, and asserts that it behaves as usual."""
import ctypes
import errno
import struct
import sys
import time
from ctypes import CFUNCTYPE, byref, c_long, c_size_t, c_ulong, c_void_p

RATE = 48000
ALSA_MAPPED, ALSA_WRITTEN = 0, 3
ALSA_SETUP, ALSA_PREPARED, ALSA_RUNNING = 1, 2, 3
PULSE_CONTEXT_READY, PULSE_STREAM_READY = 4, 2
PIPEWIRE_PROCESS = 8


def until(condition, turn):
    end = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < end
        turn()


def make(function, *arguments):
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def open_alsa(name, access):
    alsa, pcm = ctypes.CDLL("libasound.so.2"), c_void_p()
    assert alsa.snd_pcm_open(byref(pcm), name, 0, 0) == 0
    assert alsa.snd_pcm_set_params(pcm, 2, access, 1, RATE, 1, 200000) == 0
    return alsa, pcm


def alsa_fills_its_mapping_and_then_starts():
    def commit():
        areas, offset, count = c_void_p(), c_ulong(), c_ulong(1000)
        assert alsa.snd_pcm_mmap_begin(pcm, byref(areas), byref(offset), byref(count)) == 0
        assert alsa.snd_pcm_mmap_commit(pcm, offset, count) == count.value
        return count.value

    alsa, pcm = open_alsa(b"mapped", ALSA_MAPPED)
    alsa.snd_pcm_avail_update(pcm)
    assert 0 in (commit() for _ in range(100))
    assert alsa.snd_pcm_state(pcm) == ALSA_PREPARED
    assert alsa.snd_pcm_start(pcm) == 0
    assert alsa.snd_pcm_state(pcm) == ALSA_RUNNING


def alsa_starts_before_its_buffer_is_full():
    alsa, pcm = open_alsa(b"pulse", ALSA_WRITTEN)
    assert alsa.snd_pcm_writei(pcm, bytes(2 * 7000), c_long(7000)) == 7000
    assert alsa.snd_pcm_start(pcm) == 0


def alsa_drains_without_blocking():
    alsa, pcm = open_alsa(b"pulse", ALSA_WRITTEN)
    assert alsa.snd_pcm_writei(pcm, bytes(RATE), c_long(RATE // 2)) == RATE // 2
    alsa.snd_pcm_nonblock(pcm, 1)
    assert alsa.snd_pcm_drain(pcm) in (0, -errno.EAGAIN)
    until(lambda: alsa.snd_pcm_state(pcm) == ALSA_SETUP, lambda: time.sleep(0.01))


class Pulse:
    def __init__(self):
        self.pa = pa = ctypes.CDLL("libpulse.so.0")
        self.loop = make(pa.pa_mainloop_new)
        context = make(pa.pa_context_new, make(pa.pa_mainloop_get_api, self.loop), b"test")
        pa.pa_context_connect(context, None, 0, None)
        until(lambda: pa.pa_context_get_state(context) == PULSE_CONTEXT_READY, self.turn)
        self.stream = make(pa.pa_stream_new, context, b"test", struct.pack("III", 3, RATE, 1), None)

    def turn(self):
        self.pa.pa_mainloop_iterate(self.loop, 0, None)

    def connect(self):
        attr = struct.pack("5i", -1, RATE // 5, -1, -1, -1)
        self.pa.pa_stream_connect_playback(self.stream, None, attr, 0, None, None)

    def write(self, size):
        assert self.pa.pa_stream_write(self.stream, bytes(size), c_size_t(size), None,
                                       c_long(0), 0) == 0


def pulse_disconnects_in_its_callback():
    @CFUNCTYPE(None, c_void_p, c_size_t, c_void_p)
    def on_request(stream, size, data):
        sizes.append(size)
        pulse.write(size)
        pulse.pa.pa_stream_disconnect(pulse.stream)

    sizes, pulse = [], Pulse()
    pulse.pa.pa_stream_set_write_callback(pulse.stream, on_request, None)
    pulse.connect()
    until(lambda: pulse.pa.pa_stream_get_state(pulse.stream) > PULSE_STREAM_READY, pulse.turn)
    assert len(sizes) == 1


def pulse_fills_once_and_waits_for_the_start():
    starts, pulse = [], Pulse()
    on_start = CFUNCTYPE(None, c_void_p, c_void_p)(lambda *_: starts.append(True))
    pulse.pa.pa_stream_set_started_callback(pulse.stream, on_start, None)
    pulse.connect()
    until(lambda: pulse.pa.pa_stream_get_state(pulse.stream) == PULSE_STREAM_READY, pulse.turn)
    pulse.write(pulse.pa.pa_stream_writable_size(pulse.stream))
    until(lambda: starts, pulse.turn)


class PipeWire:
    """A stream that calls `process` on the main loop, after it has filled a buffer."""

    def __init__(self):
        self.pw = pw = ctypes.CDLL("libpipewire-0.3.so.0")
        pw.pw_init(None, None)
        self.loop = make(pw.pw_main_loop_new, None)
        context = make(pw.pw_context_new, make(pw.pw_main_loop_get_loop, self.loop), None, None)
        core = make(pw.pw_context_connect, context, None, None)
        kind = make(pw.pw_properties_new_string, b"media.type=Audio media.category=Playback")
        self.stream = make(pw.pw_stream_new, core, b"test", kind)
        self.kept = []

    def listen(self, process):
        def fill(data):
            buffer = make(self.pw.pw_stream_dequeue_buffer, self.stream)
            if buffer:
                # These lead from the buffer to the size of its first chunk.
                pointer = buffer.value
                for offset in 0, 16, 32:
                    pointer = c_void_p.from_address(pointer + offset).value
                ctypes.c_uint32.from_address(pointer + 4).value = 512
                self.pw.pw_stream_queue_buffer(self.stream, buffer)
                process()

        callback = CFUNCTYPE(None, c_void_p)(fill)
        hook, events = (c_void_p * 6)(), (c_void_p * 12)()
        events[PIPEWIRE_PROCESS] = ctypes.cast(callback, c_void_p)
        self.kept += [callback, hook, events]
        self.pw.pw_stream_add_listener(self.stream, hook, events, None)
        return hook

    def run(self):
        # This object asks for raw audio, in 16 bits and one channel.
        properties = [(1, 3, 1), (2, 3, 1), (0x10001, 3, 0x103), (0x10003, 4, RATE),
                      (0x10004, 4, 1)]
        pod = struct.pack("4I", 128, 15, 0x40003, 3) + b"".join(
            struct.pack("6I", key, 0, 4, kind, value, 0) for key, kind, value in properties)
        assert self.pw.pw_stream_connect(self.stream, 1, -1, 1 | 4, (ctypes.c_char_p * 1)(pod),
                                         1) == 0
        self.pw.pw_main_loop_run(self.loop)

    def quit(self):
        self.pw.pw_main_loop_quit(self.loop)


def pipewire_disconnects_in_its_callback():
    def process():
        calls.append(pipewire.pw.pw_stream_disconnect(pipewire.stream))
        pipewire.quit()

    calls, pipewire = [], PipeWire()
    pipewire.listen(process)
    pipewire.run()
    assert calls == [0]


def pipewire_replaces_its_listener():
    calls, pipewire = [], PipeWire()
    hook = pipewire.listen(lambda: calls.append("old"))
    # This is spa_hook_remove, which the headers define.
    following, previous, _, _, removed, _ = hook
    c_void_p.from_address(previous).value = following
    c_void_p.from_address(following + 8).value = previous
    if removed:
        CFUNCTYPE(None, c_void_p)(removed)(hook)
    pipewire.listen(lambda: (calls.append("new"), pipewire.quit()))
    pipewire.run()
    assert set(calls) == {"new"}


if __name__ == "__main__":
    globals()[sys.argv[1]]()
