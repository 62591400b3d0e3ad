import pytest


@pytest.fixture(autouse=True)
def small_copy_buffer(monkeypatch):
    """On Windows it is 1 MB, which the tests of memory would take for growth."""
    monkeypatch.setattr("shutil.COPY_BUFSIZE", 64 * 1024)
