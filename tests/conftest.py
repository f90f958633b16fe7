import pytest

import harness


@pytest.fixture
def box(tmp_path):
    return harness.Box(tmp_path)


@pytest.fixture(scope="session")
def display():
    with harness.xvfb() as name:
        yield name
