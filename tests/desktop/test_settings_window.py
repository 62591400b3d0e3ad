"""A new user's two journeys through the executable's settings window: by mouse, and by keyboard.

The form's logic is tested without a display, in tests/form. Each journey sits through the
shortest delay that the window offers, which is a minute.
"""

import time
from itertools import cycle

import pygame
import pytest

from snakesaver.desktop import install
from snakesaver.desktop.install.folder import app_folder
from snakesaver.form import paint
from snakesaver.form.model import Tone
from snakesaver.form.window import ThisComputer
from snakesaver.settings.reading import default_path, load
from snakesaver.settings.table import Settings
from snakesaver.settings.themes import shipped_themes
from tests.desktop.harness import ROOT, XDesktop, eventually, finish, need, pixels
from tests.form.stand_ins import FakeComputer, open_form, open_model, place_of

EXECUTABLE = ROOT / "dist/snakesaver"
SCREEN = 1024, 600
THEME = "garden"  # No other theme, and nothing in the window, covers the screen in green.
GREY, RED = paint.CONTROL, paint.TONES[Tone.BAD]


def coloured(picture, colour, tolerance=1):
    return pygame.mask.from_threshold(picture, colour, (tolerance, tolerance, tolerance, 255))


class Journey:
    def __init__(self, desktop):
        self.desktop, self._places = desktop, cycle(range(100, 900, 50))
        # A form with no display, which knows where the real one's controls are.
        self.twin = open_form(open_model(default_path(), FakeComputer(), SCREEN))

    def open(self, program):
        self.process = self.desktop.start([program, "settings"])
        self.window = self.desktop.window("Snakesaver Settings")
        self.wait_for_the_form()

    def wait_for_the_form(self):
        """Only a moving preview shows that the form is taking input again."""
        frames = set()

        def is_ready():
            if self.desktop.xdotool("getwindowfocus") != self.window:
                frames.clear()
            elif (picture := self._picture()).get_at(self._corner())[:3] == paint.GROUND:
                frames.add(pixels(picture))
            return len(frames) >= 3

        eventually(is_ready, "the form was playing in front, with no dialog")

    def _picture(self):
        return self.desktop.window_picture(self.window)

    def _corner(self):
        return 2, self.twin.surface.height - 2

    def dialog_buttons(self, colour):
        """All else is dimmed behind a dialog, so only its buttons have their exact colours."""
        picture = self._picture()
        if picture.get_at(self._corner())[:3] == paint.GROUND:
            return []
        patches = coloured(picture, colour).get_bounding_rects()
        return [rect.center for rect in patches if rect.width > 60 and rect.height > 20]

    def wait_for_question(self):
        return eventually(lambda: self.dialog_buttons(RED), "it asked")[0]

    def wait_for_result(self):
        def done_button():
            return not self.dialog_buttons(RED) and self.dialog_buttons(GREY)

        return eventually(done_button, "it gave the result")[0]

    def click(self, point):
        move = "mousemove", "--window", self.window
        self.desktop.xdotool(*move, *point, "click", 1, *move, 2, 2)

    def click_on(self, name, part=None):
        self.click(place_of(self.twin, name, part))

    def press(self, *keys):
        self.desktop.xdotool("key", *keys)

    def saver_is_showing(self):
        picture = self.desktop.screenshot()
        lawn = coloured(picture, shipped_themes()[THEME].board, 40)
        return lawn.count() > 0.4 * SCREEN[0] * SCREEN[1]

    def move_the_mouse(self):
        """Always to a new place: there and straight back is no movement to the saver."""
        self.desktop.xdotool("mousemove", next(self._places), 10)

    def tap_shift(self):
        self.press("shift")

    def see_the_saver_and_end_it(self, give_input):
        def has_gone():
            give_input()
            return not self.saver_is_showing()

        eventually(self.saver_is_showing, "the saver covered the screen in the chosen theme")
        eventually(has_gone, "the saver left")

    def walk_away(self):
        assert load(default_path()) == (Settings(theme=THEME, idle_minutes=1), [])
        assert not self.saver_is_showing()
        time.sleep(60)

    def check_that_it_is_uninstalled(self):
        assert finish(self.process) == (0, "")
        assert b"not installed" in self.desktop.run(EXECUTABLE, "status")
        assert not (app_folder() / "snakesaver").exists()
        assert load(default_path()).settings.theme == THEME


@pytest.fixture
def journey(home):
    need(EXECUTABLE.is_file(), "dist/snakesaver, from packaging/build.py")
    with XDesktop("{}x{}".format(*SCREEN)) as desktop:
        desktop.callback(desktop.run, EXECUTABLE, "uninstall")  # A failed test leaves no timer.
        journey = Journey(desktop)
        journey.open(EXECUTABLE)
        yield journey


@pytest.mark.parametrize(
    ("starter", "seconds", "their_timing"),
    [("idle", 180, None), ("windows", None, None), ("windows", 300, "5 minutes")],
)
def test_the_delay_is_ours_unless_another_program_has_one(
    monkeypatch, starter, seconds, their_timing
):
    monkeypatch.setattr(install, "status", lambda _: install.Status(None, starter, seconds))
    assert ThisComputer(default_path()).installation(3).their_timing == their_timing


def test_it_says_when_the_installed_saver_reads_another_file(monkeypatch, tmp_path):
    monkeypatch.setattr(install, "status", lambda _: install.Status("2.0.0", "idle", 180))
    for path, is_said in ((default_path(), False), (tmp_path / "other.toml", True)):
        last = ThisComputer(path).installation(3).sentences[-1]
        assert (str(default_path()) in last) == is_said


@pytest.mark.desktop
def test_by_mouse_alone(journey):
    journey.click_on("theme", THEME)
    for _ in range(Settings.idle_minutes - 1):
        journey.click_on("idle_minutes", -1)
    journey.click_on("Full screen")
    journey.see_the_saver_and_end_it(journey.move_the_mouse)
    journey.wait_for_the_form()
    assert not default_path().exists()

    journey.click_on("install")
    journey.click(journey.wait_for_result())
    journey.click_on("leave")
    assert finish(journey.process) == (0, "")
    journey.walk_away()
    journey.see_the_saver_and_end_it(journey.move_the_mouse)

    journey.open(app_folder() / "snakesaver")  # This copy deletes itself.
    journey.click_on("install")
    journey.click(journey.wait_for_question())
    journey.click(journey.wait_for_result())
    journey.check_that_it_is_uninstalled()


@pytest.mark.desktop
def test_by_keyboard_alone(journey):
    themes = [option.value for option in journey.twin.layout.named("theme").options]
    journey.press("Tab", *["Right"] * (themes.index(THEME) - themes.index(Settings.theme)))
    journey.press(*["Tab"] * 6, "1", "shift+Tab", "Return")
    journey.see_the_saver_and_end_it(journey.tap_shift)
    journey.wait_for_the_form()
    assert not default_path().exists()

    journey.press("Tab", "Tab", "Return")
    journey.wait_for_result()
    journey.press("Return")
    journey.walk_away()
    journey.see_the_saver_and_end_it(journey.tap_shift)

    journey.wait_for_the_form()
    journey.press("Return")
    journey.wait_for_question()
    journey.press("Tab", "Return")
    journey.wait_for_result()
    journey.press("Return", "Escape")
    journey.check_that_it_is_uninstalled()


@pytest.mark.desktop
def test_a_window_that_has_just_deleted_its_own_program_stays_until_it_is_closed():
    need(EXECUTABLE.is_file(), "dist/snakesaver, from packaging/build.py")
    with XDesktop("{}x{}".format(*SCREEN)) as desktop:
        desktop.callback(desktop.run, EXECUTABLE, "uninstall")
        desktop.run(EXECUTABLE, "install")
        journey = Journey(desktop)
        journey.open(app_folder() / "snakesaver")
        journey.click_on("install")
        journey.click(journey.wait_for_question())
        eventually(lambda: not (app_folder() / "snakesaver").exists(), "it was uninstalled")
        time.sleep(2)  # Long enough for the window's periodic work to come due.
        assert journey.process.poll() is None, journey.process.stderr.read()
        journey.click(journey.wait_for_result())
        assert finish(journey.process) == (0, "")
