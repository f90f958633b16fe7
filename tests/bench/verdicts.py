"""The table of verdicts in docs/probe.md."""
import subprocess
import time

from harness import TICKWARP
from real_games import COMMANDS, write_settings

LIVE_AFTER_S = 8


def live_verdict(box, display, words):
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with box.start(TICKWARP, *words, env={"DISPLAY": display}, **silent) as game:
        time.sleep(LIVE_AFTER_S)
        return box.probe(display, "--live", "--pid", game.pid, status=None)["verdict"]


def describe_limit(result):
    if result["own_limit_fps"] is None:
        return result["limiter"]
    rechecks = ", re-checks" if result["limiter_rechecks"] else ""
    return f"{result['own_limit_fps']:g}, {result['limiter']}{rechecks}"


def describe_speed(rate):
    if rate["speed"] is None:
        return ""
    return f"{rate['speed']:.2f}" + {"nudge": ", nudged", "warp": ", warped"}.get(rate["uncap"], "")


def print_table(box, display):
    write_settings(box)
    print("| Game | Verdict | Own limit | 20 | 30 | 60 | 120 | 240 | Seconds | With `--live` |\n"
          "|---|---|---|--:|--:|--:|--:|--:|--:|---|")
    for game, command in COMMANDS.items():
        start = time.monotonic()
        result = box.probe(display, *command.split(), status=None)
        seconds = time.monotonic() - start
        verdict = result["verdict"]
        if verdict == "mixed":
            verdict += f", right to {result['right_to_fps']:g}"
        speeds = " | ".join(map(describe_speed, result["rates"][-5:]))
        print(f"| {game} | {verdict} | {describe_limit(result)} | {speeds} | {seconds:.1f} "
              f"| {live_verdict(box, display, command.split())} |", flush=True)
