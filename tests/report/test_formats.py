"""Every tool's log, however it was saved, gives the same figures; and a bad one a clear message."""
import json
import re
import subprocess

import pytest

import logs
from harness import GAME, TICKWARP

TIMES = logs.frametimes(300, spikes=[(100, 1234.5)])
SAMPLES = [(round(1100 / ms, 3), round(ms, 3)) for ms in TIMES]
GAME_EXE = ("Game.exe", 10, "0x1A")
TOOLS = {
    "tickwarp": logs.tickwarp_windows([(1, ms, False) for ms in TIMES]),
    "MangoHud": logs.mangohud(TIMES),
    "PresentMon": logs.presentmon({GAME_EXE: TIMES}), "Afterburner": logs.afterburner(SAMPLES),
    "Fraps": logs.fraps(TIMES), "plain": [["Frame time (ms)"], *([ms] for ms in TIMES)],
}


def figures(run):
    return {key: run[key] for key in ("frames", "seconds", "fps_avg", "fps_low_1", "frametime_ms")}


def old_mangohud(columns, row):
    head = [logs.SYSTEM[0][:6], logs.SYSTEM[1][:6], *([columns.split(",")] if columns else [])]
    return head + [row(ms, end) for ms, end in zip(TIMES, logs.ends_ns(TIMES))]


@pytest.mark.parametrize("rows, tool", [
    (logs.tickwarp(TIMES), "tickwarp"), (logs.mangohud(TIMES, versioned=True), "MangoHud"),
    (old_mangohud("fps,frametime,cpu_load,elapsed",
                  lambda ms, end: [f"{1100 / ms:g}", f"{ms * 1000:.1f}", 5, end // 1000]),
     "MangoHud"),
    (old_mangohud("fps,cpu_load,elapsed", lambda ms, end: [1000 / ms, 5, end]), "MangoHud"),
    (old_mangohud("", lambda ms, end: [1000 / ms, 12, 100, end // 1000]), "MangoHud"),
    (logs.mangohud(TIMES[:99]) + logs.mangohud(TIMES[99:]), "MangoHud"),
    (logs.presentmon({GAME_EXE: TIMES}, "msBetweenPresents"), "PresentMon"),
    (logs.presentmon({GAME_EXE: TIMES}, "FrameTime"), "PresentMon"),
    (logs.presentmon_2_0(TIMES), "PresentMon"), (logs.fraps(TIMES), "Fraps"),
    (logs.fraps(TIMES[:99]) + logs.fraps(TIMES[99:]), "Fraps"),
    ([[ms] for ms in TIMES], "plain"), ([["My run"], [], *([ms] for ms in TIMES)], "plain"),
    ([[str(ms).replace(".", ",")] for ms in TIMES], "plain"),
    ([["frame", "frametime_µs"], *([i, ms * 1000] for i, ms in enumerate(TIMES))], "plain"),
    ([["Frame times", " run 2"], *([ms, ""] for ms in TIMES)], "plain"),
    ([["Neverball", " FPS"], *([ms] for ms in TIMES)], "plain"),
    ([["", ms] for ms in TIMES], "plain"),
    ([row + ["Windows"] * (i < 2) for i, row in enumerate(TOOLS["PresentMon"])], "PresentMon"),
], ids=range(19))
def test_every_layout(box, rows, tool):
    run = logs.run(box, rows)
    assert (run["format"], run["sampled"], run["unreadable_rows"]) == (tool, False, 0)
    assert figures(run) == figures(logs.run(box, TOOLS["tickwarp"]))


def each_cell(rows, change):
    return [[change(str(cell)) for cell in row] for row in rows]


def each_number(rows, change):
    return each_cell(rows, lambda cell: change(cell.strip())
                     if re.fullmatch(r" *-?\d+(\.\d+)? *", cell) else cell)


def grouped(number, spacer, mark):
    whole, *decimals = number.split(".")
    return mark.join([f"{int(whole):,}".replace(",", spacer), *decimals])


def padded(rows):
    width = max(map(len, rows))
    return [[*row, *[""] * (width - len(row))] for row in rows]


SAVES = {
    "semicolons": lambda rows: logs.as_text(rows, ";"),
    "tabs": lambda rows: logs.as_text(rows, "\t"),
    "decimal commas": lambda rows: logs.as_text(
        each_number(rows, lambda number: number.replace(".", ",")), ";"),
    "quoted decimal commas": lambda rows: each_number(
        rows, lambda number: '"' + number.replace(".", ",") + '"'),
    "thousands points": lambda rows: logs.as_text(
        each_number(rows, lambda number: grouped(number, ".", ",")), ";"),
    "thousands spaces": lambda rows: logs.as_text(
        each_number(rows, lambda number: grouped(number, "\u00a0", ",")), "\t"),
    "thousands commas": lambda rows: each_number(rows, lambda n: f'"{grouped(n, ",", ".")}"'),
    "exponents": lambda rows: each_number(rows, lambda number: f"{float(number):.12E}"),
    "quotes": lambda rows: each_cell(rows, lambda cell: f'"{cell}"'),
    "padding": lambda rows: each_cell(rows, lambda cell: f"  {cell}\u00a0 "),
    "capitals": lambda rows: each_cell(rows, lambda cell: cell if cell in map(str, GAME_EXE)
                                       else cell.upper()),
    "BOM and CRLF": lambda rows: "\ufeff" + logs.as_text(rows, end="\r\n"),
    "CR": lambda rows: logs.as_text(rows, end="\r"),
    "UTF-16": lambda rows: logs.as_text(rows, "\t", " " * 300 + "\r\n").encode("utf-16"),
    "UTF-16BE with no BOM": lambda rows: logs.as_text(rows).encode("utf-16-be"),
    "empty rows": lambda rows: [r for row in padded(rows) for r in (row, [], [""] * len(row))],
    "titles": lambda rows: [["sep=,"], ["Frame times"], ["Run 2", "at 14:30"], [], *rows],
    "reversed columns": lambda rows: [row[::-1] for row in padded(rows)],
    "an empty first column": lambda rows: [["", *row, ""] for row in rows],
    "no last line end": lambda rows: logs.as_text(rows)[:-1],
}


@pytest.mark.parametrize("tool", TOOLS)
def test_every_way_of_saving(box, tool):
    expected = logs.run(box, TOOLS[tool])
    assert (expected["format"], expected["frames"]) == (tool, 300)
    for name, save in SAVES.items():
        assert logs.run(box, save(TOOLS[tool])) == expected, name


def test_presentmon_has_a_run_for_each_program_and_swap_chain(box):
    rows = logs.presentmon({("dwm.exe", 1, "0xA"): [10] * 5, ("dwm.exe", 1, "0xB"): [20] * 6,
                            ("Game.exe", 2, "0xA"): [40] * 7, ("Game.exe", 3, "0xA"): [50] * 8})
    assert [(run["program"], run["pid"], run["swap_chain"], run["frames"], run["fps_avg"])
            for run in logs.runs(box, rows)] == [
        ("dwm.exe", 1, "0xA", 5, 100), ("dwm.exe", 1, "0xB", 6, 50), ("Game.exe", 2, "0xA", 7, 25),
        ("Game.exe", 3, "0xA", 8, 20)]
    assert [run["pid"] for run in logs.runs(box, rows, "--program", "game")] == [2, 3]


@pytest.mark.parametrize("times, interval_ms", [
    (TIMES[:99], 100), (TIMES[:99], 20), ([30] * 3 + [31] * 3, 10), ([16] * 16 + [17] * 17, 1),
    (TIMES[:50] + [4000] * 40 + TIMES[:50], 100)])
def test_a_sampled_log_is_recognised(box, times, interval_ms):
    run = logs.run(box, logs.mangohud(times, interval_ms=interval_ms))
    assert run["sampled"] and run["sample_interval_ms"] == interval_ms
    assert run["seconds"] == len(times) * interval_ms / 1000
    assert run["jitter_ms"] is run["stutters"] is None and "spike between" in run["notes"][0]


def test_a_long_frame_counts_once_however_many_samples_saw_it(box):
    run = logs.run(box, logs.mangohud([10] * 80 + [2000] * 20, interval_ms=100))
    assert run["fps_avg"] == (800 + 1) / 10
    run = logs.run(box, logs.mangohud([5] * 50 + [20] * 50, interval_ms=100))
    assert "nearer 125.0 FPS" in run["notes"][1]


@pytest.mark.parametrize("interval_ms, seconds", [(None, 50), (100, 300)])
def test_a_clock_that_a_spreadsheet_has_rounded(box, interval_ms, seconds):
    rows = logs.mangohud(logs.frametimes(3000), interval_ms=interval_ms)
    run = logs.run(box, rows[:3] + [[*row[:-1], f"{row[-1]:.2E}"] for row in rows[3:]])
    assert run["sampled"] == bool(interval_ms) and run["seconds"] == pytest.approx(seconds, abs=1)


def test_afterburners_time_with_no_game_is_left_out(box):
    hardware = [[cell.replace("Frame", "Fan ") for cell in row]
                for row in logs.afterburner([(300, 300)] * 400)]
    playing = logs.afterburner([(60, 17)] * 20 + [(0, 0)] * 600 + [(60, 17)] * 20)
    run = logs.run(box, hardware + playing + hardware)
    assert [run[key] for key in ("frames", "seconds", "fps_avg", "idle_rows")] == [40, 40, 60, 1000]
    assert logs.run(box, [[*row[3:4], *row[1::-1], *row[5:]] for row in playing])["frames"] == 40


def test_another_table_below_is_another_run(box):
    rows = logs.mangohud([10] * 5) + [["FPS", 100], ["frametime", "fps"], [20, 50]]
    assert [run["fps_avg"] for run in logs.runs(box, rows)] == [100, 50]


def test_afterburner_averages_its_rates_and_keeps_sessions_apart(box):
    first = logs.afterburner([(100, 30), (120, 9)] * 100, interval_s=0.1)
    second = logs.afterburner([(60, 17)] * 30, start="2025-10-26 09:00:00")
    one, two = logs.runs(box, first + second)
    assert (one["fps_avg"], one["frametime_ms"]["max"], one["sampled"]) == (110, 30, True)
    assert one["seconds"] == pytest.approx(20, abs=0.3)
    assert (two["frames"], two["seconds"]) == (30, 30)


@pytest.mark.parametrize("rate_index", range(4))
def test_afterburners_line_with_the_unit_fps_is_no_header(box, rate_index):
    """At index 2, that line also holds the number that marks a line of names."""
    sensors = [("Power", "W", 120), ("Memory usage", "MB", 4000), ("Frametime", "ms", 17)]
    sensors.insert(rate_index, ("Framerate", "FPS", 60))
    names, units, values = zip(*sensors)
    session = [["02", " 01-02-2026 10:00:00", *names],
               *(["03", " 01-02-2026 10:00:00", index, unit, "0.000", "200.000", 10]
                 for index, unit in enumerate(units)),
               *(["80", f" 01-02-2026 10:00:0{second}", *values] for second in range(1, 4))]
    assert [(run["frames"], run["fps_avg"], run["frametime_ms"]["max"], run["unreadable_rows"])
            for run in logs.runs(box, session * 2)] == [(3, 60, 17, 0)] * 2


@pytest.mark.parametrize("columns", [(0, 1, 2, 3), (3, 2, 1, 0), (1, 2, 3), (0, 1, 2)])
@pytest.mark.parametrize("count, interval_s", [(3, 1), (50, 0.2)])
def test_a_table_with_times_of_day_can_be_sampled(box, columns, count, interval_s):
    rows = logs.stamped_table([(60, 40)] * count, interval_s)
    run = logs.run(box, [[row[column] for column in columns] for row in rows])
    assert (run["sampled"], run["frames"], run["fps_avg"]) == (True, count, 60)
    assert run["seconds"] == pytest.approx(count * interval_s, rel=0.1) and len(run["notes"]) == 1


def test_such_a_table_has_a_run_for_each_program_and_idle_rows(box):
    rows = logs.stamped_table([(60, 40)] * 5 + [(0, "N/A")] * 20 + [(60, 40)] * 5)
    rows += logs.stamped_table([(30, 50)] * 4, program="Other")[1:]
    assert [(run["program"], run["seconds"], run["fps_avg"], run["idle_rows"])
            for run in logs.runs(box, rows)] == [("Game", 10, 60, 20), ("Other", 4, 30, 20)]
    assert logs.run(box, rows, "--program", "other")["fps_avg"] == 30


@pytest.mark.parametrize("writer", [logs.afterburner, logs.stamped_table])
def test_a_sample_with_no_rate_and_a_lone_sample(box, writer):
    text = logs.as_text(writer([(99, 40), (60, 40), (60, 40)])).replace("99", "N/A")
    assert logs.run(box, text)["fps_avg"] == logs.run(box, writer([(60, 40)]))["fps_avg"] == 60


@pytest.mark.parametrize("count", [10, 75, 600])
def test_such_a_table_can_also_have_every_frame(box, count):
    run = logs.run(box, logs.stamped_table([(50, 20)] * count, interval_s=0.02))
    assert (run["sampled"], run["seconds"], run["notes"]) == (False, count / 50, [])


def test_fraps_frames_beside_a_missing_row_are_left_out(box):
    rows = logs.fraps([10] * 20)
    run = logs.run(box, logs.as_text(rows[:5] + rows[8:])[:-7])
    assert (run["frames"], run["frametime_ms"]["max"]) == (15, 10) and "cut" in run["notes"][0]


@pytest.mark.parametrize("interval_ms, bad_rows, bad_ms", [
    (None, [0], 1e9), (None, [0], 2500), (None, [150], 1e9), (None, [250], 1500), (100, [0], 1e6),
    (100, [0, 1, 2], 9000), (100, [150], 1e6)])
def test_a_row_that_its_timestamps_contradict_is_left_out(box, interval_ms, bad_rows, bad_ms):
    rows = logs.mangohud([10] * 300, interval_ms=interval_ms)
    for index in bad_rows:
        rows[3 + index][:2] = 1000 / bad_ms, bad_ms
    run = logs.run(box, rows)
    assert (run["frames"], run["fps_avg"], run["sampled"], run["unreadable_rows"]) == (
        300 - len(bad_rows), 100, bool(interval_ms), len(bad_rows))
    assert f"timestamps allow. The first is line {4 + bad_rows[0]}." in run["notes"][-1]


def test_the_first_row_of_a_short_or_an_appended_log_can_be_contradicted(box):
    rows = logs.mangohud([10] * 20)
    rows[3][:2] = 1.25, 800
    assert logs.run(box, rows)["frames"] == 19
    rows[3][:2] = 0.2, 5000
    assert logs.run(box, logs.mangohud([10] * 900) + rows)["frames"] == 919


@pytest.mark.parametrize("index", [0, 1, 150, 299])
def test_a_long_frame_that_its_timestamps_bear_out_is_kept(box, index):
    times = logs.frametimes(300, spikes=[(index, 60000)])
    run = logs.run(box, logs.mangohud(times))
    assert (run["frames"], run["frametime_ms"]["max"], run["notes"]) == (300, 60000, [])


@pytest.mark.parametrize("summary", ["0.1% Min FPS,1% Min FPS,Average FPS\n1,2,3\n",
                                     "Frames, Time (ms), Min, Max, Avg\n600, 10000, 58, 61, 60\n"])
def test_a_summary_among_logs_is_passed_over(box, summary):
    names = logs.write(box, logs.mangohud([10] * 5)), logs.write(box, summary, "log_summary.csv")
    done = box.tickwarp("report", "--json", *names)
    assert [run["file"] for run in json.loads(done.stdout)["runs"]] == ["log.csv"]
    assert re.fullmatch("tickwarp: passing over log_summary.csv, .*\n", done.stderr)
    box.tickwarp("report", names[1], names[1], status=2)
    box.tickwarp("report", *names, "missing.csv", status=2)


def test_running_out_of_memory_is_no_missed_threshold(box):
    done = box.run("sh", "-c", f"ulimit -d 30000; yes 16 | {TICKWARP} report -", status=2)
    assert done.stderr == "tickwarp: out of memory\n"


def test_missing_rows_are_told_from_sampling(box):
    rows = logs.tickwarp([10] * 300)
    run = logs.run(box, rows[:103] + rows[203:])
    assert (run["sampled"], run["seconds"]) == (False, 2) and "1 s of this" in run["notes"][0]


def test_a_stray_quote_spoils_only_its_own_row(box):
    run = logs.run(box, 'frametime\n10\n"99\n10\n10\n"1')
    assert (run["frames"], run["fps_avg"], run["unreadable_rows"]) == (3, 100, 1)
    assert "line 6, is cut short" in run["notes"][1]


@pytest.mark.parametrize("writer", [
    logs.tickwarp, lambda times: logs.tickwarp_windows([(12, ms, False) for ms in times])])
def test_a_last_row_may_be_cut_anywhere(box, writer):
    text = logs.as_text(writer([10] * 20 + [12.5]))
    for cut in range(text.rindex("\n", 0, -1) + 1, len(text)):
        run = logs.run(box, text[:cut])
        assert run["unreadable_rows"] == 0 and not run["sampled"]
        assert (run["frames"], run["frametime_ms"]["max"]) in [(20, 10), (21, 12.5)]
        assert run["frametime_ms"]["min"] == 10


@pytest.mark.parametrize("row, why", [
    ("60,abc,1,1,1,5", "'abc' is no frame time"), ("60,NaN,1,1,1,5", "'NaN' is no"),
    ("60,-3,1,1,1,5", "'-3' is no"), ("inf,0,1,1,1,5", "'0' is no"), ("60,1e999,1,1,1,5", "is no"),
    ("60,1.2.3,1,1,1,5", "is no"), ("60,16", "2 cells where 6"),
    ("60,16,5,1,1,1,5", "save it with semicolons"), ("Total,5000,1,1,1,5", "sums up")])
def test_unreadable_rows_are_counted_and_the_first_is_named(box, row, why):
    rows = logs.mangohud([10] * 20)
    run = logs.run(box, [*rows[:10], [row], *rows[10:], [row]])
    assert (run["frames"], run["frametime_ms"]["max"], run["unreadable_rows"]) == (20, 10, 2)
    assert re.search(f"2 unreadable rows .* line 11: .*{why}", run["notes"][0])
    assert "2 unreadable rows" in box.tickwarp("report", "log.csv").stdout


def test_a_presentmon_row_that_is_broken_in_two_or_a_total_makes_no_run(box):
    text = logs.as_text([*logs.presentmon({GAME_EXE: [10] * 9}), ["Total", 90, "", "", "", 90, 0]])
    run = logs.run(box, text.replace("Game.exe,10,0x1A", "Game.exe,10\n0x1A", 1))
    assert (run["frames"], run["fps_avg"], run["unreadable_rows"]) == (8, 100, 3)


def test_what_stands_above_a_bare_column_is_mentioned(box):
    assert "1 line above the first number" in logs.run(box, "#VALUE!\n16\n17\n")["notes"][0]


@pytest.mark.parametrize("content, message", [
    ("", "1: the file is empty"), ("\nname,age\nann,3\n", "2: no line near the top names"),
    (b"\x1f\x8b\x08\0\0\1", "1: it is not text"), ("a\n5\nb\nc\n", "3: 'b' is no frame time"),
    ("0.1% Min FPS,1% Min FPS,Average FPS\n1,2,3\n", "1: this is MangoHud's summary"),
    (logs.mangohud([]), "3: there are no rows"),
    ("fps,frametime\n59,9,16,7\n", "2: it has 4 cells"),
    ("frametime;x\n1.234;1\n16,5;1\n", "3: ',' is the decimal mark here"),
    ("frametime,frametime\n5,5\n5,6\n", "3: columns 1 and 2 are both frame times"),
    ("16667\n16700\n", "1: most of these .* --unit"), ("0.0166\n0.0167\n", "1: most of these"),
    ("frametime\n16\n" + "1" * 65537 + "\n", "3: the line is longer than 64 KiB"),
    (logs.presentmon({("a", pid, "0x0"): [1] for pid in range(1001)}), "1002: .* than 1000 runs"),
    ("frame,ms\n1,19\n2,17\n3,16\n", "1: no line near the top"),
    ('frametime_us\n"16,667"\n"16,700"\n', "2: numbers like 16,667"),
    ("fps,frametime\nx\ny\nfps,frametime\n60,16\n", "2: .* 2 of its 3 rows are unreadable"),
    (logs.afterburner([(0, 0)]), "8: no row has a frame time"),
    ("Frame, Time (ms)\n1,16.5\n2,17.5\n3,16.5\n", "4: its Time goes back"),
    (logs.presentmon_2_0([]) + [["a", 1, "0x1", "x", 2, 3]], "2: 'x' and '2' add up to no"),
], ids=range(19))
def test_a_wrong_file_is_named_with_line_and_cause(box, content, message):
    done = box.tickwarp("report", "--json", logs.write(box, content), status=2)
    assert re.fullmatch(f"tickwarp: log.csv:{message}.*\n", done.stderr) and done.stdout == ""


def test_a_unit_can_be_given(box):
    assert logs.run(box, "20000\n20000\n", "--unit", "us")["fps_avg"] == 50
    assert logs.run(box, logs.mangohud([20] * 3), "--unit", "us")["fps_avg"] == 50


@pytest.mark.parametrize("source, message", [
    pytest.param("yes 16", "longer than 20000000 lines", marks=pytest.mark.long),
    ("yes ''", "longer than 20000000 lines"), ("cat /dev/zero", "longer than 64 KiB")])
def test_endless_input_is_refused(box, source, message):
    assert message in box.run("sh", "-c", f"{source} | {TICKWARP} report -", status=2).stderr


def test_one_bad_file_does_not_lose_the_others(box):
    done = box.tickwarp("report", "--json", "missing.csv", logs.write(box, "16\n"), ".", status=2)
    assert [run["file"] for run in json.loads(done.stdout)["runs"]] == ["log.csv"]
    assert "missing.csv: No such file" in done.stderr and ". is a directory" in done.stderr


def test_a_log_that_is_being_written(box):
    with box.start(TICKWARP, "--log", "live.csv", GAME, "frames=1000000000", "work_us=20",
                   env={"FAKE_GL_TRACE": "/dev/null"}, stderr=subprocess.DEVNULL):
        box.run("sh", "-c", "until [ -s live.csv ]; do sleep 0.02; done")
        for _ in range(10):
            (run,) = json.loads(box.tickwarp("report", "--json", "live.csv").stdout)["runs"]
            assert run["frames"] > 0 and run["unreadable_rows"] == 0
