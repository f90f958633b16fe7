"""Adds up the cases in meson's test log, where each cmocka or pytest run is one entry."""
import json
import re
import sys
from collections import Counter


def count_cases(output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    counts["passed"] = len(re.findall(r"^ok \d", output, re.MULTILINE))
    counts["failed"] = len(re.findall(r"^not ok \d", output, re.MULTILINE))
    last_line = output.rstrip().rpartition("\n")[2]
    for number, word in re.findall(r"(\d+) (passed|failed|error|skipped)", last_line):
        counts["failed" if word == "error" else word] += int(number)
    return counts


def main(path: str) -> None:
    total: Counter[str] = Counter()
    with open(path) as log:
        for entry in map(json.loads, log):
            counts = count_cases(entry.get("stdout", ""))
            if entry["result"] != "OK" and not counts["failed"]:
                counts["failed"] = 1  # it crashed or timed out
            total += counts
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")


if __name__ == "__main__":
    main(sys.argv[1])
