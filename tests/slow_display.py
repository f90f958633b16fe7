"""A link to an X server that holds back whatever follows one of XInput's events.

A server that loses the processor does the same now and then. The server takes the link for
the owner of a game's window, so tickwarp cannot find that window.
"""
import contextlib
import itertools
import socket
import struct
import threading
import time

REPLY = 1
GENERIC_EVENT = 35
DELAY_S = 0.02


def address(number):
    return f"\0/tmp/.X11-unix/X{number}"


def pass_requests(client, server):
    with contextlib.suppress(OSError):
        while requests := client.recv(1 << 16):
            server.sendall(requests)
    with contextlib.suppress(OSError):
        server.shutdown(socket.SHUT_RDWR)


def pass_answers(client, server):
    with contextlib.suppress(OSError, struct.error), client, server, server.makefile("rb") as read:
        greeting = read.read(8)
        client.sendall(greeting + read.read(4 * struct.unpack_from("=H", greeting, 6)[0]))
        while message := read.read(32):
            if message[0] in (REPLY, GENERIC_EVENT):
                message += read.read(4 * struct.unpack_from("=I", message, 4)[0])
            client.sendall(message)
            if message[0] == GENERIC_EVENT:
                time.sleep(DELAY_S)


def serve(listener, display):
    with contextlib.suppress(OSError):
        while True:
            client, server = listener.accept()[0], socket.socket(socket.AF_UNIX)
            server.connect(address(display.lstrip(":")))
            for job in (pass_requests, pass_answers):
                threading.Thread(target=job, args=(client, server), daemon=True).start()


@contextlib.contextmanager
def slow_display(display):
    """Yields the name under which `display` is reached through the link."""
    with socket.socket(socket.AF_UNIX) as listener:
        for number in itertools.count(1000):
            with contextlib.suppress(OSError):
                listener.bind(address(number))
                break
        listener.listen()
        threading.Thread(target=serve, args=(listener, display), daemon=True).start()
        try:
            yield f":{number}"
        finally:
            listener.shutdown(socket.SHUT_RDWR)
