import ctypes
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from snakesaver import __version__, cli
from snakesaver.cli import COMMANDS, main
from snakesaver.errors import UserError

PROGRAM = [sys.executable, "-m", "snakesaver"]
WRITERS = [
    "--help",
    "settings --check",
    "bench --board 4x4 --games 1 --jobs 1 --record games",
    "tournament hungry tail --games 1 --jobs 1 --json",
    "evolve --population 8 --generations 2 --jobs 1 --out viper.json",
]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--speed 999", "3 to 220"),
        ("--speed fast", "'fast'"),
        ("--grid-size 2", "4 to 48"),
        ("--strategy clever", "one of rotate, auto"),
        ("--show-path perhaps", "true or false"),
        ("--bots tail", "2 to 8"),
        ("--bots tail,missing.json", "missing.json"),
        ("--window 0x0", "1 to 8192"),
        ("--window --screensaver", "not allowed with"),
        ("--window --root", "cannot go with"),
        ("--skip-to 101", "0 to 100"),
        ("--board 11x11 --strategy cycle", "even"),
        ("--board 2x2 --scene arena", "2x2"),
        ("/p", "--window-id"),
        ("--frobnicate", "--frobnicate"),
        ("benhc", "the commands are"),
        ("bench --board 5x4 --strategy cycle", "even"),
        ("bench --board 50x50", "2400"),
        ("bench --board big", "20x12"),
        ("bench --games 0", "--games"),
        ("bench --record .", "not a file"),
        ("bench --plot plot.doc", ".png"),
        ("settings --check --path", "not allowed with"),
    ],
)
def test_a_wrong_call_is_one_line_and_status_2(words, cause, capsys):
    assert main(words.split()) == 2
    out, errors = capsys.readouterr()
    assert (out, errors.count("\n")) == ("", 1)
    assert cause in errors


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert f"usage: snakesaver {command}" in capsys.readouterr().out


def test_it_runs_as_a_module_from_anywhere(home):
    def run(*words):
        command = [sys.executable, "-X", "utf8", "-m", "snakesaver", *words]
        return subprocess.check_output(command, encoding="utf-8", cwd=home).strip()

    assert run("--version") == f"snakesaver {__version__}"
    assert Path(run("settings", "--path")).is_relative_to(home)


def run_into(stdout, words, home):
    """Return a command's exit status and stderr. Its output is buffered, as it is for users."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [*PROGRAM, *words.split()]
    done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, cwd=home, env=env)
    return done.returncode, done.stderr.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and EPIPE")
@pytest.mark.parametrize("words", WRITERS)
class TestOutputThatCannotBeWritten:
    def test_a_reader_that_has_gone_ends_it_quietly(self, words, home):
        reading, writing = os.pipe()
        os.close(reading)
        with os.fdopen(writing, "wb") as pipe:
            assert run_into(pipe, words, home) == (141, "")

    def test_a_full_disk_is_one_line_that_blames_no_file(self, words, home):
        line = "snakesaver: standard output cannot be written (No space left on device)\n"
        with Path("/dev/full").open("wb") as full:
            assert run_into(full, words, home) == (2, line)


@pytest.mark.parametrize(
    ("words", "error", "status", "dialogs"),
    [
        ("/s", UserError, 2, 0),
        ("/p 123", UserError, 2, 0),
        ("/s", ZeroDivisionError, 1, 0),
        ("/p:123", ZeroDivisionError, 1, 0),
        ("/c", UserError, 2, 1),
    ],
)
def test_windows_gets_a_dialog_only_with_somebody_there(words, error, status, dialogs):
    def fail(argv):
        raise error

    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda *arguments: shown.append(arguments))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cli, "parse", fail)
        patch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
        for name, value in (("platform", "win32"), ("stdout", None), ("stderr", None)):
            patch.setattr(sys, name, value)
        result = main(words.split())
    assert (result, len(shown)) == (status, dialogs)
