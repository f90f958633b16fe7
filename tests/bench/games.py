"""The table of real games in docs/games.md. Presents are timed below the shim."""
from harness import TICKWARP
from real_games import play

GAMES = ["glxgears", "es2gears_x11", "glmark2", "chromium-bsu", "torus-trooper", "neverball",
         "extremetuxracer"]
SECONDS = 6
SETTLE = 2
CAP = 25
PREFIXES = [[], [TICKWARP, "--fps", CAP], [TICKWARP, "--uncap"], [TICKWARP, "--speed", 0.5]]


def print_table(box, display):
    print(f"| Game | Alone | `--fps {CAP}` | `--uncap` | `--speed 0.5` |\n|---|---|---|---|---|")
    for game in GAMES:
        alone, capped, uncapped, halved = (
            play(box, display, game, prefix, SECONDS, SETTLE) for prefix in PREFIXES)
        print(f"| {game} | {alone.fps:.1f} | {capped.fps:.3f} ({capped.fps / CAP - 1:+.2%}) "
              f"| {uncapped.fps:.1f}, clock x{uncapped.clock_rate:.3f} "
              f"| {halved.fps:.1f}, clock x{halved.clock_rate:.3f} |", flush=True)
