"""Our log under the rules by which FlightlessSomething takes an upload."""
import math

import pytest

import logs
from harness import TICKER

KNOWN_COLUMNS = {"fps", "frametime", "cpu_load", "gpu_load", "cpu_temp", "gpu_temp"}


def accept(data):
    """Returns the system and the known columns' numbers. Nothing in it is quoted."""
    lines = data.decode().split("\n")
    assert lines[0].rstrip(", ") == "os,cpu,gpu,ram,kernel,driver,cpuscheduler"
    system = dict(zip(lines[0].split(","), lines[1].split(","), strict=True))
    assert system["ram"].isdigit() and all(len(value) <= 100 for value in system.values())
    rows = [dict(zip(lines[2].split(","), line.split(","))) for line in lines[3:] if line]
    columns = {name: [float(row[name]) for row in rows] for name in KNOWN_COLUMNS & set(rows[0])}
    assert columns and all(map(math.isfinite, sum(columns.values(), [])))
    return system, columns


def test_our_log_is_accepted_whole(box, display):
    """llvmpipe has a comma in its name."""
    box.tickwarp("--fps", 200, "--log", "log.csv", TICKER, "frames=60", env={"DISPLAY": display})
    data = (box.path / "log.csv").read_bytes()
    system, columns = accept(data)
    assert "llvmpipe" in system["gpu"] and system["cpu"] and int(system["ram"]) > 100000
    assert len(columns["frametime"]) == 60
    assert columns["fps"] == pytest.approx([1000 / ms for ms in columns["frametime"]], abs=0.01)
    assert 60000 / sum(columns["frametime"]) == pytest.approx(logs.run(box, data)["fps_avg"])


@pytest.mark.parametrize("text", [
    "\ufeff" + logs.as_text(logs.mangohud([5])), logs.as_text(logs.mangohud([5], versioned=True)),
    logs.as_text(logs.mangohud([5])).replace("A GPU", "A, GPU")])
def test_the_rules_refuse_what_the_site_does(text):
    with pytest.raises((AssertionError, ValueError)):
        accept(text.encode())
