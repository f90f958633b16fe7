"""Measures tickwarp beside MangoHud and libfaketime, and prints Markdown tables."""
import argparse
import contextlib
import os
import tempfile
import time
from pathlib import Path

from bench import games, overhead, pacing, plot, report, threaded, verdicts
from bench.pacing import PEER
from harness import Box, xvfb

MAIN_CAP = 60
# A game can reach the cap if it has this share of that rate under some limiter.
REACHED = 0.99
USUAL_PARTS = ["pacing", "baselines", "hud", "threaded", "animation", "rate", "overhead", "report"]
PARTS = [*USUAL_PARTS, "direct3d", "godot", "games", "probe"]


def pacing_targets(table):
    """Rows of (what, measured, limit, beside), for the cells that were run."""
    rows = []
    for workload, share in [("random", 1 / 50), ("steady", 1 / 4)]:
        if (workload, MAIN_CAP) not in table:
            continue
        ours, peer = (table[workload, MAIN_CAP][name] for name in ("auto", PEER))
        age_limit = 9 if workload == "random" else peer.age_ms + 0.5
        rows += [
            (f"{workload}: p90 error, times {PEER}'s", ours.error_us(0.9) / peer.error_us(0.9),
             share, f"{ours.error_us(0.9):.0f} µs against {peer.error_us(0.9):.0f}"),
            (f"{workload}: picture age, ms", ours.age_ms, age_limit, f"{PEER} {peer.age_ms:.2f}"),
            (f"{workload}: CPU points above {PEER}'s", ours.cpu_points - peer.cpu_points, 0.5, ""),
        ]
    reached = {case: cell for case, cell in table.items()
               if max(result.fps for result in cell.values()) > REACHED * case[1]}
    for share, cases, kind in [(0.9, table, ""), (0.99, reached, " that reach the cap,")]:
        worse = [f"{workload} at {cap}" for (workload, cap), cell in cases.items()
                 if cell["auto"].error_us(share) > cell[PEER].error_us(share)]
        rows.append((f"Cases of {len(cases)}{kind} with p{share * 100:.0f} error above {PEER}'s",
                     len(worse), 0, ", ".join(worse)))
    return rows


def run_pacing(box, display, settings):
    table = {}
    print(pacing.HEADING)
    for cap in settings.caps:
        every_mode = cap == MAIN_CAP and not settings.auto_only
        limiters = pacing.LIMITERS if every_mode else ["auto", PEER]
        seconds = settings.seconds * (1.5 if cap <= MAIN_CAP else 0.6)
        for workload in settings.workloads:
            cell = pacing.measure(box, display, workload, cap, limiters, settings.rounds, seconds)
            table[workload, cap] = cell
            for limiter, result in cell.items():
                print(pacing.row(workload, limiter, result), flush=True)
    if settings.plot and ("random", MAIN_CAP) in table:
        cell = table["random", MAIN_CAP]
        settings.plot.write_text(plot.svg(
            f"Frame times in ms, under a cap of {MAIN_CAP}, with 2 to 8 ms of work at random",
            {"tickwarp": cell["auto"], PEER: cell[PEER]}))
    print()
    return pacing_targets(table)


def run_baselines(box, display, settings):
    rows = []
    print(pacing.HEADING)
    for workload in ("steady", "random"):
        cell = pacing.measure(box, display, workload, MAIN_CAP, ["auto", *pacing.RESTATED],
                              settings.rounds, settings.seconds)
        for limiter, result in cell.items():
            print(pacing.row(workload, limiter, result), flush=True)
        ours = cell.pop("auto")
        rows += [(f"{workload}: p90 error, times that of {name}",
                  ours.error_us(0.9) / peer.error_us(0.9), 1,
                  f"{ours.error_us(0.9):.0f} µs against {peer.error_us(0.9):.0f}; age "
                  f"{ours.age_ms:.2f} ms against {peer.age_ms:.2f}") for name, peer in cell.items()]
    print()
    return rows


def run_hud(box, display, settings):
    """Two rows without the graph show how much p99 differs by chance."""
    print(pacing.HEADING)
    cell = pacing.measure(box, display, "random", MAIN_CAP, ["auto", pacing.GRAPH, pacing.AGAIN],
                          2 * settings.rounds, 2 * settings.seconds)
    for limiter, result in cell.items():
        print(pacing.row("random", limiter, result), flush=True)
    print()
    plain_us, graph_us, again_us = (result.error_us(0.99) for result in cell.values())
    return [("random: p99 error with the graph on, times that without",
             graph_us / max(plain_us, again_us), 2,
             f"{graph_us:.0f} µs against {plain_us:.0f} and {again_us:.0f}")]


def run_threaded(box, display, settings):
    table = threaded.Table(box, display, settings.rounds, settings.seconds)
    rows = []
    print(threaded.HEADING)
    if "threaded" in settings.parts:
        rows += threaded.glx_targets(table, settings.queues)
    if "animation" in settings.parts:
        rows += threaded.animation_targets(table)
    if "direct3d" in settings.parts:
        rows += threaded.direct3d_targets(table, settings.layers, settings.queues)
    if "godot" in settings.parts:
        rows += threaded.godot_targets(table)
    print()
    return rows


def run_rate(box, display):
    rows = []
    for cap in (60, 59.94):
        fps = pacing.measure(box, display, "steady", cap, ["auto"], 1, 10)["auto"].fps
        rows.append((f"Mean rate off a cap of {cap}, %", abs(fps / cap - 1) * 100, 0.02,
                     f"{fps:.4f} FPS"))
    return rows


def read_settings():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=USUAL_PARTS)
    parser.add_argument("--workloads", nargs="+", choices=pacing.WORKLOADS,
                        default=pacing.WORKLOADS)
    parser.add_argument("--caps", nargs="+", type=int, default=pacing.CAPS)
    parser.add_argument("--queues", nargs="+", type=int, choices=threaded.QUEUES,
                        default=threaded.QUEUES)
    parser.add_argument("--layers", nargs="+", choices=threaded.LAYERS, default=threaded.LAYERS,
                        help="for the part direct3d; DXVK_DIR adds DXVK")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=2,
                        help=f"of a round; pacing takes 1.5 times this up to cap {MAIN_CAP}, and "
                             "0.6 times above")
    parser.add_argument("--auto-only", action="store_true", help="leave out smooth and latency")
    parser.add_argument("--awake", action="store_true",
                        help="keep the processors from idling, as a virtual machine may need")
    parser.add_argument("--plot", type=Path, help="write the frame-time plot to this SVG file")
    return parser.parse_args()


def stolen_s():
    """How long a virtual machine's processors have had to wait for its host, on average."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / os.cpu_count()


def keep_awake(stack, box):
    """A host is slow to give back a processor that has idled. These loops yield to anything."""
    for processor in os.sched_getaffinity(0):
        stack.enter_context(box.start("taskset", "-c", processor, "chrt", "--idle", 0,
                                      "sh", "-c", "while :; do :; done"))


def main():
    settings = read_settings()
    start_s, stolen_before_s = time.monotonic(), stolen_s()
    targets = []
    with xvfb() as display, tempfile.TemporaryDirectory() as home, contextlib.ExitStack() as stack:
        if settings.awake:
            keep_awake(stack, Box(home))
        if "games" in settings.parts:
            games.print_table(Box(home), display)
        if "probe" in settings.parts:
            verdicts.print_table(Box(home), display)
        if "pacing" in settings.parts:
            targets += run_pacing(Box(home), display, settings)
        if "baselines" in settings.parts:
            targets += run_baselines(Box(home), display, settings)
        if "hud" in settings.parts:
            targets += run_hud(Box(home), display, settings)
        if {"threaded", "animation", "direct3d", "godot"} & set(settings.parts):
            targets += run_threaded(Box(home), display, settings)
        if "rate" in settings.parts:
            targets += run_rate(Box(home), display)
        stack.close()
        if "overhead" in settings.parts:
            targets += overhead.targets(overhead.measure(Box(home)))
        if "report" in settings.parts:
            targets += report.targets(Box(home))
    if targets:
        print("| Figure | Measured | Target | Met | Beside |\n|---|--:|--:|---|---|")
    for what, measured, limit, beside in targets:
        met = "yes" if measured <= limit else "**no**"
        print(f"| {what} | {measured:.3g} | {limit:.4g} | {met} | {beside} |")
    share = (stolen_s() - stolen_before_s) / (time.monotonic() - start_s)
    print(f"\nThe machine's host withheld {share:.1%} of its processor time.")


main()
