import errno
import os
import shutil
import stat
import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from snakesaver.errors import UserError
from snakesaver.files import ASSETS
from snakesaver.settings.reading import load
from snakesaver.settings.saving import example_file, leave_example, repair, save
from snakesaver.settings.table import Settings

UNUSABLE = {"UTF-16": "speed = 9".encode("utf-16"), "large": b"#" * 70000}
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "config").mkdir()
    return tmp_path / "config/settings.toml"


@pytest.mark.parametrize(
    "rest",
    [
        b'bots = [\n  "tail",  # shy\n  # "hunter",\n  "hungry",\n]\n',
        b'bots = ["mine.json", "tail"]\n',
        b'bots = ["missing.json", "tail"]\n',
        b"strategy: Hamiltonian\nfps = 999\nlater = 1\njunk\n# caf\xe9",
    ],
)
@pytest.mark.parametrize(("start", "newline"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_only_the_changed_value_is_rewritten(path, rest, start, newline):
    shutil.copy(ASSETS / "evolved.json", path.with_name("mine.json"))
    before = start + (b"SPEED=9   # slow\n" + rest).replace(b"\n", newline)
    path.write_bytes(before)
    assert save(path, {"speed": 12}) is None
    assert path.read_bytes() == before.replace(b"SPEED=9", b"SPEED=12")


def test_a_new_key_follows_the_files_line_endings(path):
    path.write_bytes(b"# Top\r\n# End")
    save(path, {"fps": 30})
    assert path.read_bytes() == b"# Top\r\n# End\r\nfps = 30\r\n"


def test_a_changed_list_keeps_its_comments_and_relative_paths(path):
    genome = shutil.copy(ASSETS / "evolved.json", path.with_name("mine.json"))
    path.write_text('bots = [\n  "mine.json",  # my best\n  "tail",\n]  # end\n')
    save(path, {"bots": (str(genome), "hungry")})
    assert path.read_text() == '# my best\nbots = ["mine.json", "hungry"]  # end\n'


def test_a_new_file_is_the_example_with_only_the_change_set(path):
    save(path, {"speed": 12})
    assert path.read_text() == example_file().replace('"auto"', '"auto"\nspeed = 12')


def test_a_changed_list_of_levels_keeps_its_relative_paths(path):
    level = path.with_name("mine.txt")
    level.write_text("....\n" * 4)
    path.write_text("level = mine.txt")
    save(path, {"level": (str(level), "ring")})
    assert path.read_text() == 'level = ["mine.txt", "ring"]'


def test_no_change_touches_nothing(path):
    path.write_bytes(UNUSABLE["UTF-16"])
    assert save(path, {}) is None
    assert [each.read_bytes() for each in path.parent.iterdir()] == [UNUSABLE["UTF-16"]]


@pytest.mark.parametrize("broken", [b"speed = fast\r\n", *UNUSABLE.values()], ids=len)
def test_what_was_not_understood_is_kept_and_so_is_an_earlier_backup(path, broken):
    path.with_name("settings.toml.bak").write_text("earlier")
    path.write_bytes(broken)
    assert save(path, {"speed": 12}).read_bytes() == broken
    assert path.with_name("settings.toml.bak").read_text() == "earlier"
    assert load(path) == (Settings(speed=12), [])


@on_posix
@pytest.mark.parametrize("kind", UNUSABLE)
@pytest.mark.parametrize("linked", [False, True])
def test_an_unusable_file_keeps_its_text_its_link_and_its_mode(path, tmp_path, kind, linked):
    target = tmp_path / "dotfile" if linked else path
    target.write_bytes(UNUSABLE[kind])
    target.chmod(0o600)
    if linked:
        path.symlink_to(target)
    backup = save(path, {"speed": 12})
    assert backup.read_bytes() == UNUSABLE[kind]
    assert path.is_symlink() == linked
    assert load(target).settings.speed == 12
    assert [stat.S_IMODE(each.lstat().st_mode) for each in (target, backup)] == [0o600, 0o600]


@on_posix
def test_a_link_to_nowhere_is_left_alone(path, tmp_path):
    path.symlink_to(tmp_path / "unmounted/settings.toml")
    with pytest.raises(UserError, match="cannot be read"):
        save(path, {"speed": 12})
    assert path.is_symlink() and not path.exists()


def test_a_file_is_not_grown_until_it_cannot_be_read(path):
    path.write_bytes(b"#" * 65535)
    with pytest.raises(UserError, match="64 KB"):
        save(path, {"speed": 12})
    assert path.read_bytes() == b"#" * 65535


@pytest.mark.parametrize("content", [b"speed = 9", UNUSABLE["UTF-16"]], ids=len)
def test_a_full_disk_says_so_and_loses_nothing(path, monkeypatch, content):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_bytes(content)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        save(path, {"speed": 12})
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == {path: content}


def test_the_example_never_replaces_a_file(path):
    path.write_text("broken")
    leave_example(path)
    assert path.read_text() == "broken"


WORDS = ("# note", "# why", "odd = 1", "junk", "# inside")
lines = st.sampled_from(
    [
        *("# note", "", "speed = 9 # why", "speed=", "speed: 5", "# speed = 30", "odd = 1", "junk"),
        *("bots = [\ntail, # inside\ntail]", "bots = [", "fps=0", "[snakesaver]"),
    ]
)
changes = st.fixed_dictionaries(
    {},
    optional={
        "speed": st.integers(3, 220) | st.just("auto"),
        "theme": st.sampled_from(["rotate", "neon", ("lcd", "neon")]),
        "sign": st.sampled_from(["", "1.10", 'Zoë\'s "den" #3', "[a], b\\c"]),
        "show_hud": st.booleans(),
        "bots": st.sampled_from([Settings.bots, ("hungry", "tail")]),
    },
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(lines).map("\n".join), st.sampled_from(["\n", "\r\n", "\r"]), changes)
def test_what_is_saved_is_what_is_read_and_no_words_are_lost(path, text, newline, changed):
    path.write_bytes(text.replace("\n", newline).encode())
    before = load(path).settings
    save(path, changed)
    assert load(path).settings == replace(before, **changed)
    for words in WORDS:
        assert path.read_text().count(words) == text.count(words)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(lines).map("\n".join))
def test_repair_leaves_the_same_settings_no_problems_and_every_word(path, text):
    path.write_bytes(text.encode())
    before = load(path).settings
    assert repair(path).read_bytes() == text.encode()
    assert load(path) == (before, [])
    for words in WORDS:
        assert path.read_text().count(words) == text.count(words)
