"""Installing on Linux, with no desktop: what is written, and what is put back."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakesaver import __version__, cli
from snakesaver.desktop.install import install, is_installed, status, uninstall, xscreensaver_file
from snakesaver.desktop.install.options_xml import options_xml
from snakesaver.errors import UserError
from snakesaver.settings.table import TABLE
from tests.desktop.harness import need_programs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="installs the Linux way")

XSCREENSAVER_FILE = """\
timeout:\t0:07:00
lock:\t\tFalse
fade:\t\tFalse
unfade:\t\tFalse
mode:\t\trandom
selected:\t-1

programs:\t\t\t\t\t\t\t\t      \\
\t\t\t\tgalaxy --root\t\t\t\t    \\n\\
- GL: \t\t\t\tgears --root\t\t\t\t    \\n\\


pointerHysteresis:  10
"""
COMMAND = "/home/me/.local/share/snakesaver/app/snakesaver --root"
APP = ".local/share/snakesaver/app"
AUTOSTART = ".config/autostart/snakesaver-idle.desktop"


def files_under(folder):
    paths = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return {
        path: path.readlink() if path.is_symlink() else (path.read_bytes(), path.stat().st_mode)
        for path in paths
    }


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture(autouse=True)
def program_taken_to_run(monkeypatch):
    """Starting it is most of what `status` costs. Other tests do start it."""
    monkeypatch.setattr("snakesaver.desktop.install.linux._program_runs", lambda: True)
    monkeypatch.setattr("snakesaver.desktop.system.battery.is_low", lambda: False)


@pytest.fixture
def config(home):
    path = home / ".xscreensaver"
    path.write_text(XSCREENSAVER_FILE)
    return path


@pytest.mark.parametrize(
    "before",
    [
        None,
        b"",
        XSCREENSAVER_FILE.encode(),
        XSCREENSAVER_FILE.encode("utf-8-sig"),
        b"lock: True\r\nmode: blank\r\n",
        b"lock: True",
        b"programs: galaxy -root",
        b"# Zo\xeb\n",
    ],
    ids=range(8),
)
def test_twice_is_once_and_uninstall_puts_everything_back(home, before):
    (home / ".config/snakesaver").mkdir(parents=True)
    (home / ".config/snakesaver/settings.toml").write_text("speed = 9")
    config = home / ".xscreensaver"
    if before is not None:
        config.write_bytes(before)
        config.chmod(0o600)
    untouched = files_under(home)
    install()
    once = files_under(home)
    assert is_installed()
    assert (home / AUTOSTART).exists() == (before is None) == (not config.exists())
    assert before is None or xscreensaver_file.is_selected(config.read_bytes().decode("latin-1"))
    install()
    assert files_under(home) == once
    uninstall()
    assert files_under(home) == untouched
    assert not is_installed()
    assert uninstall() == ["Snakesaver is not installed."]


def test_what_is_installed_runs_and_its_entries_are_valid(home):
    need_programs("desktop-file-validate")
    install()
    (home / "snakesaver.py").write_text("print('a file in the working folder ran')")
    printed = subprocess.check_output([home / APP / "snakesaver", "--version"], text=True, cwd=home)
    assert __version__ in printed
    found = list(home.rglob("*.desktop"))
    assert len(found) == 4
    subprocess.run(["desktop-file-validate", *found], check=True)


@pytest.mark.parametrize("name", ["100% me", "%u", "a=b", 'a "b" $c \\d `e`'])
def test_gnome_starts_each_entry_whatever_the_home_is_called(tmp_path, monkeypatch, name):
    need_programs("gio")
    home = tmp_path / name
    monkeypatch.setenv("HOME", str(home))
    install()
    (home / APP / "snakesaver").write_text('#!/bin/sh\necho "ran:$*"\n')
    entries = [home / AUTOSTART, *sorted(home.glob(".local/share/applications/*"))]
    printed = [subprocess.check_output(["gio", "launch", entry], text=True) for entry in entries]
    assert printed == ["ran:idle\n", "ran:settings\n", "ran:\n"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_changes_made_since_installing_are_kept(config, mark):
    config.write_text(mark + XSCREENSAVER_FILE)
    install()
    edit(config, "0:07:00", "0:09:00")
    install()
    uninstall()
    assert config.read_text() == mark + XSCREENSAVER_FILE.replace("0:07:00", "0:09:00")


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("selected:\t2", "selected:\t0", {"mode": "one", "selected": "0"}),
        ("mode:\t\tone", "mode:\t\tblank", {"mode": "blank", "selected": "-1"}),
        (
            "snakesaver' --root",
            "snakesaver' --root --speed 9",
            {"mode": "random", "selected": "-1"},
        ),
    ],
)
def test_a_later_choice_survives_installing_again(config, old, new, left):
    install()
    edit(config, old, new)
    chosen = config.read_text()
    assert not any("Chose" in line for line in install())
    assert config.read_text() == chosen
    uninstall()
    assert xscreensaver_file.selection(config.read_text()) == left


def test_a_saver_listed_after_ours_stays_chosen():
    text = xscreensaver_file.with_saver(XSCREENSAVER_FILE, COMMAND)
    text = text.replace(f"{COMMAND} \\n", f"{COMMAND} \\n\\\n maze --root \\n")
    text = text.replace("selected:\t2", "selected:\t3")
    after = xscreensaver_file.without_saver(text, {"mode": "random", "selected": "-1"})
    assert xscreensaver_file.selection(after) == {"mode": "one", "selected": "2"}
    assert "snakesaver" not in after


def test_an_entry_from_a_home_that_has_moved_is_mended():
    moved = COMMAND.replace("/me/", "/you/")
    text = xscreensaver_file.with_saver(XSCREENSAVER_FILE, COMMAND)
    assert xscreensaver_file.with_saver(text, moved) == text.replace(COMMAND, moved)


def test_an_entry_that_xscreensaver_has_wrapped_keeps_its_options():
    command = "env '/home/Zoë Q/.local/share/snakesaver/app/snakesaver' --root"
    text = xscreensaver_file.with_saver(XSCREENSAVER_FILE, command)
    text = text.replace("Zoë Q", "Zoë\t\t      \\\n\t\t\t\t  Q").replace(
        "' --root", "' --root --fps 30"
    )
    assert xscreensaver_file.with_saver(text, command) == text


@given(st.lists(st.sampled_from(["maze --root", '- "A b" x \\\n -y', "GL: z '\\\\n'"]), min_size=1))
def test_other_savers_are_never_touched(programs):
    text = "lock: True\nprograms: \\\n" + "".join(f"\t{p} \\n\\\n" for p in programs) + "\nx: 1\n"
    added = xscreensaver_file.with_saver(text, COMMAND)
    assert xscreensaver_file.selection(added) == {"mode": "one", "selected": str(len(programs))}
    assert xscreensaver_file.without_saver(added, xscreensaver_file.selection(text)) == text


@pytest.mark.parametrize("before", [None, XSCREENSAVER_FILE], ids=["no target", "target"])
def test_a_linked_xscreensaver_file_stays_a_link(home, before):
    target = home / "dotfiles" / "xscreensaver"
    target.parent.mkdir()
    if before:
        target.write_text(before)
    (home / ".xscreensaver").symlink_to("dotfiles/xscreensaver")
    untouched = files_under(home)
    install()
    assert xscreensaver_file.is_selected(target.read_text())
    uninstall()
    assert files_under(home) == untouched


def test_what_a_linked_app_folder_holds_is_not_removed(home):
    (home / "mine").mkdir()
    (home / "mine/notes").write_text("keep")
    (home / APP).parent.mkdir(parents=True)
    (home / APP).symlink_to(home / "mine")
    install()
    uninstall()
    assert list(files_under(home)) == [home / "mine/notes"]


@pytest.mark.parametrize(
    ("form", "cause"),
    [({"encoding": "utf-16"}, "not UTF-8"), ({"newline": "\r\n"}, "line endings")],
)
def test_a_file_that_xscreensaver_cannot_read_stops_the_install(home, config, form, cause):
    config.write_text(XSCREENSAVER_FILE, **form)
    untouched = files_under(home)
    with pytest.raises(UserError, match=cause):
        install()
    assert files_under(home) == untouched
    assert uninstall() == ["Snakesaver is not installed."]


@pytest.mark.parametrize("name", ["receipt.json", "installed.json"])
@pytest.mark.parametrize("damage", ["", "[]", '{"choice": 3}', '{"SCRNSAVE.EXE": 1}'])
def test_a_damaged_receipt_is_named_and_uninstall_works_without_it(home, config, name, damage):
    install()
    (home / APP).with_name("receipt.json").unlink()
    receipt = (home / APP).with_name(name)
    receipt.write_text(damage)
    installed = files_under(home)
    with pytest.raises(UserError, match=f"{name}: not a valid receipt.*delete it"):
        uninstall()
    assert files_under(home) == installed
    receipt.unlink()
    uninstall()
    assert "snakesaver" not in config.read_text()


def test_sudo_is_refused_because_it_would_install_for_root(home, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setenv("SUDO_UID", "1000")
    with pytest.raises(UserError, match="without sudo"):
        install()
    assert not files_under(home)


def test_a_failed_upgrade_leaves_the_installed_program(home, monkeypatch):
    def full_disk(*_):
        raise OSError(28, os.strerror(28))

    install()
    installed = files_under(home)
    monkeypatch.setattr(shutil, "copyfile", full_disk)
    with pytest.raises(UserError, match="No space left"):
        install()
    assert files_under(home) == installed


@pytest.mark.parametrize("command", [install, uninstall])
def test_what_a_killed_install_left_is_removed(home, command):
    draft = (home / APP).with_name("app-draft-1234")
    (draft / "app").mkdir(parents=True)
    command()
    assert not draft.exists()


def install_as_released(home, release, case):
    """Copy the files that a release wrote, as they were but for the home's name."""
    (home / APP).mkdir(parents=True)
    (home / APP / "snakesaver").write_text("#!/bin/sh\n")
    (home / APP / "snakesaver").chmod(0o755)
    receipt = "installed.json" if release == "1.0" else "receipt.json"
    if release != "1.0":
        (home / APP / "version.txt").write_text(f"{release}.0\n")
    places = {"xscreensaver": ".xscreensaver", "json": f".local/share/snakesaver/{receipt}"}
    for ending, place in places.items():
        text = (
            Path(__file__).with_name(f"installed-by-{release}") / f"{case}.{ending}"
        ).read_text()
        (home / place).write_text(text.replace("/home/me", str(home)))


@pytest.mark.parametrize("upgrade", [None, "XScreenSaver", "GNOME"])
@pytest.mark.parametrize(
    ("release", "case"), [("1.0", "own-file"), ("1.0", "no-file"), ("2.0", "own-file")]
)
def test_an_install_by_an_earlier_release_upgrades_and_uninstalls(
    tmp_path, monkeypatch, release, case, upgrade
):
    home, before = tmp_path / "me", XSCREENSAVER_FILE if case == "own-file" else None
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GSETTINGS_BACKEND", "memory")
    install_as_released(home, release, case)
    config, version = home / ".xscreensaver", f"{release}.0"
    assert (status(3).version, status(3).upgradable) == (version, version != __version__)
    if upgrade:
        monkeypatch.setenv("XDG_CURRENT_DESKTOP", upgrade)
        install()
        assert (status(3).version, status(3).upgradable) == (__version__, False)
        is_listed = config.exists() and xscreensaver_file.is_listed(config.read_text())
        assert (is_listed, (home / AUTOSTART).exists()) == (upgrade != "GNOME", upgrade == "GNOME")
    uninstall()
    assert {path: path.read_text() for path in files_under(home)} == (
        {config: before} if before else {}
    )


def test_the_options_are_menus_that_xscreensaver_and_xfce_read_alike():
    root = ElementTree.fromstring(options_xml())
    layout = {"screensaver", "command", "hgroup", "vgroup", "_description"}
    assert {element.tag for element in root.iter()} - layout == {"select", "option"}
    ids = [option.get("id") for option in root.iter("option")]
    assert len(ids) == len(set(ids))
    offered = set()
    for menu in root.iter("select"):
        name = menu.get("id").replace("-", "_")
        offered.add(name)
        untouched, *others = menu
        assert not any(key.startswith("arg") for key in untouched.attrib)
        values = [getattr(cli.parse(option.get("arg-set").split())[1], name) for option in others]
        assert TABLE[name].default in values
        assert len(set(values)) == len(values) > 1
    assert set(TABLE) - offered == {"bots", "idle_minutes", "monitors", "sign"}
