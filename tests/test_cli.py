import ast
import subprocess
import sys
from pathlib import Path

import pytest

from snakesaver import __version__
from snakesaver.cli import COMMANDS, main

PACKAGE = Path(__file__).parents[1] / "snakesaver"
MAY_IMPORT = {
    "grid": set(),
    "solo": {"grid"},
    "arena": {"grid"},
    "settings": {"solo", "arena"},
    "lab": {"grid", "solo", "arena"},
    "view": {"grid", "solo", "arena", "settings", "pygame", "pygame_gui"},
    "desktop": {"settings", "view", "pygame"},
}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--speed 999", "3 to 220"),
        ("--speed fast", "'fast'"),
        ("--grid-size 2", "4 to 48"),
        ("--strategy clever", "one of auto"),
        ("--show-path perhaps", "true or false"),
        ("--bots tail", "2 to 8"),
        ("--bots tail,missing.json", "missing.json"),
        ("--window 0x0", "1 to 8192"),
        ("--window --screensaver", "not allowed with"),
        ("--window --root", "cannot go with"),
        ("--skip-to 101", "0 to 100"),
        ("--frobnicate", "--frobnicate"),
        ("benhc", "the commands are"),
        ("bench --board 5x4", "even"),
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


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    imported = set()
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in (getattr(node, "module", None) or each.name for each in node.names):
                    imported.add(name.removeprefix("snakesaver.").split(".")[0])
    watched = {*MAY_IMPORT, "cli", "pygame", "pygame_gui"} - {layer}
    assert imported & watched <= MAY_IMPORT[layer]
