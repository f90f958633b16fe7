"""Logs in each tool's layout, as rows of cells, and what the report makes of them."""
import datetime
import itertools
import json
import random

SYSTEM = [["os", "cpu", "gpu", "ram", "kernel", "driver", "cpuscheduler"],
          ["Linux", "A CPU", "A GPU", "16000000", "6.1.0", "", "performance"]]
RULES = ["-" * 21 + "SYSTEM INFO" + "-" * 21, "-" * 20 + "FRAME METRICS" + "-" * 20]


def frametimes(count, seed=1, spikes=()):
    dice = random.Random(seed)
    times = [round(dice.gauss(16.7, 1.5), 4) for _ in range(count)]
    for index, ms in spikes:
        times[index] = ms
    return times


def ends_ns(times):
    return [round(ms * 1e6) for ms in itertools.accumulate(times)]


def tickwarp(times, parts=lambda index, ms: (ms, ms - 1, 0, 1, 0, 1)):
    """`parts` gives game_dt, work, wait, swap, cap and speed."""
    return [*SYSTEM, "fps,frametime,game_dt,work,wait,swap,cap,speed,elapsed".split(","),
            *([f"{1000 / ms:.3f}", f"{ms:.6f}", *(f"{part:.4f}" for part in parts(index, ms)), end]
              for index, (ms, end) in enumerate(zip(times, ends_ns(times))))]


def tickwarp_windows(frames, opened_ms=()):
    """A log with the columns that came after the first release. Each frame is its window, its time
    and whether that includes a pause. `opened_ms` says when the windows that open late do so."""
    rows, ends = [], dict(opened_ms)
    for window, ms, paused in frames:
        ends[window] = ends.get(window, 0) + ms
        rows.append([f"{1000 / ms:.3f}", ms, ms, ms, 0, 0, 0, 1, round(ends[window] * 1e6), window,
                     int(paused)])
    return [*SYSTEM, tickwarp([])[2] + ["window", "paused"], *sorted(rows, key=lambda row: row[8])]


def mangohud(times, versioned=False, interval_ms=None):
    ends = ends_ns([interval_ms] * len(times) if interval_ms else times)
    head = [["v1"], ["v0.8.1"], RULES[:1], *SYSTEM, RULES[1:]] if versioned else SYSTEM
    return [*head, ["fps", "frametime", "cpu_load", "cpu_power", "gpu_core_clock", "elapsed"],
            *([f"{1000 / ms:g}", ms, 21.5, 0, 3121, end] for ms, end in zip(times, ends))]


def presentmon(streams, column="MsBetweenPresents"):
    """`streams` maps (program, pid, swap chain) to frame times."""
    rows = [[[*identity, "Hardware: Legacy Flip", "NA", f"{ms:.14f}", -1.5] for ms in times]
            for identity, times in streams.items()]
    return [["Application", "ProcessID", "SwapChainAddress", "PresentMode", "MsPCLatency", column,
             "MsAnimationError"],
            *(row for turn in itertools.zip_longest(*rows) for row in turn if row)]


def presentmon_2_0(times):
    """This version has the two parts of a frame's time, but not their sum."""
    return [["Application", "ProcessID", "SwapChainAddress", "CPUBusy", "CPUWait", "GPUBusy"],
            *(["Game.exe", 10, "0x1A", f"{ms - 0.25:.6f}", "0.250000", "1.500000"] for ms in times)]


def fraps(times):
    return [["Frame", " Time (ms)"],
            *([f"{index + 1:5}", f"{end / 1e6:10.4f}"]
              for index, end in enumerate([0, *ends_ns(times)]))]


def stamped_table(samples, interval_s=1, program="Game"):
    """Each sample is a rate and a frame time."""
    start = datetime.datetime(2026, 2, 1, 23, 59, 58)
    return [["Application", "Timestamp", "Framerate (FPS)", "Frametime (ms)"],
            *([program, f"{start + datetime.timedelta(seconds=i * interval_s):%d-%m-%Y %H:%M:%S}",
               fps, ms] for i, (fps, ms) in enumerate(samples))]


def afterburner(samples, start="2025-10-24 23:59:50", interval_s=1):
    """Each sample is a rate and a frame time."""
    def stamp(index):
        at = datetime.datetime.fromisoformat(start) + datetime.timedelta(seconds=index * interval_s)
        return f" {at:%d-%m-%Y %H:%M:%S}"

    return [["00", stamp(0), " Hardware monitoring log v1.6 "], ["01", stamp(0), " A GPU"],
            ["02", stamp(0), " Power   ", "Framerate   ", "Framerate Min", "Frametime   "],
            *(["03", stamp(0), f" {index}", f"{unit}   ", "0.000", "300.000", "10", "", "", "%.1f"]
              for index, unit in enumerate(["W", "FPS", "FPS", "ms"])),
            *(["80", stamp(index), " 142.515  ", f"{fps:.3f}  ", "N/A  ", f"{ms:.3f}  "]
              for index, (fps, ms) in enumerate(samples))]


def as_text(rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def write(box, content, name="log.csv"):
    content = as_text(content) if isinstance(content, list) else content
    (box.path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def runs(box, content, *flags):
    return json.loads(box.tickwarp("report", "--json", *flags, write(box, content)).stdout)["runs"]


def run(box, content, *flags):
    (only,) = runs(box, content, *flags)
    return only
