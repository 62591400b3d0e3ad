"""What a release is made from: the declared dependencies, and the licence notices."""

import ast
import re
import runpy
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
notices = runpy.run_path(ROOT / "packaging/notices.py")["notices"]


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.skipif(sys.platform != "linux", reason="some are installed only on Linux")
def test_every_package_that_the_program_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    requirements = [*project["dependencies"], *extras["plot"], *extras["battlesnake"]]
    declared = {re.match(r"[\w-]+", requirement)[0] for requirement in requirements}
    owners = metadata.packages_distributions()
    imported = {
        name for path in ROOT.glob("snakesaver/**/*.py") for name in imported_packages(path)
    }
    third_party = imported - sys.stdlib_module_names - {"snakesaver"}
    assert "pygame" in third_party
    assert [name for name in third_party if declared.isdisjoint(owners[name])] == []


def test_the_notices_follow_what_is_bundled():
    text = notices(["rich.table"], ["pygame_gui/data/NotoSans-Bold.ttf", "libSDL2-2.0.so.0"])
    assert f"rich {metadata.version('rich')}" in text
    assert "SIL OPEN FONT LICENSE" in text
    assert "\nwebcolors " not in text


@pytest.mark.parametrize("library", ["libssl.so.3", "libogg-0.dll", "pygame/libFLAC.14.dylib"])
def test_a_library_with_no_notice_stops_the_build(library):
    with pytest.raises(SystemExit, match="has no licence notice"):
        notices([], [library])
