"""Games with a render thread: how old their pictures are, and how evenly their worlds move.

Each game writes down, for each frame, its dt and when it read its input. The presents are timed
below every limiter, on the same real clock.
"""
import dataclasses
import subprocess

from bench.pacing import PEER, Result, in_turns, limited, percentile
from harness import HELPERS
from ports import sim_rows
from real_games import read_stamps
from runtimes.limited_games import DXVK_DIR, direct3d, godot
from runtimes.measure import START_MAX_S, stamped_lines

CAP = 60
OURS = "auto"
EVEN = "auto, even-dt"
IN_GAME = "in-game"
LIMITERS = [OURS, PEER, IN_GAME]
QUEUES = [1, 2, 3]
LAYERS = ["wined3d", *["DXVK"] * bool(DXVK_DIR)]
LIGHT = "sim_us=3000 draw_us=1000"
VARYING = "sim_us=1000 sim_more_us=6000 draw_us=1000"
HEAVY = "sim_us=12000 draw_us=12000"
WOBBLING = "before_us=4000 sim_us=1000 sim_more_us=3000 draw_us=1000"
WORK_MIN_NS = 1.5e6
ATTEMPTS = 5


@dataclasses.dataclass
class Motion(Result):
    animation_errors_ns: list = dataclasses.field(default_factory=list)

    def animation_us(self, share):
        return percentile(map(abs, self.animation_errors_ns), share) / 1e3


def play_traced(box, words, env):
    """Returns each frame's real time, dt and time of input, as the game has written them down."""
    (box.path / "sim").unlink(missing_ok=True)
    # Wine's services would keep a pipe open.
    box.run(*words, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return sim_rows(box)


class Glx:
    """helpers/port.c. Its limiter sleeps and then spins to a running deadline."""
    settle_s = 1

    def command(self, box, has_limiter):
        own = ["limiter=deadline-hybrid", f"period_us={round(1e6 / CAP)}"]
        return [HELPERS / "port-glx", "input=1", *own * has_limiter]

    play = staticmethod(play_traced)


class Direct3d:
    """runtimes/d3d11.win.c. Its render thread is the layer's, and it draws next to nothing."""
    settle_s = 2

    def __init__(self, box, layer):
        self.words = direct3d(layer, ["trace=sim"], box, CAP)

    def command(self, box, has_limiter):
        return [*self.words, *["limiter=hybrid"] * has_limiter]

    def play(self, box, words, env):
        try:
            return play_traced(box, words, env)
        finally:
            # The next launch needs a wineserver of its own, on its own clock.
            box.run("wineserver", "-k", status=None)
            box.run("wineserver", "-w")


class Godot:
    """Godot 3 with its render thread. A script cannot read the real clock, so each frame begins
    when its line arrives here."""
    settle_s = 2

    def command(self, box, has_limiter):
        return godot(2, box, CAP * has_limiter, "paced.gd")

    def play(self, box, words, env):
        with box.start(*words, env=env, stdout=subprocess.DEVNULL) as process:
            lines = list(stamped_lines(process.stderr.fileno(), [], START_MAX_S))
        return [(round(real_s * 1e9), float(line.split()[1]) * 1e9, round(real_s * 1e9))
                for real_s, line in lines if line.startswith("dt ")]


def launcher(limiter):
    if limiter == IN_GAME:
        return [], {}
    words, env = limited(OURS if limiter == EVEN else limiter, CAP)
    return words + ["--even-dt"] * (limiter == EVEN), env


def play_round(box, display, game, arguments, limiter, seconds):
    """Returns each frame's time of present, CPU time, dt and time of input."""
    stamps_path = box.path / "stamps"
    stamps_path.unlink(missing_ok=True)
    words, env = launcher(limiter)
    words += [*game.command(box, limiter == IN_GAME), *arguments.split(),
              f"seconds={game.settle_s + seconds}"]
    env |= {"DISPLAY": display, "STAMP_FILE": str(stamps_path), "LP_NUM_THREADS": "0",
            "LD_PRELOAD": str(HELPERS / "libstamp.so")}
    frames, stamps = game.play(box, words, env), read_stamps(stamps_path)

    # A game may present more or fewer frames as it starts, so frames are matched from the last.
    start_ns = frames[0][0] + game.settle_s * 1e9
    frames = [frame for frame in frames if frame[0] >= start_ns]
    return [(stamp[0], stamp[1], dt_ns, input_ns)
            for stamp, (_, dt_ns, input_ns) in zip(stamps[-len(frames):], frames, strict=True)]


def is_matched(shown):
    """If a game drops a frame, those before it get earlier presents, and seem to take no work."""
    ages_ns = [time - read for time, _, _, read in shown]
    return min(ages_ns) > 0 and percentile(ages_ns[:10], 0.5) > WORK_MIN_NS


def add_round(result, *setup):
    shown = next(filter(is_matched, (play_round(*setup) for _ in range(ATTEMPTS))), None)
    assert shown, "in every attempt, frames were matched with earlier presents"
    times, cpu_ns, dts, inputs = zip(*shown)
    intervals = [b - a for a, b in zip(times, times[1:])]
    result.intervals_ns += intervals
    result.ages_ns += [time - read for time, read in zip(times, inputs)]
    result.animation_errors_ns += [dt - interval for dt, interval in zip(dts[1:], intervals)]
    result.cpu_shares.append((cpu_ns[-1] - cpu_ns[0]) / (times[-1] - times[0]))


HEADING = ("| Game | Limiter | p50 µs | p90 µs | p99 µs | Age ms | Animation p90 µs | All CPU % "
           "| FPS |\n|---|---|--:|--:|--:|--:|--:|--:|--:|")


@dataclasses.dataclass
class Table:
    """Measures cases, and prints a row for each limiter."""
    box: object
    display: str
    rounds: int
    seconds: float

    def measure(self, name, game, cases):
        """`cases` gives each row's label its limiter and the game's arguments."""
        results = {label: Motion(CAP) for label in cases}
        for label in in_turns(list(cases), self.rounds):
            limiter, arguments = cases[label]
            add_round(results[label], self.box, self.display, game, arguments, limiter,
                      self.seconds)
        for label, result in results.items():
            errors = " | ".join(f"{result.error_us(share):.0f}" for share in (0.5, 0.9, 0.99))
            print(f"| {name} | {label} | {errors} | {result.age_ms:.2f} "
                  f"| {result.animation_us(0.9):.0f} | {result.cpu_points:.0f} "
                  f"| {result.fps:.2f} |", flush=True)
        return results


def under(limiters, arguments):
    return {limiter: (limiter, arguments) for limiter in limiters}


def lag_targets(name, cell):
    ages = ", ".join(f"{limiter} {cell[limiter].age_ms:.2f}" for limiter in LIMITERS)
    errors = {limiter: cell[limiter].error_us(0.9) for limiter in LIMITERS}
    return [
        (f"{name}: age above the in-game limiter's, ms",
         cell[OURS].age_ms - cell[IN_GAME].age_ms, 2, ages),
        (f"{name}: p90 error, times the better peer's",
         errors[OURS] / min(errors[PEER], errors[IN_GAME]), 1,
         ", ".join(f"{limiter} {us:.0f} µs" for limiter, us in errors.items())),
    ]


def light_targets(table, title, game, arguments, queues):
    rows = []
    for queue in queues:
        name = f"{title}, queue of {queue}"
        cell = table.measure(name, game, under(LIMITERS, f"{arguments} queue={queue}"))
        rows += lag_targets(name, cell)
    return rows


def age_target(name, cell):
    return (f"{name}: age, ms", cell[OURS].age_ms, 10.5,
            f"{PEER} {cell[PEER].age_ms:.2f}, {IN_GAME} {cell[IN_GAME].age_ms:.2f}")


def glx_targets(table, queues):
    """Rows of (what, measured, limit, beside), as the next functions give too."""
    rows = light_targets(table, "threaded", Glx(), f"render=cond {LIGHT}", queues)

    name, alone = "threaded, 2 to 8 ms", "auto, one thread"
    cell = table.measure(name, Glx(), {**under(LIMITERS, f"render=cond queue=2 {VARYING}"),
                                       alone: (OURS, VARYING)})
    ours_us, alone_us = cell[OURS].error_us(0.9), cell[alone].error_us(0.9)
    rows += [age_target(name, cell),
             (f"{name}: p90 error, times that with one thread", ours_us / alone_us, 2,
              f"{ours_us:.0f} µs against {alone_us:.0f}; {PEER} {cell[PEER].error_us(0.9):.0f}")]

    name = "threaded, 12 + 12 ms"
    cell = table.measure(name, Glx(), under([OURS, PEER], f"render=cond queue=2 {HEAVY}"))
    return rows + [(f"{name}: frames lost, %", max(100 * (1 - cell[OURS].fps / CAP), 0), 0.1,
                    f"{cell[OURS].fps:.2f} FPS; {PEER} {cell[PEER].fps:.2f}")]


def direct3d_targets(table, layers, queues):
    rows = []
    for layer in layers:
        game = Direct3d(table.box, layer)
        rows += light_targets(table, layer, game, "sim_us=3000", queues)
        name = f"{layer}, 2 to 8 ms"
        cell = table.measure(name, game, under(LIMITERS, "queue=2 sim_us=2000 sim_more_us=6000"))
        rows.append(age_target(name, cell))
    return rows


def godot_targets(table):
    cell = table.measure("Godot 3", Godot(), under([OURS, EVEN, PEER, IN_GAME], ""))
    return lag_targets("Godot 3", cell)


def animation_targets(table):
    rows = []
    for name, threads in [("one thread", "render=none"), ("two threads", "render=cond queue=2")]:
        cell = table.measure(f"wobbling, {name}", Glx(),
                             under([OURS, EVEN, PEER], f"{threads} {WOBBLING}"))
        plain_us, even_us, peer_us = (result.animation_us(0.9) for result in cell.values())
        rows.append((f"{name}: p90 animation error with even-dt, times {PEER}'s", even_us / peer_us,
                     1 / 50, f"{even_us:.0f} µs against {peer_us:.0f}; {plain_us:.0f} without"))
    return rows
