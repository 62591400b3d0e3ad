import os
import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and nohup a hang-up. So would every process under test.
for name in ("SIGINT", "SIGHUP"):
    if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, signal.default_int_handler)

SESSION_PREFIXES = "XDG_", "SDL_", "XSCREENSAVER_", "DBUS_", "SUDO_"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real user's files, or opens a window on their screen."""
    folder = tmp_path / "Zoë's home"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(SESSION_PREFIXES) or name.endswith("DISPLAY"):
            monkeypatch.delenv(name)
    for name in ("HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    return folder


def pytest_collection_modifyitems(items):
    for item in items:
        if {"desktop", "public_home"} & set(item.fixturenames):
            item.add_marker(pytest.mark.desktop)


def pytest_xdist_auto_num_workers(config):
    """The quick tests share the cores. A desktop that is starved of them misbehaves."""
    return None if config.option.markexpr == "not desktop" else 0
