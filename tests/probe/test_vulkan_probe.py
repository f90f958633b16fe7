"""The probe on Vulkan games, on lavapipe."""
import base64
import re
import struct
import zlib

import pytest

from harness import HELPERS, TIMEOUT_S, values
from running import running
from validation import VALIDATED, complaints, is_below_ours

CUBE = ["vkcube", "--width", 160, "--height", 160]
GAME = HELPERS / "vulkan-game"
HOST = HELPERS / "vulkan-host"
RATES = ["--rates", "20,120"]
TRANSFER_SRC, COLOR_ATTACHMENT = 1, 16


def predict(method, left, up, corner):
    nearest = min((left, up, corner), key=lambda byte: abs(left + up - corner - byte))
    return [0, left, up, (left + up) // 2, nearest][method]


def read_png(data):
    """The rows of an 8-bit RGB picture, as lists of pixels."""
    width, height = struct.unpack(">II", data[16:24])
    packed, at = b"", 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at:at + 8])
        packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    stream = iter(zlib.decompress(packed))
    above = [0] * 3 * (width + 1)
    for _ in range(height):
        method, row = next(stream), [0] * 3
        for i in range(3 * width):
            row.append((next(stream) + predict(method, row[i], above[i + 3], above[i])) % 256)
        yield list(zip(row[3::3], row[4::3], row[5::3]))
        above = row


def told(game):
    return re.findall(r"told (\w+)", game.said())


def test_vkcube_is_frame_locked_and_the_validation_layer_finds_nothing(box, display):
    box.env |= VALIDATED
    result = box.probe(display, *RATES, "sh", "-c", 'exec "$@" >>said 2>&1', "sh", *CUBE)
    assert (result["verdict"], result["method"]) == ("frame-locked", "match")
    assert result["limiter"] == "vsync"
    assert result["rates"][-1]["speed"] == pytest.approx(2, rel=0.05)
    said = (box.path / "said").read_text()
    assert is_below_ours(said) and not complaints(said)


def test_vkcube_is_frame_locked_live(box, display):
    with running(box, *CUBE, env={"DISPLAY": display, **VALIDATED}, fps=60) as game:
        assert box.probe(display, "--live", "--pid", game.pid)["verdict"] == "frame-locked"
        game.draw()
        assert not complaints(game.said())


def test_pictures_are_upright_and_keep_their_colours(box, display):
    assert box.probe(display, *RATES, "--html", "page.html", GAME)["verdict"] == "time-based"
    stills = re.findall(r'data:image/png;base64,([^"]*)"', (box.path / "page.html").read_text())
    top, *_, bottom = read_png(base64.b64decode(stills[-1]))
    assert (top[0], top[-1], bottom[0]) == ((255, 0, 0), (0, 255, 0), (0, 0, 255))


@pytest.mark.parametrize("remakes, requests", [("suboptimal", ["suboptimal"]),
                                               ("outdated", ["suboptimal", "outdated"])])
def test_a_live_game_is_asked_for_one_new_swapchain_and_nothing_leaks(box, display, remakes,
                                                                      requests):
    with running(box, GAME, "tick=locked", f"remakes={remakes}", bare=True, fps=60,
                 env={"DISPLAY": display, **VALIDATED}) as game:
        assert told(game) == []
        assert box.probe(display, "--live", "--pid", game.pid)["verdict"] == "frame-locked"
        game.process.terminate()
        assert game.process.wait(TIMEOUT_S) == 0
    assert told(game) == requests
    assert is_below_ours(game.said()) and not complaints(game.said())


def test_a_live_game_that_keeps_its_swapchain_is_explained_and_plays_on(box, display):
    with running(box, GAME, "remakes=never", env={"DISPLAY": display, **VALIDATED}, fps=60) as game:
        result = box.probe(display, "--live", "--pid", game.pid, status=1)
        assert result["verdict"] == "inconclusive" and "no new swapchain" in result["reason"]
        game.draw()
        assert told(game) == ["suboptimal", "outdated"] and not complaints(game.said())


def test_only_a_probe_adds_to_a_swapchains_usage_and_only_what_the_surface_has(box, display):
    def usage_in_probe(supported):
        result = box.probe(display, "sh", "-c", f"exec {HOST} 0123 usages={supported} >seen",
                           status=1)
        assert "cannot be read back" in result["reason"]  # The stand-in has no images.
        return values((box.path / "seen").read_text())["usage"]

    both = TRANSFER_SRC | COLOR_ATTACHMENT
    plain = box.tickwarp("--fps", 1000, HOST, "0123", f"usages={both}")
    assert values(plain.stdout)["usage"] == COLOR_ATTACHMENT
    assert (usage_in_probe(both), usage_in_probe(COLOR_ATTACHMENT)) == (both, COLOR_ATTACHMENT)
