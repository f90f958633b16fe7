import signal

import pytest

pytest.register_assert_rewrite("harness", "rates", "time_checks")

import harness  # noqa: E402

# A shell's background jobs ignore SIGINT, and the games would inherit that from this process.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def box(tmp_path):
    scratch = harness.Box(tmp_path)
    # llvmpipe draws on the game's thread, which is cheaper for small scenes.
    scratch.env["LP_NUM_THREADS"] = "0"
    return scratch


@pytest.fixture(scope="session")
def display():
    """An X server with no window manager. Each worker has its own, for one test at a time."""
    with harness.xvfb() as name:
        yield name


@pytest.fixture
def new_display():
    """An X server for a test of the keyboard or the focus, which earlier games may have moved."""
    with harness.xvfb() as name:
        yield name
