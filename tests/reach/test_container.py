"""The rules of Steam's container, reproduced with bubblewrap; and old versions of glibc."""
import os
import re
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, HELPERS, ROOT, SHIM, TICKER, TICKWARP, read_frames, values
from rates import assert_capped, mean_fps

# Names that only development packages ship.
DEVELOPMENT_FILES = ["libGL.so", "libGLX.so", "libEGL.so", "libX11.so", "libvulkan.so"]
# The sysroot of glibc 2.28, which scripts/fetch-old-glibc puts here.
OLD_GLIBC = Path(os.environ.get("OLD_GLIBC", BUILD / "old-glibc/x86_64-conda-linux-gnu/sysroot"))
# A speed under a cap brings this hint, once the rate has been even for a second.
PINNED = r"(tickwarp: the cap holds .*\n)?"


def can_contain():
    return subprocess.run(["bwrap", "--ro-bind", "/", "/", "true"], capture_output=True,
                          check=False).returncode == 0


needs_bwrap = pytest.mark.skipif(not can_contain(), reason="this user may not make namespaces")


def container(box):
    """The shim is at /run/host, and reached by a link; nothing else of tickwarp is inside."""
    libraries = Path("/usr/lib") / box.run("gcc", "-print-multiarch").stdout.strip()
    words = ["bwrap", "--dev", "/dev", "--proc", "/proc", "--ro-bind", "/etc", "/etc",
             "--ro-bind", "/usr", "/usr", "--tmpfs", libraries, "--tmpfs", "/usr/include",
             "--ro-bind", "/usr", "/run/host/usr", "--bind", "/tmp", "/tmp",
             "--bind", "/dev/shm", "/dev/shm", "--bind", box.path, box.path,
             "--ro-bind", SHIM, "/run/host/lib/libtickwarp.so", "--ro-bind", TICKER, "/game",
             "--dir", "/run/user/0", "--setenv", "XDG_RUNTIME_DIR", "/run/user/0",
             "--symlink", "/run/host/lib/libtickwarp.so", "/links/libtickwarp.so",
             "--setenv", "LD_PRELOAD", "/links/libtickwarp.so"]
    for name in ("bin", "lib", "lib64"):
        words += ["--symlink", f"usr/{name}", f"/{name}"]
    for path in libraries.iterdir():
        if re.search(r"\.so\.\d|^dri$", path.name):
            words += ["--symlink", f"/run/host{path}", path]
    return words


@needs_bwrap
def test_cap_log_and_page_work_in_the_container(box, display):
    check = f"for f in {' '.join(DEVELOPMENT_FILES)}; do ls /usr/lib/*-gnu/$f 2>/dev/null; done"
    done = box.tickwarp("--fps", 50, "--speed", 2, "--log", "log.csv", *container(box), "sh", "-c",
                        f"{check}; exec /game frames=100",
                        env={"DISPLAY": display, "TICKER_TRACE": "frames"})
    assert done.stdout == ""
    assert re.fullmatch(PINNED + r"tickwarp: 100 frames.*game speed x2.00, log: .*\n", done.stderr)
    times = [real for real, _ in read_frames(box)]
    print(f"in the container at 50: {mean_fps(times[10:]):.3f} FPS")
    assert_capped(times, 50)
    assert len(box.log()) == 100


@needs_bwrap
@pytest.mark.parametrize("launcher", [True, False])
@pytest.mark.parametrize("supplies, cap", [
    ({"BAT0": "type=Battery status=Discharging"}, 100),
    ({"BAT0": "type=Battery status=Charging", "AC": "type=Mains online=1"}, 200),
    ({"mouse": "type=Battery status=Discharging scope=Device"}, 200)])
def test_the_second_rate_is_for_a_machine_on_battery(box, supplies, cap, launcher):
    for name, attributes in supplies.items():
        (box.path / "power" / name).mkdir(parents=True)
        for key, value in (pair.split("=") for pair in attributes.split()):
            (box.path / "power" / name / key).write_text(value + "\n")
    start = [TICKWARP, "200:100"] if launcher else ["env", f"LD_PRELOAD={SHIM}",
                                                    "STRANGLE_FPS=200", "STRANGLE_FPS_BATTERY=100"]
    box.run("bwrap", "--dev-bind", "/", "/", "--tmpfs", "/sys", "--bind", box.path / "power",
            "/sys/class/power_supply", *start, HELPERS / "game", "frames=20",
            env={"TICKWARP_LOG": "log.csv"})
    assert {row["cap"] for row in box.log()} == {cap}


@pytest.mark.parametrize("library", [SHIM, BUILD / "libtickwarp-entropy.so",
                                     *sorted(BUILD.glob("src/i386/libtickwarp*.so"))], ids=str)
def test_the_libraries_need_no_glibc_after_2_31(box, library):
    needs = box.run("readelf", "-V", library).stdout.split("Version needs")[1]
    versions = re.findall(r"GLIBC_(\S+)", needs)
    assert versions and all([int(n) for n in v.split(".")] <= [2, 31] for v in versions), versions


@pytest.mark.long
@pytest.mark.skipif(os.uname().machine != "x86_64", reason="the old sysroot is for x86-64")
def test_the_shim_works_on_an_old_glibc(box):
    """Programs are built against that glibc, and run by its loader."""
    assert OLD_GLIBC.is_dir(), "run scripts/fetch-old-glibc, or name a sysroot in OLD_GLIBC"
    old = ["gcc", "-D_GNU_SOURCE", f"--sysroot={OLD_GLIBC}", f"-B{OLD_GLIBC}/usr/lib64",
           f"-Wl,--disable-new-dtags,-rpath={OLD_GLIBC}/lib64:{box.path}", "-idirafter",
           "/usr/include", f"-L{OLD_GLIBC}/lib64"]
    program = [*old, f"-Wl,-dynamic-linker={OLD_GLIBC}/lib64/ld-linux-x86-64.so.2"]
    sources = ROOT / "tests" / "helpers"
    box.run(*old, "-shared", "-fPIC", "-Wl,-Bsymbolic", sources / "fake_gl.c", "-ldl",
            "-o", "libfakegl.so")
    game = [sources / name for name in ("game.c", "arguments.c", "limiters.c")]
    box.run(*program, *game, "-pthread", "-ldl", "-o", "game")
    box.run(*program, sources / "starter.c", "-o", "starter")
    loaded = box.preloaded("./game", "frames=1", env={"LD_DEBUG": "libs"}).stderr
    assert f"calling init: {OLD_GLIBC}/lib64/libc.so.6" in loaded
    box.trace()
    done = box.preloaded("./starter", "./game", "frames=200", "limiter=condition-once", fps=100,
                         uncap="skip", speed=2, log="log.csv")
    seen = values(done.stdout)
    times = box.swap_times()
    print(f"old glibc at 100: {mean_fps(times[20:]):.3f} FPS")
    assert re.fullmatch(PINNED, done.stderr) and len(box.log()) == 200
    assert_capped(times, 100)
    assert seen["game_ns"] / seen["real_ns"] == pytest.approx(2, rel=0.1)
