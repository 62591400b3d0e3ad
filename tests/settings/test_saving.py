import errno
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from snakesaver.errors import UserError
from snakesaver.settings.reading import load
from snakesaver.settings.saving import leave_example, save
from snakesaver.settings.table import Settings, example_file


@pytest.fixture
def path(tmp_path):
    (tmp_path / "config").mkdir()
    return tmp_path / "config/settings.toml"


def test_only_the_values_change(path):
    path.write_text("# Top\nSPEED=9   # slow\nstrategy = cycle\n\n# End")
    assert save(path, Settings(speed=12, strategy="cycle", fps=30)) is None
    assert path.read_text() == "# Top\nSPEED=12   # slow\nstrategy = cycle\n\n# End\nfps = 30\n"


def test_a_new_file_is_the_commented_example(path):
    save(path, Settings(speed=12))
    assert path.read_text() == example_file().replace("speed = 30", "speed = 12")


@pytest.mark.parametrize("broken", [b"speed 9\r\nlater = 1\r\n", b"\0\1", b"#" * 70000], ids=len)
def test_a_broken_file_is_kept_and_so_is_an_earlier_backup(path, broken):
    path.with_name("settings.toml.bak").write_text("earlier")
    path.write_bytes(broken)
    assert save(path, Settings(speed=12)).read_bytes() == broken
    assert path.with_name("settings.toml.bak").read_text() == "earlier"
    assert load(path).settings == Settings(speed=12)


def test_a_full_disk_says_so_and_loses_nothing(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("speed = 9")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        save(path, Settings())
    assert {each: each.read_text() for each in path.parent.iterdir()} == {path: "speed = 9"}


def test_the_example_never_replaces_a_file(path):
    path.write_text("broken")
    leave_example(path)
    assert path.read_text() == "broken"


lines = st.sampled_from(
    [
        "# note",
        "",
        "speed = 9 # why",
        "speed=",
        "odd = 1",
        "junk",
        "bots = [\ntail,\ntail]",
        "fps=0",
    ]
)
wishes = st.builds(
    Settings,
    speed=st.integers(3, 220),
    show_hud=st.booleans(),
    bots=st.sampled_from([Settings.bots, ("hungry", "tail")]),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(lines).map("\n".join), wishes)
def test_what_is_saved_is_what_is_read_and_no_words_are_lost(path, text, wanted):
    path.write_text(text)
    save(path, wanted)
    assert load(path).settings == wanted
    for words in ("# note", "# why", "odd = 1", "junk"):
        assert path.read_text().count(words) == text.count(words)
