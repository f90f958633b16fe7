"""What the shim costs its host, beside libfaketime and MangoHud."""
import glob
import statistics

from harness import HELPERS, SHIM, TICKWARP, values, variables

COSTS = HELPERS / "costs"
ROUNDS = 5


def peer_library(name):
    return glob.glob(f"/usr/lib/*/{name}")[0]


def interleave(box, setups, words_for, rounds=ROUNDS):
    """Each setup's median for every figure that the helper prints."""
    runs = {name: [] for name in setups}
    for _ in range(rounds):
        for name, env in setups.items():
            words, env = words_for(name, env)
            runs[name].append(values(box.run(COSTS, *words, env=env, timeout=300).stdout))
    return {name: {key: statistics.median(run[key] for run in results) for key in results[0]}
            for name, results in runs.items()}


def measure(box):
    """The figures that `targets` needs."""
    box.env.pop("FAKE_GL_TRACE", None)

    def shim(**options):
        return {"LD_PRELOAD": str(SHIM), **variables(**options)}

    timed = {"native": {}, "capped": shim(fps=1000), "dilated": shim(speed=2),
             "faketime": {"LD_PRELOAD": peer_library("faketime/libfaketimeMT.so.1"),
                          "FAKETIME": "+0 x2"}}
    reads = interleave(box, timed, lambda name, env: (
        ["reads", 20000 if name == "faketime" else 1000000], env), 20 * ROUNDS)
    timed["mangohud"] = {"LD_PRELOAD": peer_library("mangohud/libMangoHud.so")}
    with box.start(TICKWARP, "--speed", 2, "sh", "-c", "env; echo; read line", stdin=-1) as launch:
        lines = iter(launch.stdout.readline, "\n")
        timed["launched"] = dict(line.strip().split("=", 1) for line in lines)
        starts = interleave(box, timed, lambda _, env: (
            ["starts", 200, *(f"{name}={value}" for name, value in env.items())], {}), 3 * ROUNDS)

    def frames_words(_, env):
        (box.path / "frames.csv").unlink(missing_ok=True)
        return ["frames", 10000000], env

    frames = interleave(box, {"native": {}, "logged": shim(log="frames.csv")}, frames_words, 3)
    (box.path / "frames.csv").unlink()
    return {
        "reads": {name: figures["ps"] / 1e3 for name, figures in reads.items()},
        "starts": {name: (figures["ns"] - starts["native"]["ns"]) / 1e6
                   for name, figures in starts.items()},
        "frame": {key: frames["logged"][key] - frames["native"][key] for key in frames["native"]},
    }


def targets(figures):
    """Rows of (what, measured, limit, beside)."""
    reads, starts, frame = figures["reads"], figures["starts"], figures["frame"]
    start_limit = starts["mangohud"] / 3
    start_peers = f"MangoHud {starts['mangohud']:.2f}, libfaketime {starts['faketime']:.2f}"
    return [
        ("Clock read under a cap, times native", reads["capped"] / reads["native"], 1.15,
         f"native {reads['native']:.1f} ns"),
        ("Clock read when dilated, times native", reads["dilated"] / reads["native"], 1.4,
         f"libfaketime {reads['faketime'] / reads['native']:.1f}"),
        ("Added to a logged, uncapped frame, µs", frame["ps"] / 1e6, 1, ""),
        ("Added to process start under a cap, ms", starts["capped"], start_limit, start_peers),
        ("Added to process start in a dilated launch, ms", starts["launched"], start_limit, ""),
        ("Added to process start when dilated by the shim alone, ms", starts["dilated"],
         start_limit, ""),
        ("Added resident KiB after ten million logged frames", frame["late_kib"], 1024,
         f"{frame['early_kib']:.0f} after one million"),
    ]
