import pygame
import pytest

from snakesaver.view import batching, playback
from snakesaver.view.show import Show


@pytest.fixture(autouse=True)
def all_the_time_to_think(monkeypatch):
    """So that no test depends on this machine's speed."""
    monkeypatch.setattr(playback, "THINKING_SHARE", 1e6)
    monkeypatch.setattr(playback, "LONGEST_THOUGHT", 1e6)
    monkeypatch.setattr(batching, "LONGEST_BATCH_WORK", 1e6)
    pygame.font.init()


@pytest.fixture(autouse=True)
def no_hidden_failures(request, monkeypatch):
    """A show survives any exception, which would hide it from a test that does not expect one."""

    def raise_it(show, error):
        raise error

    if "failing" not in request.fixturenames:
        monkeypatch.setattr(Show, "_report", raise_it)


@pytest.fixture
def failing():
    """Lets a show deal with exceptions as it would for a user."""
