import signal

import pytest

pytest.register_assert_rewrite("harness", "rates", "time_checks")

import harness  # noqa: E402

# A shell's background jobs ignore SIGINT, and the games would inherit that from this process.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def box(tmp_path):
    return harness.Box(tmp_path)


@pytest.fixture(scope="session")
def display():
    with harness.xvfb() as name:
        yield name
