import inspect
import os
import shutil
import signal

import pytest

pytest.register_assert_rewrite("harness", "rates", "time_checks")

import desktop  # noqa: E402
import harness  # noqa: E402
import rates  # noqa: E402

ATTEMPTS = 5

# A shell's background jobs ignore SIGINT, and the games would inherit that from this process.
signal.signal(signal.SIGINT, signal.default_int_handler)


def new_box(path):
    scratch = harness.Box(path)
    # llvmpipe draws on the game's thread, which is cheaper for small scenes.
    scratch.env["LP_NUM_THREADS"] = "0"
    return scratch


def pytest_pyfunc_call(pyfuncitem):
    """Runs a test again, in a new box, if its only fault was a frame rate that load can explain.

    Load cannot make a game faster, so one run that reaches a lower bound proves it. Any other
    failure is final.
    """
    test = pyfuncitem.obj
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    for attempt in range(1, ATTEMPTS + 1):
        try:
            test(**arguments)
            return True
        except rates.TooSlow:
            if attempt == ATTEMPTS:
                raise
        if "box" in arguments:
            path = pyfuncitem.funcargs["tmp_path"] / f"attempt-{attempt + 1}"
            path.mkdir()
            arguments["box"] = new_box(path)


@pytest.fixture
def box(tmp_path):
    return new_box(tmp_path)


@pytest.fixture(scope="session")
def display():
    """An X server with no window manager. Each worker has its own, for one test at a time."""
    with harness.xvfb() as name:
        yield name


@pytest.fixture
def desk(box):
    with desktop.managed_desktop(box) as managed:
        yield managed


@pytest.fixture
def new_display():
    """An X server for a test of the keyboard or the focus, which earlier games may have moved."""
    with harness.xvfb() as name:
        yield name


@pytest.fixture
def browser(box):
    """Chromium. The quick suite has no selenium."""
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-gpu", "disable-background-networking", "no-first-run",
                 "disable-component-update", "disable-sync", "window-size=1150,1500",
                 f"user-data-dir={box.path}/browser", *["no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver
        assert driver.get_log("browser") == []
        assert driver.execute_script("return performance.getEntriesByType('resource')") == []
