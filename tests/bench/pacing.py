"""Runs each limiter on each workload at each cap, and times the presents below all of them."""
import contextlib
import dataclasses
import statistics
import struct

from harness import HELPERS, TICKWARP
from real_games import COMMANDS, watch

PEER = "MangoHud"
LIMITERS = ["auto", "smooth", "latency", PEER]
GRAPH, AGAIN = "auto, with the graph", "auto, again"
# helpers/peer_limiter.c restates these two, and this is its name for each.
RESTATED = {"libstrangle (restated)": "libstrangle", "MangoHud early (restated)": "early"}
SCRIPTED = ["steady", "random", "alternating", "spikes", "scenes", "neighbour"]
WORKLOADS = SCRIPTED + ["neverball", "criticalmass"]
CAPS = [30, 60, 144, 240, 1000]
# An interval this much over the period is a missed deadline.
MISS_NS = 1e6


def percentile(samples, share):
    samples = sorted(samples)
    return samples[min(int(len(samples) * share), len(samples) - 1)]


@dataclasses.dataclass
class Result:
    """The frames of all rounds, pooled."""
    cap: float
    intervals_ns: list = dataclasses.field(default_factory=list)
    ages_ns: list = dataclasses.field(default_factory=list)
    cpu_shares: list = dataclasses.field(default_factory=list)

    def error_us(self, share):
        return percentile([abs(ns - 1e9 / self.cap) for ns in self.intervals_ns], share) / 1e3

    @property
    def age_ms(self):
        return statistics.median(self.ages_ns) / 1e6

    @property
    def missed(self):
        return statistics.mean(ns > 1e9 / self.cap + MISS_NS for ns in self.intervals_ns)

    @property
    def cpu_points(self):
        return 100 * statistics.median(self.cpu_shares)

    @property
    def fps(self):
        return 1e9 / statistics.mean(self.intervals_ns)


def limited(limiter, cap):
    """The words before the game, and the environment."""
    if limiter == PEER:
        return ["mangohud", "--dlsym"], {"MANGOHUD_CONFIG": f"fps_limit={cap},no_display"}
    if limiter in RESTATED:
        return [], {"LD_PRELOAD": str(HELPERS / "libpeer-limiter.so"), "PEER_FPS": str(cap),
                    "PEER_METHOD": RESTATED[limiter]}
    flag = {GRAPH: "--hud=graph", AGAIN: "--pace=auto"}.get(limiter, f"--pace={limiter}")
    return [TICKWARP, "--fps", cap, flag], {}


def work_cpu_ns(box, presents):
    with open(box.path / "work", "rb") as file:
        totals = struct.unpack(f"{presents.last + 1}q", file.read(8 * (presents.last + 1)))
    return totals[-1] - totals[-len(presents.real_ns)]


def add_round(result, box, display, workload, limiter, seconds):
    words, env = limited(limiter, result.cap)
    if workload in SCRIPTED:
        words += [HELPERS / "workload", workload, int(min(2000, 1e6 / result.cap / 4))]
        env |= {"WORK_FILE": str(box.path / "work"), "LP_NUM_THREADS": "0"}
    else:
        words += COMMANDS[workload].split()
    with contextlib.ExitStack() as stack:
        if workload == "neighbour":
            stack.enter_context(box.start("sh", "-c", "while :; do :; done"))
        presents = watch(box, display, words, seconds, 0.5 if workload in SCRIPTED else 1, env)
    times = presents.real_ns
    cpu_ns = presents.cpu_ns[-1] - presents.cpu_ns[0]
    if workload in SCRIPTED:
        cpu_ns -= work_cpu_ns(box, presents)
    result.intervals_ns += [b - a for a, b in zip(times, times[1:])]
    result.ages_ns += [shown - begun for shown, begun in zip(times, presents.begun_ns) if begun]
    result.cpu_shares.append(cpu_ns / (times[-1] - times[0]))


def in_turns(limiters, rounds):
    """Interleaves the limiters, each round starting with another."""
    return [limiters[(start + turn) % len(limiters)]
            for start in range(rounds) for turn in range(len(limiters))]


def measure(box, display, workload, cap, limiters, rounds, seconds):
    results = {limiter: Result(cap) for limiter in limiters}
    for limiter in in_turns(limiters, rounds):
        add_round(results[limiter], box, display, workload, limiter, seconds)
    return results


HEADING = ("| Workload | Cap | Limiter | p50 µs | p90 µs | p99 µs | Age ms | Missed | CPU % "
           "| FPS |\n|---|--:|---|--:|--:|--:|--:|--:|--:|--:|")


def row(workload, limiter, result):
    errors = " | ".join(f"{result.error_us(share):.0f}" for share in (0.5, 0.9, 0.99))
    return (f"| {workload} | {result.cap} | {limiter} | {errors} | {result.age_ms:.2f} "
            f"| {result.missed:.1%} | {result.cpu_points:.1f} | {result.fps:.2f} |")
