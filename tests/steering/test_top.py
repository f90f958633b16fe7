"""`top`, in tmux's terminal."""
import pytest

from harness import TICKWARP, wait_until
from running import running


class Terminal:
    def __init__(self, box):
        self.box = box
        self.tmux("new-session", "-d", "-x", 100, "-y", 30, "bash --norc")

    def tmux(self, *words):
        return self.box.run("tmux", "-u", "-S", "socket", *words, env={"LANG": "C.UTF-8"}).stdout

    def type(self, *keys):
        self.tmux("send-keys", "--", *keys)

    def shows(self, *texts):
        def screen():
            text = self.tmux("capture-pane", "-p")
            return all(wanted in text for wanted in texts) and text.splitlines()
        return wait_until(screen)


@pytest.fixture
def terminal(box):
    opened = Terminal(box)
    yield opened
    opened.tmux("kill-server")


def test_top_shows_and_steers_a_game_at_any_size(box, terminal):
    with running(box, fps=60, hitch="100ms@0.5s") as game:
        terminal.type(f"stty -g >before; {TICKWARP} top --pid {game.pid}; stty -g >after", "Enter")
        lines = terminal.shows("game GLX", "cap 60", "1% low", "█", "longest 1", "q quit")
        assert "q quit" in lines[29]
        for key, text in [("+", "cap 72"), ("Down", "cap 60"), ("]", "x1.5"), ("u", "cap off"),
                          ("r", "cap 60  speed x1"), ("Space", "PAUSED")]:
            terminal.type(key)
            terminal.shows(text)
        game.becomes(fps=0)
        frames = game.status()["frames"]
        terminal.type(".")
        terminal.shows(f"frames {frames + 1}")
        for width, height in [(40, 16), (3, 2), (150, 50)]:
            terminal.tmux("resize-window", "-x", width, "-y", height)
            if width > 3:
                wait_until(lambda: "q quit" in terminal.shows("PAUSED", "█")[height - 1])
        terminal.type("q")
        wait_until(lambda: (box.path / "after").exists() and (box.path / "after").read_text())
    assert (box.path / "after").read_text() == (box.path / "before").read_text()


def test_top_survives_ctrl_z_and_ends_with_its_game(box, terminal):
    with running(box, fps=60) as game:
        terminal.type(f"{TICKWARP} top --pid {game.pid}", "Enter")
        terminal.shows("cap 60")
        terminal.type("C-z")
        terminal.shows("Stopped")
        terminal.type("fg", "Enter")
        terminal.shows("cap 60")
    terminal.shows("the game has ended")


def test_top_needs_a_terminal(box):
    assert "needs a terminal" in box.tickwarp("top", status=1).stderr
