"""An idle process that runs for weeks gains nothing, with each kind of source."""

import gc
import itertools
import os
import sys
from contextlib import closing, nullcontext, suppress
from types import SimpleNamespace

import pytest

from snakesaver.desktop.idle import watcher
from snakesaver.desktop.idle.sources import open_source
from tests.desktop.gnome import Gnome
from tests.desktop.idle.driving import Openbox, children, descriptors, join_login
from tests.desktop.wayland import Sway

pytestmark = pytest.mark.desktop

WARM_UP, ACTIVATIONS = 20, 200
MOMENT = 0.002  # Seconds.


def holdings():
    gc.collect()
    sys._clear_type_cache()  # It keeps the last names that were looked up.
    return len(children(os.getpid())), descriptors(os.getpid()), sys.getallocatedblocks()


@pytest.mark.parametrize("kind", [Gnome, Sway, Openbox])
def test_200_activations_leave_no_process_descriptor_or_memory(kind, monkeypatch):
    for name in ("PLAYING_CHECK", "INHIBITOR_CHECK"):
        monkeypatch.setattr(watcher, name, MOMENT)
    readings, numbers = [], itertools.count()

    with kind() as desktop:
        join_login(desktop, monkeypatch)
        source = desktop.enter_context(closing(open_source()))
        restart = source.restart

        def count_activation(delay):
            if next(numbers) in (WARM_UP, WARM_UP + ACTIVATIONS):
                readings.append(holdings())
            if len(readings) == 2:
                raise ConnectionError
            restart(delay)

        source.restart = count_activation
        no_signals = SimpleNamespace(allowed=nullcontext)
        with suppress(ConnectionError):
            watcher.Watcher(source, lambda: MOMENT, ["true"], no_signals).run()
    (*handles_before, blocks_before), (*handles, blocks) = readings
    assert handles == handles_before
    assert blocks - blocks_before < ACTIVATIONS / 2  # Any leak is a block an activation, or more.
