"""`tickwarp report` on long logs, beside numpy reading one column of the same file."""
import itertools
import os
import statistics
import sys

import logs
from harness import TICKWARP

ROWS = 1_000_000
BLOCK = 50_000
ROUNDS = 5
# The target is about a second.
LIMIT_S = 1.25
NUMPY = ("import numpy, sys; ms = numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=3, usecols=1);"
         "print(1000 / ms.mean(), numpy.percentile(ms, [50, 99, 99.9]))")


def write_log(path, rows):
    """Every column, with noise in the times and the dts, and a stutter in every thousand frames."""
    times = logs.frametimes(BLOCK, spikes=[(i, 40 + i / 1000) for i in range(500, BLOCK, 1000)])
    table = logs.tickwarp(
        times, lambda i, ms: (times[i - 1], ms * 0.3, ms * 0.65, ms * 0.05, 60, 1))
    starts = [",".join(row[:-1]) for row in table[3:]]
    ends = logs.ends_ns(times)
    with open(path, "w") as file:
        file.write(logs.as_text(logs.tickwarp_windows([])))
        for offset in itertools.islice(itertools.count(0, ends[-1]), rows // BLOCK):
            file.writelines(f"{start},{end + offset},1,0\n" for start, end in zip(starts, ends))
        # Otherwise the kernel would still be writing the file out during the timed runs.
        file.flush()
        os.fsync(file.fileno())


def cost(box, *words):
    """Returns the command's median wall time in seconds, and its peak memory in MiB."""
    runs = [box.run("time", "-f", "%e %M", *words, timeout=300).stderr.split()
            for _ in range(ROUNDS)]
    return [statistics.median(float(run[i]) for run in runs) / unit
            for i, unit in enumerate([1, 1024])]


def targets(box):
    """Rows of (what, measured, limit, beside)."""
    costs = {}
    for rows in (ROWS // 4, ROWS):
        write_log(box.path / "long.csv", rows)
        costs[rows] = cost(box, TICKWARP, "report", "--html", "long.html", "long.csv")
    peer_s, _ = cost(box, sys.executable, "-c", NUMPY, "long.csv")
    size_mb = (box.path / "long.csv").stat().st_size / 1e6
    (box.path / "long.csv").unlink()
    seconds, mib = costs[ROWS]
    return [
        ("Report and page of a million rows, s", seconds, LIMIT_S,
         f"{size_mb:.0f} MB; {seconds / peer_s:.2f} times numpy's {peer_s:.2f} s for one column"),
        ("Its peak memory, MiB", mib, 50, ""),
        ("Its time, over four times that of a quarter of the rows",
         seconds / (4 * costs[ROWS // 4][0]), 1.25, ""),
        ("Its page, MiB", (box.path / "long.html").stat().st_size / 2 ** 20, 2, ""),
    ]
