"""Checks that the includes in src point to folders listed earlier, and never in a circle."""
import graphlib
import re
import sys
from pathlib import Path

# A folder may include those before it in its own list. Every program may include COMMON.
COMMON = ["base", "time", "options", "ipc"]
PROGRAMS = [
    ["shim/host", "shim/session", "shim/link", "shim/time", "shim/log", "shim/control",
     "shim/audio", "shim/frame", "shim", "shim/libc", "shim/wine", "shim/input", "shim/gl",
     "shim/vulkan"],
    ["analysis/frames", "analysis/probe", "cli/pages", "cli/util", "cli/logs", "cli/report",
     "cli/settings", "cli/desktop", "cli/control", "cli/hud", "cli/launch", "cli/input",
     "cli/replay", "cli/runner", "cli/probe", "cli/demo", "cli/doctor", "cli"],
    ["entropy"],
    ["demo"],
]
# Only its own folder may include one of these.
PRIVATE = ["ipc/page_layout.h"]


def allowed_for(folder: str) -> list[str]:
    """Returns nothing for a folder that is in no list."""
    for program in PROGRAMS:
        order = COMMON + program
        if folder in order:
            return order[:order.index(folder) + 1]
    return []


def find_faults(src: Path) -> list[str]:
    faults = []
    units: dict[Path, set[Path]] = {}
    for path in sorted(src.rglob("*.[ch]")):
        file = path.relative_to(src)
        allowed = allowed_for(str(file.parent))
        if not allowed:
            faults.append(f"{path}: add the folder {file.parent} to {Path(__file__).name}")
            continue
        needs = units.setdefault(file.with_suffix(""), set())
        for name in re.findall(r'^#\s*include "(.+/.+)"', path.read_text(), re.MULTILINE):
            header = Path(name)
            is_hidden = name in PRIVATE and header.parent != file.parent
            if is_hidden or str(header.parent) not in allowed:
                faults.append(f"{path}: {file.parent} may not include {name}")
            if header.with_suffix("") != file.with_suffix(""):
                needs.add(header.with_suffix(""))
    try:
        graphlib.TopologicalSorter(units).prepare()
    except graphlib.CycleError as error:
        faults.append("these include each other: " + ", ".join(map(str, error.args[1])))
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path(sys.argv[1]))) or None)
