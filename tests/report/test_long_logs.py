"""Nothing is lost or misread far down a log, or in its longest lines."""
import pytest

import logs

TIMES = logs.frametimes(30000)


def assert_has(run, times):
    assert (run["frames"], run["seconds"]) == (len(times), pytest.approx(sum(times) / 1000))
    changes = [abs(one - other) for one, other in zip(times, times[1:])]
    assert run["jitter_ms"] == pytest.approx(sum(changes) / len(changes), abs=1e-6)


@pytest.mark.parametrize("writer", [logs.tickwarp, logs.mangohud])
def test_every_row_counts_once_and_in_order(box, writer):
    assert_has(logs.run(box, writer(TIMES)), TIMES)


@pytest.mark.parametrize("header, row", [
    ("load,frametime", "7,{}"), ("frametime;load", "{};7"), ("load,heat,frametime", "7,8,{}")])
def test_rows_below_a_new_header_are_read_by_it(box, header, row):
    lines = ["frametime,load", *(f"{ms},7" for ms in TIMES[:9000]),
             header, *(row.format(ms) for ms in TIMES[9000:])]
    assert_has(logs.run(box, "\n".join(lines) + "\n"), TIMES)


def test_rows_that_fit_only_an_earlier_header_are_unreadable(box):
    lines = ["frametime,load", *["10,7"] * 9000, "load,heat,frametime", *["99,7"] * 20]
    run = logs.run(box, "\n".join(lines) + "\n")
    assert (run["frames"], run["unreadable_rows"]) == (9000, 20)


def test_the_longest_lines_are_read(box):
    rows = [[ms, "x" * 65500 if index % 7 == 0 else 1] for index, ms in enumerate(TIMES[:700])]
    assert_has(logs.run(box, [["frametime", "remark"], *rows]), TIMES[:700])


def test_a_late_bad_row_is_named_by_its_line(box):
    rows = logs.mangohud(TIMES)
    rows[20000][1] = 0
    run = logs.run(box, rows)
    assert run["frames"] == len(TIMES) - 1 and "line 20001: '0' is no frame" in run["notes"][0]


def test_of_two_faults_the_first_is_named(box):
    rows = [["frametime", "frametime"], *([ms, ms] for ms in TIMES)]
    rows[10000][1] = 1
    rows[17000][1] = "9" * 70000
    said = box.tickwarp("report", logs.write(box, rows), status=2).stderr
    assert "log.csv:10001: columns 1 and 2" in said
