"""Plays a mono WAV file through SDL's mixer or OpenAL's: play.py sdl|openal FILE."""
import ctypes
import sys
import time
import wave

AL_FORMAT_MONO16, AL_BUFFER, AL_SOURCE_STATE, AL_PLAYING = 0x1101, 0x1009, 0x1010, 0x1012


def play_sdl(path):
    import pygame
    pygame.mixer.init(buffer=2048)
    channel = pygame.mixer.Sound(path).play()
    while channel.get_busy():
        time.sleep(0.05)


def play_openal(path):
    al = ctypes.CDLL("libopenal.so.1")
    al.alcOpenDevice.restype = al.alcCreateContext.restype = ctypes.c_void_p
    device = ctypes.c_void_p(al.alcOpenDevice(None))
    al.alcMakeContextCurrent(ctypes.c_void_p(al.alcCreateContext(device, None)))
    buffer, source, state = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_int(AL_PLAYING)
    al.alGenBuffers(1, ctypes.byref(buffer))
    al.alGenSources(1, ctypes.byref(source))
    with wave.open(path) as file:
        data = file.readframes(file.getnframes())
        al.alBufferData(buffer, AL_FORMAT_MONO16, data, len(data), file.getframerate())
    al.alSourcei(source, AL_BUFFER, buffer)
    al.alSourcePlay(source)
    while state.value == AL_PLAYING:
        time.sleep(0.05)
        al.alGetSourcei(source, AL_SOURCE_STATE, ctypes.byref(state))
    al.alcCloseDevice(device)


{"sdl": play_sdl, "openal": play_openal}[sys.argv[1]](sys.argv[2])
