"""Every promise, on every desktop."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("needs Linux's desktops", allow_module_level=True)

from tests.desktop.conformance import KEPT, UNTRIED, try_promises
from tests.desktop.harness import FROM_SOURCE, ROOT, need
from tests.desktop.rows import ROWS

pytestmark = pytest.mark.desktop
EXECUTABLE = ROOT / "dist/snakesaver"


def assert_kept(name, program):
    results = try_promises(ROWS[name], program).values()
    assert not (failures := [text for text in results if text not in (KEPT, UNTRIED)]), failures[0]


@pytest.mark.parametrize("name", ROWS)
def test_from_source(name):
    assert_kept(name, FROM_SOURCE)


@pytest.mark.parametrize("name", ["i3", "sway"])
def test_the_executable_with_each_kind_of_cover(name):
    need(EXECUTABLE.is_file(), "dist/snakesaver, from packaging/build.py")
    assert_kept(name, [EXECUTABLE])
