"""Build Snakesaver.scr and try it under Wine: pytest tests/desktop/check_wine.py"""

import shutil
import subprocess
import time

import pytest

from snakesaver import __version__
from snakesaver.desktop.controls import MOUSE_SETTLES_AFTER
from snakesaver.settings.reading import load
from tests.desktop.harness import QUIET, ROOT, XDesktop, eventually, finish, need_programs
from tests.desktop.test_fullscreen import board_area

PYTHON = ROOT / "build/wine/python"
DESKTOP_KEY = r"HKCU\Control Panel\Desktop"
DIALOG = """
import ctypes, pygame
pygame.display.init()
pygame.display.set_mode((152, 112))
handle, told = pygame.display.get_wm_info()["window"], False
print(handle, flush=True)
while not pygame.event.get(pygame.QUIT):
    child = ctypes.windll.user32.GetWindow(handle, 5)
    if child and not told and ctypes.windll.user32.IsWindowVisible(child):
        size = (ctypes.c_long * 4)()
        ctypes.windll.user32.GetClientRect(child, size)
        told = not print(*size, flush=True)
    pygame.time.wait(20)
"""


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    need_programs("wine", "micromamba", "xvfb-run")
    subprocess.run([ROOT / "packaging/build_under_wine.sh"], check=True)
    folder = tmp_path_factory.mktemp("wine")
    with XDesktop("1280x720") as desktop:
        desktop.env |= {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d",
            "USER": "Zoë Q",
            "LC_ALL": "C.UTF-8",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        }
        (folder / "prefix").mkdir()
        desktop.start(["wineserver", "--foreground", "--persistent"], **QUIET)
        desktop.callback(desktop.run, "wineserver", "--kill")
        desktop.start(["wineboot", "--init"], **QUIET).wait()
        desktop.run("wine", "winecfg", "-v", "win10")
        desktop.scr = shutil.copy(ROOT / "dist/Snakesaver.scr", folder)
        desktop.drive = folder / "prefix/drive_c"
        yield desktop


def running(wine):
    return b"Snakesaver" in wine.run("wine", "tasklist")


def test_it_is_small_windowed_and_has_its_details(wine):
    content = (ROOT / "dist/Snakesaver.scr").read_bytes()
    header = int.from_bytes(content[60:64], "little")
    assert len(content) <= 20e6
    assert content[header + 92] == 2  # The subsystem without a console.
    assert f"ProductVersion\0{__version__}".encode("utf-16-le") in content
    assert (ROOT / "assets/icon.png").read_bytes() in content


@pytest.mark.parametrize(
    ("flag", "action"), [("/s", ("key", "a")), ("/S", ("mousemove", 90, 90)), ("-s", ("click", 1))]
)
def test_it_draws_and_is_dismissed(wine, flag, action):
    wine.xdotool("mousemove", 600, 400)
    saver = wine.start(["wine", wine.scr, flag])
    eventually(lambda: board_area(wine.screenshot()).size == (1224, 714), "it filled the screen")
    time.sleep(MOUSE_SETTLES_AFTER)
    wine.xdotool("mousemove_relative", 2, 1)
    wine.wait_for_play()
    wine.xdotool(*action)
    assert finish(saver) == (0, "")
    assert not running(wine)


@pytest.mark.parametrize(("flags", "scene"), [(["/c:1234"], "arena"), ([], "evolution")])
def test_the_settings_save(wine, flags, scene):
    form = wine.start(["wine", wine.scr, *flags])
    wine.window("Snakesaver Settings")
    wine.wait_for_play()
    wine.xdotool("key", "Right", "sleep", 1, "key", "Return")
    assert finish(form) == (0, "")
    (path,) = wine.drive.glob("users/*/AppData/Local/snakesaver/settings.toml")
    assert load(path).settings.scene == scene


def test_the_preview_fills_its_parent_and_ends_with_it(wine):
    path = {"WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin"}
    dialog = wine.start(["wine", PYTHON / "python.exe", "-c", DIALOG], path, stdin=subprocess.PIPE)
    preview = wine.start(["wine", wine.scr, "/p", dialog.stdout.readline().strip()])
    assert dialog.stdout.readline().split() == ["0", "0", "152", "112"]
    time.sleep(2)
    assert preview.poll() is None
    wine.run("wmctrl", "-c", "pygame window")
    assert finish(preview) == (0, "")


@pytest.mark.parametrize("earlier", [None, r"C:\windows\ribbons.scr"])
def test_install_and_uninstall_round_trip_the_registry(wine, earlier):
    def registry():
        keys = DESKTOP_KEY, r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Snakesaver"
        return [sorted(wine.run("wine", "reg", "query", key).splitlines()) for key in keys]

    if earlier:
        wine.run("wine", "reg", "add", DESKTOP_KEY, "/v", "SCRNSAVE.EXE", "/d", earlier, "/f")
    before = registry()
    assert b"Chose it" in wine.run("wine", wine.scr, "install")
    once = registry()
    assert any(line.endswith(rb"snakesaver\app\Snakesaver.scr") for line in once[0])
    (installed,) = wine.drive.glob("users/*/AppData/Local/snakesaver/app/Snakesaver.exe")
    (shortcut,) = wine.drive.rglob("Snakesaver Settings.lnk")
    assert "settings".encode("utf-16-le") in shortcut.read_bytes()
    for program in (wine.scr, installed):
        assert b"Chose it" in wine.run("wine", program, "install")
        assert registry() == once
    assert b"Put back" in wine.run("wine", installed, "uninstall")
    assert registry() == before
    assert not installed.parent.exists()
    assert not shortcut.exists()
