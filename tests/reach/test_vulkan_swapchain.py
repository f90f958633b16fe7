"""What the Vulkan layer does to swapchains and presents, and that all of it is valid Vulkan."""
import pytest

from harness import HELPERS, values, wait_until
from running import running
from validation import VALIDATED, complaints, is_below_ours

IMMEDIATE, MAILBOX, FIFO, RELAXED = range(4)
SHARED_DEMAND, SHARED_CONTINUOUS, LATEST_READY = 1000111000, 1000111001, 1000361000
CUBE = ["vkcube", "--width", 200, "--height", 200]


def host(box, *settings, **options):
    """What the stand-in driver saw, and what the shim said."""
    done = box.preloaded(HELPERS / "vulkan-host", "0123", *settings, **options)
    return values(done.stdout), done.stderr


def test_the_fence_waits_for_the_presents_semaphores_and_leaves_them_signalled(box):
    assert host(box, fps=500)[0]["waits"] == [2 * 20, 0]
    assert host(box, fps=500, pace="smooth")[0]["waits"] == [0, 0]


def test_only_the_shared_modes_are_left_alone(box):
    seen, said = host(box, f"mode={LATEST_READY}", vsync="off")
    assert (seen["mode"], said) == (IMMEDIATE, "")
    for mode in SHARED_DEMAND, SHARED_CONTINUOUS:
        seen, said = host(box, f"mode={mode}", vsync="off")
        assert seen["mode"] == mode and "own vsync stays" in said


@pytest.mark.parametrize("vsync, settings, images", [
    ("mailbox", "images=2", 3), ("mailbox", "images=2 most=2", 2), ("mailbox", "images=5", 5),
    ("mailbox", "images=2 least=4", 4), ("mailbox", f"images=2 mode={MAILBOX}", 2),
    ("off", "images=2", 2), ("off", "images=2 least=3", 3), ("on", "images=2 least=3", 2)])
def test_a_new_mode_gets_the_images_that_it_needs_and_no_more(box, vsync, settings, images):
    assert host(box, *settings.split(), vsync=vsync)[0]["images"] == images


@pytest.mark.parametrize("options, allowed, chosen", [
    ({"vsync": "off"}, [1, IMMEDIATE], IMMEDIATE), ({"vsync": "on"}, [2, FIFO], FIFO),
    ({"fps": 1000}, [2, FIFO], RELAXED)])
def test_a_game_that_switches_modes_in_read_only_chains_is_held(box, options, allowed, chosen):
    seen, said = host(box, "switching=1", **options)
    assert (seen["allowed"], seen["chosen"], seen["links_kept"]) == (allowed, chosen, 1 + 20)
    assert (seen["suboptimal"], said) == (0, "")


@pytest.mark.parametrize("unknown, asked_to_remake", [(1, 0), (2, 1)])
def test_a_chain_that_cannot_be_copied_keeps_the_games_mode(box, unknown, asked_to_remake):
    seen, said = host(box, "switching=1", f"unknown={unknown}", "remake=5", vsync="off")
    assert (seen["mode"], seen["allowed"], seen["chosen"]) == (FIFO, [2, FIFO], RELAXED)
    assert seen["suboptimal"] == asked_to_remake and said.count("own vsync stays") == 1


@pytest.mark.parametrize("every", [1, 3, 7])
def test_a_new_swapchain_neither_loses_nor_doubles_a_step(box, every):
    seen, said = host(box, f"remake={every}", dt="10s", log="log.csv", verbose=1)
    assert seen["steps_us"] == pytest.approx([10e6] * 19, rel=0.1)
    assert [row["game_dt"] for row in box.log()[1:]] == [10000] * 19
    assert said.count("first frame of window") == 1


@pytest.mark.parametrize("options", [
    ["--fps", 200], ["--fps", 200, "--vsync", "mailbox"], ["--fps", 200, "--uncap", "--finish"],
    ["--fps", 200, "--vsync", "adaptive", "--pace", "latency"]])
def test_the_validation_layer_below_ours_finds_nothing(box, display, options):
    done = box.tickwarp(*options, *CUBE, "--c", 30, env={"DISPLAY": display, **VALIDATED})
    assert is_below_ours(done.stderr)
    assert "30 frames" in done.stderr and not complaints(done.stdout + done.stderr)


def test_the_validation_layer_is_heard_when_there_is_an_error(box, display):
    done = box.tickwarp(*CUBE, "--c", 3, "--force_errors", env={"DISPLAY": display, **VALIDATED})
    assert complaints(done.stdout + done.stderr)


def test_vkcube_keeps_its_steps_across_a_resize(box, display):
    env = {"DISPLAY": display}

    def windows():
        return box.run("xdotool", "search", "--onlyvisible", "--name", "", env=env).stdout.split()

    before = set(windows())
    with running(box, *CUBE, env={**env, **VALIDATED}, fps=50, dt="1/20", vsync="mailbox",
                 log="log.csv", verbose=1) as game:
        wait_until(lambda: set(windows()) - before)
        window, = set(windows()) - before
        for size in 260, 180:
            box.run("xdotool", "windowsize", "--sync", window, size, size, env=env)
            game.draw()
        rows = game.log()
        assert game.said().count("first frame of window") == 1 and not complaints(game.said())
    assert {row["game_dt"] for row in rows[1:]} == {50}
