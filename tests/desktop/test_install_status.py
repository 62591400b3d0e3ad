"""What `status` says on Linux, with stand-ins for the desktops' own programs."""

import json
import sys

import pytest

from snakesaver import __version__, cli
from snakesaver.desktop.install import install, status
from snakesaver.desktop.install.linux import _program_runs
from snakesaver.desktop.system import battery
from snakesaver.failures import log_failure, log_path
from tests.desktop.test_install import APP, XSCREENSAVER_FILE, edit, program_taken_to_run  # noqa: F401
from tests.desktop.test_install_desktops import stand_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="installs the Linux way")


def test_status_prints_sentences_or_only_json(capsys):
    assert cli.main(["status"]) == 0
    assert "not installed" in capsys.readouterr().out
    assert cli.main(["install"]) == 0
    installed = capsys.readouterr().out
    assert cli.main(["status", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert installed.splitlines()[-len(found["sentences"]) :] == found["sentences"]
    assert (found["version"], found["starter"], found["delay_seconds"]) == (
        __version__,
        "idle",
        180,
    )
    assert (found["installed"], found["will_start"]) == (True, False)


def test_status_names_the_log_once_something_has_failed():
    assert status(3).log is None
    log_failure(KeyError(3))
    for _ in ("not installed", "installed"):
        assert status(3).as_json()["log"] == str(log_path())
        assert f"Failures have been written to {log_path()}" in status(3).sentences
        install()


def test_status_says_when_the_battery_keeps_it_away(monkeypatch):
    assert "battery" not in "".join(install())
    monkeypatch.setattr(battery, "is_low", lambda: True)
    assert "battery is under 20%" in status(3).notes[0]


def test_a_program_whose_python_has_gone_is_not_called_a_success(home, tmp_path, monkeypatch):
    monkeypatch.setattr("snakesaver.desktop.install.linux._program_runs", _program_runs)
    stand_in(tmp_path, monkeypatch, "xscreensaver-command", {"-version": "XScreenSaver 6.06"})
    install()
    assert status(3).will_start
    edit(home / APP / "snakesaver", sys.executable, str(tmp_path / "gone/python"))
    assert status(3).obstacles == (f"{home / APP}/snakesaver does not run. Install it again.",)
    install()
    assert status(3).will_start


@pytest.mark.parametrize(
    ("name", "program", "answers", "minutes"),
    [
        ("X-Cinnamon", "gsettings", {"cinnamon.desktop.session idle-delay": "uint32 900"}, 15),
        ("X-Cinnamon", "gsettings", {"idle-delay": "uint32 0", "display-ac": "1800"}, 30),
        ("MATE", "gsettings", {"idle-activation-enabled": "true", "idle-delay": "30"}, 30),
        ("MATE", "gsettings", {"idle-activation-enabled": "false", "idle-delay": "30"}, None),
        ("XFCE", "xfconf-query", {}, 5),
        ("XFCE", "xfconf-query", {"/delay": "12"}, 12),
        ("XFCE", "xfconf-query", {"/saver/enabled": "false"}, None),
        ("KDE", "kreadconfig6", {"": ""}, 5),
        ("KDE", "kreadconfig6", {"Timeout": "7.0", "": ""}, 7),
        ("KDE", "kreadconfig6", {"Autolock": "false", "": ""}, 10),
        ("KDE", "kreadconfig6", {"Autolock": "false", "TimeoutSec": "900", "": ""}, 15),
        ("KDE", "kreadconfig6", {"Autolock": "false", "WhenIdle": "false", "": ""}, None),
        ("KDE", "kreadconfig5", {"Autolock": "false", "idleTime": "720", "": ""}, 12),
        ("KDE", "kreadconfig5", {"Autolock": "false", "": ""}, None),
    ],
)
def test_status_reads_other_desktops_from_stand_ins(
    tmp_path, monkeypatch, name, program, answers, minutes
):
    def blanking(idle_minutes):
        return [line for line in status(idle_minutes).obstacles if "Make that longer" in line]

    stand_in(tmp_path, monkeypatch, program, answers)
    stand_in(tmp_path, monkeypatch, "xfce4-screensaver-command", {"--query": "inactive"})
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", name)
    monkeypatch.setenv("KDE_SESSION_VERSION", program[-1])
    install()
    assert not blanking(minutes - 1 if minutes else 240)
    assert not minutes or f"after {minutes} minutes" in blanking(minutes)[0]


@pytest.mark.parametrize(
    ("edits", "will_start", "words"),
    [
        ({}, True, "XScreenSaver starts it after 7 minutes"),
        ({"0:07:00": "0:01:30"}, True, "after 90 seconds"),
        ({"selected:\t2": "selected:\t0"}, False, "not the chosen saver"),
        ({"\tone": "\toff"}, False, "not the chosen saver"),
        ({"\tone": "\trandom"}, True, "picks at random"),
        ({"\tone": "\trandom", '"Snakesaver"': '- "Snakesaver"'}, False, "not the chosen saver"),
        ({"lock:": "dpmsEnabled: True\ndpmsOff: 0:07:00\nlock:"}, False, "turns the display off"),
        ({"lock:": "dpmsEnabled: False\ndpmsOff: 0:07:00\nlock:"}, True, "starts it"),
    ],
)
def test_status_reads_xscreensavers_file(home, tmp_path, monkeypatch, edits, will_start, words):
    stand_in(tmp_path, monkeypatch, "xscreensaver-command", {"-version": "XScreenSaver 6.06"})
    (home / ".xscreensaver").write_text(XSCREENSAVER_FILE)
    install()
    for old, new in edits.items():
        edit(home / ".xscreensaver", old, new)
    found = status(3)
    assert (found.will_start, found.owns_timing) == (will_start, False)
    assert words in "\n".join(found.sentences)
