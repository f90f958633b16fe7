"""Logs that cannot be written at first, vanish, or start and end by themselves."""
import pytest

from harness import GAME, HELPERS, values, wait_until
from running import running


@pytest.mark.parametrize("shortage, remark", [("no-files", "Too many open files"),
                                              ("no-threads", "cannot start the thread")])
def test_a_passing_shortage_loses_no_row(box, shortage, remark):
    del box.env["FAKE_GL_TRACE"]
    done = box.tickwarp("--fps", 200, "--log", "log.csv", HELPERS / "stress", shortage)
    assert len(box.log()) == values(done.stdout)["frames"]
    assert done.stderr.count(remark) == 1


def test_a_deleted_log_is_mentioned_and_begun_again(box):
    log = box.path / "log.csv"
    with running(box, fps=200, log="log.csv") as game:
        wait_until(log.exists)
        log.unlink()
        wait_until(lambda: "was deleted" in game.said())
        game.draw()
        assert len(game.log()) > 0


def test_names_reach_the_terminal_as_plain_text(box):
    said = box.preloaded(GAME, log="missing/\x1b[2J\x9b0m.csv").stderr
    assert "missing/?[2J??0m.csv" in said


def test_a_log_starts_after_its_delay_and_ends_after_its_duration(box):
    box.preloaded(GAME, "frames=300", fps=200, log="log.csv", log_delay="400ms", log_duration=0.5)
    swaps, rows = box.swap_times(), box.log()
    first = next(ns for ns in swaps if ns - swaps[0] >= 0.4e9)
    assert len(rows) == pytest.approx(sum(first <= ns < first + 0.5e9 for ns in swaps), abs=10)
    assert rows[-1]["elapsed"] <= 0.5e9


def test_an_ended_log_stays_ended_when_other_options_change(box):
    with running(box, fps=200, log="log.csv", log_duration="200ms") as game:
        wait_until(lambda: "log-duration" in game.said())
        game.ctl("fps=100")
        game.draw(30)
        assert [path.name for path in box.path.glob("*.csv")] == ["log.csv"]
        game.ctl("log=again.csv")
        wait_until((box.path / "again.csv").exists)


def test_a_refused_command_does_not_start_an_ended_log_again(box):
    with running(box, fps=200, log="log.csv", log_duration="200ms") as game:
        wait_until(lambda: "log-duration" in game.said())
        game.ctl("log=other.csv", "fps=off", "fps=x2", status=1)
        game.ctl("fps=100")
        game.draw(30)
        assert [path.name for path in box.path.glob("*.csv")] == ["log.csv"]


def test_one_toggle_starts_a_log_again_after_its_duration(box):
    with running(box, fps=200, log_duration="200ms") as game:
        game.ctl("toggle-log=log.csv")
        wait_until(lambda: "log-duration" in game.said())
        game.draw(60)
        game.ctl("toggle-log=log.csv")
        wait_until((box.path / "log-2.csv").exists)


def test_a_delay_with_no_log_is_named(box):
    assert "no effect" in box.preloaded(GAME, log_delay=1).stderr
