"""Installing on macOS, against stand-ins for its programs. None of this has run on a Mac."""

import os
import plistlib
import shutil
import subprocess
import sys

import pytest

import snakesaver.desktop.install
from snakesaver.desktop.install import install, status, uninstall
from snakesaver.desktop.install.folder import app_folder
from snakesaver.errors import UserError
from tests.desktop.test_install import files_under
from tests.desktop.test_install_desktops import stand_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are for Linux")

# As launchd does, it refuses an agent that is loaded, and runs one that asks to run at once.
LAUNCHCTL = """
import os, pathlib, plistlib, subprocess, sys
verb, target, *rest = sys.argv[1:]
loaded = pathlib.Path(__file__).with_name("loaded")
if verb == "bootstrap":
    agent = plistlib.loads(pathlib.Path(*rest).read_bytes())
    if loaded.exists() or target != f"gui/{os.getuid()}" or "REFUSE" in os.environ:
        sys.exit(5)
    loaded.write_text(f"{target}/{agent['Label']}")
    if agent["RunAtLoad"]:
        subprocess.Popen(agent["ProgramArguments"], stdout=-3, stderr=-3)
elif verb == "bootout" and loaded.read_text() == target:
    loaded.unlink()
else:
    sys.exit(3)
"""
APP_PROGRAM = """
import sys, time
from snakesaver.desktop.idle import control
print(*sys.argv[1:])
if sys.argv[1] == "idle":
    with control.claim(None) as is_first:
        time.sleep(60 * is_first)
"""


def write_program(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!{sys.executable}{code}")
    path.chmod(0o755)


@pytest.fixture(autouse=True)
def mac(tmp_path, monkeypatch):
    from snakesaver.desktop.install import macos

    write_program(tmp_path / "launchctl", LAUNCHCTL)
    stand_in(tmp_path, monkeypatch, "pmset", {"-g": " displaysleep         10\n sleep 1"})
    stand_in(tmp_path, monkeypatch, "defaults", {"com.apple.screensaver idleTime": "1200"})
    program = tmp_path / "Downloads/Snakesaver.app/Contents/MacOS/snakesaver"
    write_program(program, APP_PROGRAM)
    (program.parents[1] / "Frameworks").symlink_to("MacOS")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setattr(snakesaver.desktop.install, "_installer", lambda: macos)
    yield
    uninstall()


def test_the_agent_runs_the_installed_app_and_uninstall_leaves_nothing(home, tmp_path):
    for _ in range(2):
        assert install()[-1] == "Snakesaver's timer starts it after 3 minutes without input."
    (path,) = home.glob("Library/LaunchAgents/*")
    agent = plistlib.loads(path.read_bytes())
    contents = app_folder() / "Snakesaver.app/Contents"
    assert agent["ProgramArguments"] == [str(contents / "MacOS/snakesaver"), "idle"]
    assert path.name == f"{agent['Label']}.plist"
    assert (contents / "Frameworks").is_symlink()  # A signature covers the links as links.
    assert "Stopped its timer." in uninstall()
    assert not (tmp_path / "loaded").exists()
    assert not files_under(home)


def test_the_installed_app_has_none_of_the_downloads_flags(tmp_path):
    download = tmp_path / "Downloads/Snakesaver.app"
    for path in (download, download / "Contents/MacOS/snakesaver"):
        os.setxattr(path, "user.com.apple.quarantine", b"0081")
    install()
    assert not [path for path in app_folder().rglob("*") if "quarantine" in str(os.listxattr(path))]


def test_an_upgrade_that_fails_leaves_the_timer_running(home):
    install()
    shutil.rmtree(home / "Applications")
    (home / "Applications").touch()
    with pytest.raises(UserError, match="Applications"):
        install()
    assert status(3).will_start


def test_finder_has_an_app_that_opens_the_settings(home):
    install()
    contents = home / "Applications/Snakesaver Settings.app/Contents"
    name = plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert subprocess.check_output([contents / "MacOS" / name], text=True) == "settings\n"


def test_status_names_the_timers_that_come_first():
    install()
    assert status(9).will_start
    assert [line.partition(".")[0] for line in status(20).obstacles] == [
        "macOS turns the display off after 10 minutes",
        "macOS starts its own screen saver after 20 minutes",
    ]


def test_an_agent_that_is_refused_is_not_called_a_success(monkeypatch):
    monkeypatch.setitem(os.environ, "REFUSE", "1")
    assert "Login Items" in install()[-1]
    assert not status(3).will_start
