"""Processes that fork, enter namespaces, jump out of handlers or die while paused."""
import os
import signal

import pytest

from harness import BUILD, EMULATOR, GAME, HELPERS, ROOT, SHIM, values, wait_until
from running import ENDLESS, running

STRESS = HELPERS / "stress"
ENTROPY = BUILD / "libtickwarp-entropy.so"

pytestmark = pytest.mark.skipif(EMULATOR, reason="these need the real kernel, or a shell")


def test_alarm_works_in_a_child_of_a_bare_fork(box):
    assert values(box.preloaded(STRESS, "fork", speed=2).stdout)["children"] == 200


def test_our_threads_do_not_keep_a_process_out_of_a_user_namespace(box):
    if values(box.run(STRESS, "unshare").stdout)["result"] != 0:
        pytest.skip("this user may not make namespaces")
    done = box.preloaded(STRESS, "unshare", speed=2, log="log.csv")
    assert values(done.stdout) == {"result": 0, "ticks": 1}
    assert len(box.log()) == 2


def test_a_handler_that_jumps_out_of_a_pause_gets_every_signal(box):
    with running(box, STRESS, "jump", bare=True, fps=100, log="log.csv") as game:
        for times in (1, 2):
            game.ctl("pause")
            os.kill(game.pid, signal.SIGTERM)
            wait_until(lambda: game.said().count("jumped") == times)
            game.draw()
        last = game.log()[-1]
        assert last["game_dt"] > 0 and last["window"] == 1


def test_a_pause_ends_with_its_game(box):
    script = f"{' '.join(map(str, ENDLESS))}; {GAME} frames=20 limiter=sleep-once >second"
    with running(box, "sh", "-c", script, fps=100) as game:
        game.ctl("pause")
        os.kill(game.pid, signal.SIGKILL)
        wait_until(lambda: game.process.poll() is not None)
    assert values((box.path / "second").read_text())["least_dt_ns"] > 0


def test_a_new_game_leaves_the_pause_of_a_living_one_alone(box):
    script = f"{' '.join(map(str, ENDLESS))} & read line <pipe; {GAME} frames=20"
    os.mkfifo(box.path / "pipe")
    with running(box, "sh", "-c", script, fps=100) as game:
        game.ctl("pause")
        (box.path / "pipe").write_text("\n")
        (second,) = wait_until(lambda: [seen for seen in game.games("--pid", game.pid)
                                        if seen["pid"] != game.pid])
        assert second["paused"]


def test_a_threads_random_numbers_do_not_depend_on_when_it_runs(box):
    first, second = (values(box.run(STRESS, "seeds", order, env={"LD_PRELOAD": f"{SHIM}:{ENTROPY}"}
                                    ).stdout)["values"] for order in (0, 1))
    assert first == second and first[0] != first[1]


@pytest.mark.parametrize("library, repeats", [("libgame.so", True), ("libcrypto.so", False)])
def test_only_cryptography_keeps_real_random_numbers(box, library, repeats):
    (box.path / "draw.c").write_text("""#include <stdio.h>
        unsigned arc4random(void), arc4random_uniform(unsigned);
        int main(void) { printf("%u %u", arc4random(), arc4random_uniform(1 << 30)); }""")
    box.run("gcc", "-shared", "-fPIC", "draw.c", "-o", library)
    box.run("gcc", box.path / library, "-o", "draw")
    runs = [box.run("./draw", env={"LD_PRELOAD": str(ENTROPY)}).stdout.split() for _ in range(2)]
    assert [one == other for one, other in zip(*runs)] == [repeats] * 2


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="the marks differ by processor")
def test_the_libraries_leave_shadow_stacks_on(box):
    box.run("gcc", "-c", ROOT / "src" / "shim" / "link" / "dlsym_entry.S", "-o", "entry.o")
    for file in (SHIM, ENTROPY, "entry.o"):
        assert "SHSTK" in box.run("readelf", "-n", file).stdout
