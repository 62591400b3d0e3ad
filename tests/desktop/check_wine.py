"""Try Snakesaver.scr under Wine.

Run: packaging/build_under_wine.sh && pytest tests/desktop/check_wine.py
"""

import json
import shutil
import subprocess
import time
from pathlib import PureWindowsPath

import pygame
import pytest

from snakesaver import __version__
from snakesaver.desktop.saver.controls import MOUSE_SETTLES_AFTER
from snakesaver.settings.reading import default_path, load
from tests.desktop.harness import QUIET, ROOT, XDesktop, eventually, finish, need, need_programs
from tests.desktop.test_install_executable import SIZE_LIMIT, wait_for_sign, write_sign
from tests.form.stand_ins import FakeComputer, open_form, open_model, place_of

SCREEN = 1280, 720
PYTHON = ROOT / "build/wine/python"
DESKTOP_KEY = r"HKCU\Control Panel\Desktop"
POLICY_KEY = r"HKCU\Software\Policies\Microsoft\Windows\Control Panel\Desktop"
RUN_ONCE_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\RunOnce"
KEYS = DESKTOP_KEY, r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Snakesaver"
SAVER, ACTIVE, TIMEOUT = "SCRNSAVE.EXE", "ScreenSaveActive", "ScreenSaveTimeOut"
RIBBONS = r"C:\windows\ribbons.scr"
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
    need_programs("wine")
    need((ROOT / "dist/Snakesaver.scr").exists(), "the output of packaging/build_under_wine.sh")
    folder = tmp_path_factory.mktemp("wine")
    with XDesktop("{}x{}".format(*SCREEN)) as desktop:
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
        app = desktop.drive / "users/Zoë Q/AppData/Local/snakesaver/app"
        desktop.program = app / "Snakesaver.exe"
        desktop.settings = app.with_name("settings.toml")
        yield desktop


def is_painted(picture, area):
    """Return whether most of an area is not the bare desktop's black."""
    part = picture.subsurface(area)
    black = pygame.mask.from_threshold(part, (0, 0, 0), (1, 1, 1, 255))
    return black.count() < part.width * part.height / 2


def running(wine):
    """Return how many of our processes there are. Wine 8's `tasklist` lists nothing."""
    listed = wine.run("wine", "wmic", "process", "get", "name").replace(b"\0", b"")
    assert b"wmic" in listed
    return listed.count(b"Snakesaver")


def test_it_is_small_windowed_and_has_its_details(wine):
    content = (ROOT / "dist/Snakesaver.scr").read_bytes()
    header = int.from_bytes(content[60:64], "little")
    assert len(content) <= SIZE_LIMIT
    assert content[header + 92] == 2  # The subsystem without a console.
    assert f"ProductVersion\0{__version__}".encode("utf-16-le") in content
    assert (ROOT / "assets/icon.png").read_bytes() in content


@pytest.mark.parametrize(
    ("flag", "action"), [("/s", ("key", "a")), ("/S", ("mousemove", 90, 90)), ("-s", ("click", 1))]
)
def test_it_draws_and_is_dismissed(wine, flag, action):
    wine.xdotool("mousemove", 600, 400)
    saver = wine.start(["wine", wine.scr, flag])
    for corner in ((0, 0, 640, 360), (640, 360, 640, 360)):
        eventually(lambda area=corner: is_painted(wine.screenshot(), area), "it filled the screen")
    time.sleep(MOUSE_SETTLES_AFTER)
    wine.xdotool("mousemove_relative", 2, 1)
    wine.wait_for_play()
    wine.xdotool(*action)
    assert finish(saver) == (0, "")
    assert not running(wine)


@pytest.mark.parametrize("ending", ["jpg", "svg"])
def test_it_shows_a_picture_as_a_sign(wine, tmp_path, ending):
    sign = write_sign(tmp_path / f"sign.{ending}")
    saver = wine.start(["wine", wine.scr, "--theme=aurora", f"--sign=Z:{sign}"])
    wait_for_sign(wine)
    wine.xdotool("key", "Escape")
    assert finish(saver) == (0, "")


def use_the_settings(wine, flags, *clicks):
    """Open the settings window, click on these controls, and return its process."""
    process = wine.start(["wine", wine.scr, *flags])
    window = wine.window("Snakesaver Settings")
    wine.wait_for_play()
    twin = open_form(open_model(default_path(), FakeComputer(), SCREEN))  # It knows the layout.
    for click in clicks:
        wine.xdotool("mousemove", "--window", window, *place_of(twin, *click), "click", 1)
    return process


@pytest.mark.parametrize(("flags", "theme"), [(["/c:1234"], "neon"), ([], "ember")])
def test_the_settings_save(wine, flags, theme):
    assert finish(use_the_settings(wine, flags, ("theme", theme), ("Save",))) == (0, "")
    assert load(wine.settings).settings.theme == theme


def test_the_preview_fills_its_parent_and_ends_with_it(wine):
    path = {"WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin"}
    dialog = wine.start(["wine", PYTHON / "python.exe", "-c", DIALOG], path, stdin=subprocess.PIPE)
    preview = wine.start(["wine", wine.scr, "/p", dialog.stdout.readline().strip()])
    assert dialog.stdout.readline().split() == ["0", "0", "152", "112"]
    time.sleep(2)
    assert preview.poll() is None
    wine.run("wmctrl", "-c", "pygame window")
    assert finish(preview) == (0, "")


def registry(wine):
    return [sorted(wine.run("wine", "reg", "query", key).splitlines()) for key in KEYS]


def value(wine, name, key=DESKTOP_KEY):
    _, found, text = wine.run("wine", "reg", "query", key, "/v", name).partition(b"REG_SZ")
    return text.strip().decode("cp1252") if found else None


def set_values(wine, values, key=DESKTOP_KEY):
    for name, text in values.items():
        change = ("delete", key) if text is None else ("add", key, "/d", text)
        wine.run("wine", "reg", *change, "/v", name, "/f")


def status(wine):
    return json.loads(wine.run("wine", wine.program, "status", "--json"))


@pytest.fixture
def profile(wine):
    """A new user's: no saver and no waiting time."""
    set_values(wine, {SAVER: None, TIMEOUT: None, ACTIVE: "0"})
    yield wine
    wine.run("wine", wine.scr, "uninstall")
    wine.run("wine", "reg", "delete", POLICY_KEY, "/f")


@pytest.mark.parametrize(
    ("earlier", "timeout"),
    [({}, "180"), ({TIMEOUT: "0"}, "180"), ({SAVER: RIBBONS, TIMEOUT: "900"}, "900")],
)
def test_install_and_uninstall_round_trip_the_registry(profile, earlier, timeout):
    wine = profile
    set_values(wine, earlier)
    before = registry(wine)
    said = wine.run("wine", wine.scr, "install").decode("cp1252")
    assert f"Windows starts it after {int(timeout) // 60} minutes" in said
    assert (value(wine, TIMEOUT), value(wine, ACTIVE)) == (timeout, "1")
    assert value(wine, SAVER).endswith(r"snakesaver\app\Snakesaver.scr")
    once = registry(wine)
    (shortcut,) = wine.drive.rglob("Snakesaver Settings.lnk")
    assert "settings".encode("utf-16-le") in shortcut.read_bytes()
    for program in (wine.scr, wine.program):
        assert b"Windows starts it" in wine.run("wine", program, "install")
        assert registry(wine) == once
    assert b"Put back" in wine.run("wine", wine.program, "uninstall")
    assert registry(wine) == before
    assert not wine.program.parent.exists()
    assert not shortcut.exists()


def test_configure_and_install_gives_a_new_profile_the_chosen_waiting_time(profile):
    wine = profile
    process = use_the_settings(wine, [], ("idle_minutes", 1), ("install",))
    eventually(lambda: value(wine, TIMEOUT) == "240", "Windows had the waiting time")
    assert status(wine)["will_start"]
    wine.xdotool("key", "Return", "Escape")
    assert finish(process) == (0, "")
    wine.settings.unlink()


def test_what_was_running_at_uninstall_is_deleted_at_the_next_login(profile):
    wine = profile
    wine.run("wine", wine.scr, "install")
    wine.run("wine", wine.program, "uninstall")
    left = wine.program.parent.with_name("app-discarded")
    assert left.exists()
    script = wine.drive / "login.bat"
    script.write_text(value(wine, "Snakesaver", RUN_ONCE_KEY))
    wine.run("wine", "cmd", "/c", r"C:\login.bat")
    assert not left.exists()


@pytest.mark.parametrize(
    ("later", "left"),
    [
        ({SAVER: RIBBONS}, [RIBBONS, "180", "1"]),
        ({SAVER: None}, [None, None, "0"]),
        ({TIMEOUT: "600"}, [None, "600", "0"]),
    ],
)
def test_a_later_choice_survives_install_and_uninstall(profile, later, left):
    wine = profile
    wine.run("wine", wine.scr, "install")
    set_values(wine, later)
    chosen = registry(wine)
    assert (b"not the chosen" in wine.run("wine", wine.scr, "install")) == (SAVER in later)
    assert registry(wine) == chosen
    wine.run("wine", wine.program, "uninstall")
    assert [value(wine, name) for name in (SAVER, TIMEOUT, ACTIVE)] == left


def test_status_names_a_policy_that_overrides_it(profile):
    wine = profile
    wine.run("wine", wine.scr, "install")
    set_values(wine, {TIMEOUT: "60"}, POLICY_KEY)
    found = status(wine)
    assert (found["will_start"], found["delay_seconds"]) == (True, 60)
    set_values(wine, {SAVER: RIBBONS, ACTIVE: "0"}, POLICY_KEY)
    assert ["policy" in obstacle for obstacle in status(wine)["obstacles"]] == [True, True]


@pytest.mark.parametrize("upgrade", [False, True])
def test_an_install_by_the_first_release_upgrades_and_uninstalls(profile, upgrade):
    wine = profile
    set_values(wine, {SAVER: RIBBONS})
    before = registry(wine)
    wine.program.parent.mkdir(parents=True)
    wine.program.with_suffix(".scr").touch()
    receipt = json.dumps({SAVER: RIBBONS, ACTIVE: "0"})
    wine.program.parent.with_name("installed.json").write_text(receipt)
    saver = wine.program.with_suffix(".scr").relative_to(wine.drive)
    set_values(wine, {SAVER: str(PureWindowsPath("C:/", saver)), ACTIVE: "1"})
    if upgrade:
        assert b"Windows starts it after 3 minutes" in wine.run("wine", wine.scr, "install")
    wine.run("wine", wine.scr, "uninstall")
    assert registry(wine) == before


def test_killing_the_installed_saver_leaves_nothing_in_temp(profile):
    wine = profile
    wine.run("wine", wine.scr, "install")
    named = wine.run("wine", "cmd", "/c", "echo %TEMP%").decode("cp1252").strip()
    temp = wine.drive.joinpath(*PureWindowsPath(named).parts[1:])
    before = set(temp.iterdir())
    saver = wine.start(["wine", wine.program.with_suffix(".scr"), "/s"])
    wine.wait_for_play()
    assert running(wine) == 1
    saver.kill()
    eventually(lambda: not running(wine), "it had gone")
    assert set(temp.iterdir()) == before
