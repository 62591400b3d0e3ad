"""Installing on real desktops: what is chosen to start the saver, and what `status` then says."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from snakesaver.desktop.idle import control
from snakesaver.desktop.install import install, open_timing_dialog, status, uninstall
from snakesaver.errors import UserError
from tests.desktop.harness import (
    FROM_SOURCE,
    QUIET,
    XDesktop,
    eventually,
    lit_pixels,
    need_programs,
    processes_in_session,
    unprivileged,
)
from tests.desktop.test_install import (
    APP,
    AUTOSTART,
    XSCREENSAVER_FILE,
    edit,
    install_as_released,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="installs the Linux way")


def timers(home):
    """Return the ids of the `snakesaver idle` processes that have this home."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            is_timer = (folder / "cmdline").read_bytes().count(b"snakesaver\0idle\0")
            if is_timer and os.fsencode(f"HOME={home}\0") in (folder / "environ").read_bytes():
                found.append(int(folder.name))
        except OSError:
            continue
    return found


def stand_in(folder, monkeypatch, name, answers):
    """Put a program on the PATH that prints the answer whose key ends its arguments, or fails."""
    cases = "".join(f"*{shlex.quote(key)}) echo '{answer}';;\n" for key, answer in answers.items())
    (folder / name).write_text(f'#!/bin/sh\ncase "$*" in\n{cases}*) exit 1;;\nesac\n')
    (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@pytest.fixture
def on_x11(desktop, monkeypatch):
    """The test's own process is on the desktop, and leaves no timer running."""
    monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    desktop.run("xset", "s", "off")
    yield desktop
    uninstall()


def test_the_timer_starts_at_once_is_replaced_by_an_upgrade_and_stops(on_x11, home):
    assert "Snakesaver's timer starts it after 3 minutes without input." in install()
    (first,) = timers(home)
    install()
    (second,) = timers(home)
    assert first != second
    assert "Stopped its timer." in uninstall()
    eventually(lambda: not timers(home), "the timer had gone")


@pytest.mark.parametrize("where", ["over SSH", "in another login", "with an unwritable menu"])
def test_a_timer_that_is_replaced_goes_on_as_it_was_started(
    on_x11, home, tmp_path, monkeypatch, where
):
    install()
    control.stop()
    login = {"XDG_RUNTIME_DIR": str(tmp_path), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    old = on_x11.start([*FROM_SOURCE, "idle", "--after", 999], login)
    eventually(control.running, "it was waiting")
    if where == "over SSH":
        monkeypatch.delenv("DISPLAY")
        install()
    elif where == "in another login":
        other = on_x11.enter_context(XDesktop())
        monkeypatch.setenv("DISPLAY", other.env["DISPLAY"])
        install()
        assert (control.running(), control.delay_override()) == (True, None)
    else:
        menu = home / ".local/share/applications"
        shutil.rmtree(menu)
        menu.touch()  # Even root cannot write into that.
        with pytest.raises(UserError, match="applications"):
            install()
    assert old.wait() == 0
    monkeypatch.setenv("DISPLAY", on_x11.env["DISPLAY"])
    assert control.delay_override() == 999
    monkeypatch.delenv("DISPLAY")
    assert "Stopped its timer." in uninstall()  # With no XDG_RUNTIME_DIR.
    eventually(lambda: not timers(home), "every timer had gone")


def test_status_says_when_the_timer_has_ended(on_x11, home):
    install()
    assert status(3).will_start
    os.kill(*timers(home), 9)
    eventually(lambda: not status(3).will_start, "status noticed")
    assert "not running" in status(3).obstacles[0]


def test_a_desktop_that_cannot_tell_idleness_is_not_called_a_success(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "none-such")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    assert "This desktop does not tell other programs when you are away." in install()
    assert not status(3).will_start


@pytest.mark.parametrize(("minutes", "seen"), [(1, True), (2, False), (3, False)])
def test_status_says_when_the_x_server_blanks_first_and_install_leaves_that(on_x11, minutes, seen):
    on_x11.run("xset", "s", 120)
    before = on_x11.run("xset", "q")
    said = "\n".join(install(minutes))
    assert "blanks the screen after 2 minutes" in said
    assert ("Make that longer" not in said) == seen == ("starts it after" in said)
    assert on_x11.run("xset", "q") == before


@pytest.mark.parametrize(
    ("name", "with_xscreensaver"),
    [("", True), ("LXDE", True), ("ubuntu:GNOME", False), ("KDE", False), ("X-Cinnamon", False)],
)
def test_one_thing_starts_it_whatever_did_before(
    on_x11, home, monkeypatch, name, with_xscreensaver
):
    config = home / ".xscreensaver"
    config.write_text(XSCREENSAVER_FILE)
    for desktop_name in ("XFCE" if with_xscreensaver else "", name):
        monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop_name)
        said = "\n".join(install())
    assert (config.read_text() != XSCREENSAVER_FILE) == with_xscreensaver
    assert (home / AUTOSTART).exists() != with_xscreensaver
    eventually(lambda: bool(timers(home)) != with_xscreensaver, "the timer was as it should be")
    assert ("you will not see it yet" in said) == with_xscreensaver  # Its daemon is not running.


def test_an_autostart_entry_that_the_user_switched_off_stays_off(on_x11, home):
    install()
    edit(home / AUTOSTART, "Type=", "Hidden=true\nType=")
    assert "It is turned off among your desktop's startup applications." in install()
    assert "Hidden=true" in (home / AUTOSTART).read_text()
    control.stop()
    install()
    eventually(lambda: not timers(home), "no timer had started")


def test_a_file_that_only_the_first_release_wrote_is_no_sign_of_xscreensaver(on_x11, home):
    install_as_released(home, "1.0", "no-file")
    assert "does not use XScreenSaver" in status(3).obstacles[0]
    install()
    assert timers(home)
    assert not (home / ".xscreensaver").exists()


def test_the_timing_dialog_is_xscreensavers_or_one_line_says_why_not(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="xscreensaver-settings is not installed"):
        open_timing_dialog()
    (tmp_path / "xscreensaver-demo").write_text('#!/bin/sh\n: >"$0.opened"\n')
    (tmp_path / "xscreensaver-demo").chmod(0o755)
    open_timing_dialog()
    eventually((tmp_path / "xscreensaver-demo.opened").exists, "the dialog had opened")


def test_an_upgrade_from_a_console_keeps_the_timer(home, monkeypatch):
    (home / ".xscreensaver").write_text(XSCREENSAVER_FILE)
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    install()
    monkeypatch.delenv("XDG_CURRENT_DESKTOP")
    install()
    assert (home / ".xscreensaver").read_text() == XSCREENSAVER_FILE
    assert status(3).starter == "idle"


def test_a_compositor_that_reads_no_autostart_entries_gets_its_line(on_x11, home, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "sway")
    *_, where, line = install()
    config = home / ".config/sway/config"
    assert str(config) in where
    assert shlex.split(line) == ["exec", str(home / APP / "snakesaver"), "idle"]
    assert "copy your desktop's default" in where  # A file of one line would bind no keys.
    config.parent.mkdir()
    config.write_text(f"# {line}\n")
    assert status(3).notes == (f"To keep it after you log out, add this line to {config}:", line)
    config.write_text(f"{line}\n")
    assert not status(3).notes
    assert any(str(config) in sentence for sentence in uninstall())
    assert config.read_text() == f"{line}\n"


def test_hyprland_gets_the_line_for_the_file_that_it_reads(on_x11, home, monkeypatch):
    monkeypatch.setenv("HYPRLAND_INSTANCE_SIGNATURE", "1")
    folder, command = home / ".config/hypr", shlex.join([str(home / APP / "snakesaver"), "idle"])
    folder.mkdir(parents=True)
    (folder / "hyprland.conf").touch()
    assert install()[-1] == f"exec-once = {command}"
    (folder / "hyprland.lua").touch()
    where, line = status(3).notes
    assert where.endswith("hyprland.lua:")
    string = json.dumps(command, ensure_ascii=False)  # Lua escapes quotes as JSON does.
    assert line == f'hl.on("hyprland.start", function() hl.exec_cmd({string}) end)'
    (folder / "hyprland.lua").write_text(f"  -- {line}\n")
    assert status(3).notes
    (folder / "hyprland.lua").write_text(f"{line}\n")
    assert not status(3).notes


def test_status_reads_gnomes_real_setting(on_x11, monkeypatch):
    need_programs("gsettings", "gnome-shell")
    for environment in (on_x11.env.__setitem__, monkeypatch.setenv):
        environment("XDG_CURRENT_DESKTOP", "GNOME")
        environment("GSETTINGS_BACKEND", "keyfile")
    install()
    assert status(4).will_start
    assert status(3).notes == (
        "GNOME blanks the screen after 5 minutes, so it plays for 2 minutes.",
    )
    assert "GNOME blanks the screen after 5 minutes" in status(5).obstacles[0]
    on_x11.run("gsettings", "set", "org.gnome.desktop.session", "idle-delay", 0)
    assert status(240).will_start
    assert not status(3).notes


@pytest.mark.parametrize(
    "existing", [XSCREENSAVER_FILE, "\ufeff" + XSCREENSAVER_FILE, None], ids=["file", "BOM", "none"]
)
def test_xscreensaver_plays_it_after_install_and_leaves_nothing_behind(public_home, existing):
    need_programs("xscreensaver", "setpriv")
    config, installed = public_home / ".xscreensaver", public_home / APP / "snakesaver"
    if existing:
        config.write_text(existing)
    with XDesktop() as desktop:
        daemon = desktop.start(unprivileged(["xscreensaver", "--no-splash"]), **QUIET)

        def run(*command):
            return desktop.run(*unprivileged(command)).decode()

        def savers():
            return [line for line in processes_in_session(daemon).values() if "--root" in line]

        eventually(lambda: run("xscreensaver-command", "--version"), "the daemon started")
        assert "XScreenSaver starts it after" in run(public_home / "snakesaver", "install")
        (public_home / "snakesaver").unlink()
        assert all(path.stat().st_mode & 0o004 for path in installed.parent.rglob("*"))
        assert not (public_home / AUTOSTART).exists()
        assert json.loads(run(installed, "status", "--json"))["will_start"]
        for _ in range(3 if existing == XSCREENSAVER_FILE else 1):
            run("xscreensaver-command", "--activate")
            eventually(savers, "it was started")
            desktop.wait_for_play()
            assert savers() == [f"{installed} --root "]
            run("xscreensaver-command", "--deactivate")
            eventually(lambda: not savers() and not lit_pixels(desktop.screenshot()), "it went")
        run(installed, "uninstall")
    assert (config.read_text() if config.exists() else None) == existing
    assert not installed.parent.exists()
