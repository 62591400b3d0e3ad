import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.desktop.harness import ROOT, XDesktop, need


@pytest.fixture
def desktop(home):
    with XDesktop() as desktop:
        yield desktop


@pytest.fixture
def public_home(home, monkeypatch):
    """A home that an unprivileged user owns, holding a copy of the packaged executable."""
    need((ROOT / "dist/snakesaver").is_file(), "dist/snakesaver, from packaging/build.py")
    with tempfile.TemporaryDirectory(prefix="Zoë's home ") as name:
        shutil.copy(ROOT / "dist/snakesaver", name)
        if os.geteuid() == 0:
            os.chown(name, 65534, 65534)
        monkeypatch.setenv("HOME", name)
        yield Path(name)
