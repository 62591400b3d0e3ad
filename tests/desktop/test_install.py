import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakesaver import __version__, cli
from snakesaver.desktop.install import entries, install, uninstall, xscreensaver_file
from tests.desktop.harness import need_programs
from tests.desktop.test_hosts import XSCREENSAVER_FILE

COMMAND = "/home/me/.local/share/snakesaver/app/snakesaver --root"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="installs the Linux way")


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@on_linux
@pytest.mark.parametrize(
    "before", [None, "", XSCREENSAVER_FILE, "lock: True", "programs: galaxy -root", "# Zoë\r\n"]
)
def test_twice_is_once_and_uninstall_puts_everything_back(home, before):
    (home / ".config/snakesaver").mkdir(parents=True)
    (home / ".config/snakesaver/settings.toml").write_text("speed = 9")
    if before is not None:
        (home / ".xscreensaver").write_bytes(before.encode())
    untouched = files_under(home)
    install()
    once = files_under(home)
    assert xscreensaver_file.is_chosen((home / ".xscreensaver").read_text())
    install()
    assert files_under(home) == once
    uninstall()
    assert files_under(home) == untouched
    assert uninstall() == ["Snakesaver is not installed."]


@on_linux
def test_what_is_installed_runs_and_its_entries_are_valid(home):
    need_programs("desktop-file-validate")
    install()
    program = home / ".local/share/snakesaver/app/snakesaver"
    assert __version__ in subprocess.check_output([program, "--version"], text=True, cwd="/")
    found = list(home.rglob("*.desktop"))
    assert len(found) == 3
    subprocess.run(["desktop-file-validate", *found], check=True)


@on_linux
def test_changes_made_since_installing_are_kept(home):
    config = home / ".xscreensaver"
    config.write_text(XSCREENSAVER_FILE)
    install()
    config.write_text(config.read_text().replace("0:07:00", "0:09:00"))
    uninstall()
    assert config.read_text() == XSCREENSAVER_FILE.replace("0:07:00", "0:09:00")


def test_a_saver_chosen_since_stays_chosen():
    text = xscreensaver_file.with_saver(XSCREENSAVER_FILE, COMMAND)
    text = text.replace(f"{COMMAND} \\n", f"{COMMAND} \\n\\\n maze --root \\n")
    text = text.replace("selected:\t2", "selected:\t3")
    after = xscreensaver_file.without_saver(text, {"mode": "random", "selected": "-1"})
    assert xscreensaver_file.choice(after) == {"mode": "one", "selected": "2"}
    assert "snakesaver" not in after


@given(st.lists(st.sampled_from(["maze --root", '- "A b" x \\\n -y', "GL: z '\\\\n'"]), min_size=1))
def test_other_savers_are_never_touched(programs):
    text = "lock: True\nprograms: \\\n" + "".join(f"\t{p} \\n\\\n" for p in programs) + "\nx: 1\n"
    added = xscreensaver_file.with_saver(text, COMMAND)
    assert xscreensaver_file.choice(added) == {"mode": "one", "selected": str(len(programs))}
    assert xscreensaver_file.without_saver(added, xscreensaver_file.choice(text)) == text


def test_every_option_offered_to_xscreensaver_is_accepted():
    flags = [
        value.replace("%", element.get("low", "tail,hungry"))
        for element in ElementTree.fromstring(entries.options_xml()).iter()
        for key, value in element.items()
        if key.startswith("arg")
    ]
    assert len(flags) > 20
    for flag in flags:
        assert cli.parse(flag.split())[0] == "desktop.saver:main"
