import os
import stat
import subprocess
import sys

import pytest

from snakesaver.errors import UserError
from snakesaver.failures import log_failure, log_path
from snakesaver.files import ASSETS, DRAFT_NAME, FileKind, read_text, replacing, write_text
from snakesaver.lab.report import plotting

WRITER = """
import pathlib, sys
from snakesaver.failures import log_failure, log_path
from snakesaver.files import ASSETS, DRAFT_NAME, FileKind, read_text, replacing, write_text
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(bytes(100_000))
    print("writing", flush=True)
    input()
"""


def test_a_killed_writer_leaves_the_old_file_and_nothing_else(home):
    (home / "old").write_text("before")
    command = [sys.executable, "-c", WRITER, home / "old"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline()
        writer.kill()
    assert {path.name: path.read_text() for path in home.iterdir()} == {"old": "before"}


def test_only_abandoned_drafts_are_cleared_away(home):
    abandoned, in_use = (home / DRAFT_NAME.format(name) for name in "ab")
    for path in (abandoned, in_use, home / ".mine.tmp"):
        path.touch()
        if path != in_use:
            os.utime(path, (0, 0))
    write_text(home / "new", "")
    assert set(home.iterdir()) == {in_use, home / ".mine.tmp", home / "new"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_link_and_a_mode_are_kept(home):
    (home / "real").touch(0o600)
    (home / "link").symlink_to("real")
    write_text(home / "link", "after")
    assert (home / "real").read_text() == "after"
    assert stat.S_IMODE((home / "real").stat().st_mode) == 0o600


def test_a_file_of_another_kind_that_appears_during_the_run_is_kept(home):
    nothing = FileKind("a record", lambda file: False)
    with pytest.raises(UserError, match="is not a record"), replacing(home / "new", nothing):
        (home / "new").write_text("mine")
    assert (home / "new").read_text() == "mine"


@pytest.mark.parametrize("extension", ["png", "svg", "pdf"])
def test_a_plot_replaces_a_plot_but_no_other_picture(home, extension):
    path = home / f"plot.{extension}"
    for _ in range(2):
        with plotting(path) as figure:
            figure.add_subplot().plot([1, 2])
    path.write_bytes(icon := (ASSETS / "icon.png").read_bytes())
    with pytest.raises(UserError, match="is not a plot"), plotting(path):
        pass
    assert path.read_bytes() == icon


def test_text_with_a_nul_byte_is_refused(home):
    (home / "text").write_text("words", encoding="utf-16")
    with pytest.raises(UserError, match="not UTF-8 text"):
        read_text(home / "text", 1)


def fail_at(line, message):
    try:
        exec("\n" * line + "raise KeyError(message)")
    except KeyError as error:
        log_failure(error)


def test_each_distinct_traceback_is_logged_once():
    for line, message in [(1, 3), (1, 4), (2, "caf\udce9\0"), (1, 3)]:
        fail_at(line, message)
    log = log_path().read_text(encoding="ascii")
    assert (log.count("Traceback"), log.count("in fail_at"), "KeyError: 3" in log) == (2, 2, True)


def test_the_log_is_bounded_and_keeps_the_latest():
    for line in range(12):
        fail_at(line, f"{'é' * 20_000} number {line}")
    assert 40_000 < log_path().stat().st_size <= 64 * 1024
    assert log_path().read_text().endswith("number 11'\n")


def test_a_log_that_cannot_be_written_is_no_failure():
    log_path().mkdir(parents=True)
    fail_at(1, 3)
    assert not list(log_path().iterdir())
