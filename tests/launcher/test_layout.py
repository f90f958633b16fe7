"""The lint step's check of includes finds what it is meant to."""
import sys

import pytest

from harness import ROOT


@pytest.mark.parametrize("includes, fault", [
    ({"shim/gl/a.c": "base/b.h", "base/b.c": "base/b.h"}, ""),
    ({"base/a.c": "time/b.h"}, "base may not include time/b.h"),
    ({"cli/util/a.c": "shim/host/b.h"}, "cli/util may not include"),
    ({"shim/log/a.c": "ipc/page_layout.h"}, "shim/log may not include"),
    ({"base/a.c": "base/b.h", "base/b.c": "base/a.h"}, "include each other"),
    ({"shim/new/a.c": "base/b.h"}, "add the folder shim/new")])
def test_an_include_that_points_the_wrong_way_is_named(box, includes, fault):
    for name, header in includes.items():
        (box.path / name).parent.mkdir(parents=True, exist_ok=True)
        (box.path / name).write_text(f'#include "{header}"\n')
    done = box.run(sys.executable, ROOT / "scripts" / "check_includes.py", box.path,
                   status=1 if fault else 0)
    assert fault in done.stderr
