"""The frame log: its figures, its name, and what is left of it when things go wrong."""
import os
import re
import resource
import signal
import time

import pytest

from harness import GAME, SHIM, TIMEOUT_S, read_log, variables, wait_until
from rates import assert_capped, assert_logged_speed
from running import running


def shim_env(**options):
    return {"LD_PRELOAD": str(SHIM), **variables(**options)}


def test_the_columns_tell_where_the_time_went(box):
    box.preloaded(GAME, "frames=40", "work_us=4000", fps=50, speed=0.5, log="log.csv")
    rows = box.log()
    assert 4 <= min(row["work"] for row in rows[1:]) < 8
    assert max(row["wait"] for row in rows) > 10
    assert_logged_speed(rows, 0.5)
    assert_capped([row["elapsed"] for row in rows], 50)
    for before, row in zip(rows, rows[1:]):
        assert (row["cap"], row["speed"]) == (50, 0.5)
        assert row["fps"] == pytest.approx(1000 / row["frametime"], rel=1e-3)
        assert row["work"] + row["wait"] + row["swap"] == pytest.approx(row["frametime"], abs=1e-3)
        assert row["elapsed"] - before["elapsed"] == pytest.approx(row["frametime"] * 1e6, abs=1)


def test_the_header_follows_mangohuds_rules(box):
    box.preloaded(GAME, log="log.csv")
    system = (box.path / "log.csv").read_text().splitlines()[1].split(",")
    assert len(system) == 7
    assert system[2] == "Fake GPU"
    assert int(system[3]) == os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 1024
    assert system[4] == os.uname().release


def test_numbers_ignore_the_games_locale(box):
    box.run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", box.path / "de_DE")
    box.preloaded(GAME, "locale=1", "frames=10", fps="59.94", speed="0,5", log="log.csv",
                  env={"LOCPATH": str(box.path), "LC_ALL": "de_DE"})
    assert {(row["cap"], row["speed"]) for row in box.log()} == {(59.94, 0.5)}


@pytest.mark.parametrize("end", "return _exit quick_exit pthread_exit execl execvp".split())
def test_an_orderly_end_loses_no_row(box, end):
    box.preloaded(GAME, "frames=500", f"end={end}", log="log.csv")
    assert len(box.log()) == 500


def test_a_flood_of_frames_loses_no_row(box):
    del box.env["FAKE_GL_TRACE"]
    box.preloaded(GAME, "frames=30000", "threads=4", log="log.csv")
    assert len(box.log()) == 120000


def test_the_log_goes_on_after_a_long_pause(box):
    box.preloaded(GAME, "midway=idle", log="log.csv")
    assert len(box.log()) == 100


@pytest.mark.parametrize("end, number", [("kill", signal.SIGKILL), ("abort", signal.SIGABRT)])
def test_a_sudden_end_loses_only_the_last_moment(box, end, number):
    box.preloaded(GAME, f"end={end}", fps=100, log="log.csv", status=-number)
    assert 30 <= len(box.log()) <= 100


def test_a_kill_in_a_flood_leaves_whole_rows(box):
    del box.env["FAKE_GL_TRACE"]
    for attempt in range(10):
        log = box.path / f"{attempt}.csv"
        with box.start(GAME, "frames=1000000000", env=shim_env(log=log)) as game:
            while not log.exists() or log.stat().st_size < 200000:
                assert game.poll() is None
                time.sleep(0.001)
            game.kill()
        assert len(read_log(log)) > 1000


def test_fork_duplicates_no_row(box):
    box.preloaded(GAME, "midway=fork", log="log.csv")
    assert len(box.log()) == 100
    assert len(list(box.path.glob("*.csv"))) == 1


def test_a_forked_child_that_draws_has_its_own_log(box):
    assert box.preloaded(GAME, "midway=fork-draw", log=".").stderr == ""
    assert sorted(len(read_log(path)) for path in box.path.glob("*.csv")) == [7, 100]


def test_a_process_that_draws_nothing_writes_nothing(box):
    box.preloaded(GAME, "frames=0", log="log.csv")
    assert list(box.path.glob("*.csv")) == []


def test_in_a_directory_the_name_has_program_date_and_pid(box):
    (box.path / "logs").mkdir()
    with box.start(GAME, "chdir=/", env=shim_env(log="logs")) as game:
        assert game.wait(TIMEOUT_S) == 0
    (log,) = (box.path / "logs").iterdir()
    assert re.fullmatch(rf"game_\d{{4}}-\d\d-\d\d_\d\d-\d\d-\d\d_{game.pid}\.csv", log.name)


def test_a_log_on_a_redirected_stream_shares_it_with_the_game(box):
    box.preloaded("sh", "-c", f"{GAME} >out", log="/dev/stdout")
    text = (box.path / "out").read_text()
    assert text.count("\n") == 3 + 100 + 5 and "os,cpu,gpu" in text and "real_ns" in text


def test_an_existing_log_is_kept(box):
    (box.path / "log.csv").write_text("precious")
    done = box.preloaded(GAME, log="log.csv")
    assert (box.path / "log.csv").read_text() == "precious"
    assert len(box.log("log-2.csv")) == 100
    assert "log-2.csv" in done.stderr


def test_games_that_start_together_do_not_share_a_file(box):
    box.preloaded("sh", "-c", f"{GAME} & {GAME} & {GAME} & {GAME}; wait", log="log.csv")
    assert [len(read_log(path)) for path in box.path.glob("*.csv")] == [100] * 4


def test_a_game_that_reuses_our_descriptor_keeps_its_file(box):
    box.preloaded(GAME, "midway=closefds", log="log.csv")
    assert (box.path / "save.dat").read_text() == ""
    assert len(box.log()) == 100


@pytest.mark.parametrize("has_reader", [True, False])
def test_a_stalled_pipe_slows_no_frame_and_drops_are_counted(box, has_reader):
    os.mkfifo(box.path / "pipe")
    reader = os.open(box.path / "pipe", os.O_RDONLY | os.O_NONBLOCK) if has_reader else None
    done = box.preloaded(GAME, "frames=3000", fps=2000, log="pipe")
    assert_capped(box.swap_times(), 2000)
    written = 0
    if has_reader:
        (box.path / "log.csv").write_bytes(os.read(reader, 1 << 20))
        os.close(reader)
        written = len(box.log())
    assert int(re.search(r"dropped (\d+) rows", done.stderr)[1]) == 3000 - written > 0


def test_a_pipe_whose_reader_left_does_not_kill_the_game(box):
    os.mkfifo(box.path / "pipe")
    with running(box, bare=True, fps=200, log="pipe") as game:
        box.run("head", "-c", "10", "pipe")
        wait_until(lambda: "Broken pipe" in game.said())
        game.draw()


@pytest.mark.parametrize("target, cause", [("/dev/full", "No space left"),
                                           ("missing/log.csv", "No such file")])
def test_a_log_that_cannot_be_written_gives_its_cause_once(box, target, cause):
    done = box.preloaded(GAME, fps=300, log=target)
    assert done.stderr.count(cause) == 1
    assert "dropped 100 rows" in done.stderr


def test_a_disk_that_fills_up_leaves_whole_rows(box):
    del box.env["FAKE_GL_TRACE"]
    done = box.run(GAME, "frames=1000", env=shim_env(log="log.csv"),
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000)))
    assert int(re.search(r"dropped (\d+) rows", done.stderr)[1]) == 1000 - len(box.log())
