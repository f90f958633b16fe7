"""Prints the table of real games in docs/games.md. Presents are timed below the shim."""
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from harness import TICKWARP, Box, xvfb  # noqa: E402
from real_games import COMMANDS, play  # noqa: E402

SECONDS = 10
SETTLE = 3
CAP = 25


def main():
    print(f"| Game | Alone | `--fps {CAP}` | `--uncap` | `--speed 0.5` |\n|---|---|---|---|---|")
    with xvfb() as display, tempfile.TemporaryDirectory() as home:
        for game in sys.argv[1:] or COMMANDS:
            alone, capped, uncapped, halved = (
                play(Box(home), display, game, prefix, SECONDS, SETTLE)
                for prefix in [[], [TICKWARP, "--fps", CAP], [TICKWARP, "--uncap"],
                               [TICKWARP, "--speed", 0.5]])
            print(f"| {game} | {alone.fps:.1f} | {capped.fps:.3f} ({capped.fps / CAP - 1:+.2%}) "
                  f"| {uncapped.fps:.1f}, clock x{uncapped.clock_rate:.3f} "
                  f"| {halved.fps:.1f}, clock x{halved.clock_rate:.3f} |", flush=True)


if __name__ == "__main__":
    main()
