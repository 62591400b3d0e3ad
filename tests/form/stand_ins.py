"""A computer that only records what the form asks of it, and a user with no display."""

import pygame
from pygame import Event

from snakesaver.errors import UserError
from snakesaver.form.draft import Draft
from snakesaver.form.form import Form
from snakesaver.form.layout import window_size
from snakesaver.form.model import FormModel, Installation
from snakesaver.form.pickers import Picker
from snakesaver.form.pictures import Preview, Thumbnails
from snakesaver.settings.reading import load

SCREENS = [(1024, 600), (1920, 1080), (3840, 2160), (1080, 1920)]
ABSENT = Installation(False, False, False, ["Snakesaver is not installed."])
WORKING = Installation(True, False, True, ["It starts after 3 minutes."])


class FakeComputer:
    def __init__(self):
        self.now, self.calls = ABSENT, []
        self.failure = None
        self.runs_the_installed_copy = False

    def _call(self, *call):
        if self.failure:
            raise UserError(self.failure)
        self.calls.append(call)

    def can_install(self):
        return True

    def installation(self, idle_minutes):
        self.minutes_asked_about = idle_minutes
        return self.now

    def install(self, idle_minutes):
        self._call("install", idle_minutes)
        self.now = WORKING

    def uninstall(self):
        self._call("uninstall")
        self.now = ABSENT

    def program_is_gone(self):
        return self.runs_the_installed_copy

    def open_timing_dialog(self):
        self._call("timing")

    def open_folder(self, folder):
        self._call("folder", folder)

    def show_fullscreen(self, settings):
        self._call("fullscreen", settings)


def open_model(path, computer, screen=(1920, 1080)):
    stored = load(path).settings
    return FormModel(Draft(stored, stored, path.parent, screen), path, [], computer)


def open_form(model):
    pygame.font.init()
    folder = model.draft.folder
    return Form(model, Thumbnails(folder), Preview(folder, 1), window_size(model.draft.screen))


def place_of(form, name, part=None):
    """The pixel to click: the middle of a control, of one of its options, or of its - or +."""
    widget = form.layout.named(name)
    if isinstance(widget, Picker):
        rect = widget.cell([option.value for option in widget.options].index(part))
    else:
        rect = widget.end(part) if part else widget.rect
    return form.painter.pixels(rect).center


class User:
    def __init__(self, path, screen=(1920, 1080)):
        self.computer = FakeComputer()
        self.model = open_model(path, self.computer, screen)
        self.form = open_form(self.model)

    @property
    def settings(self):
        return self.model.draft.settings

    def send(self, kind, **details):
        self.form.handle(Event(kind, details))

    def click(self, point, button=pygame.BUTTON_LEFT):
        self.send(pygame.MOUSEMOTION, pos=point)
        self.send(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=point, button=button)

    def click_on(self, name, part=None):
        self.click(place_of(self.form, name, part))

    def tick(self, name, value):
        picker = self.form.layout.named(name)
        cell = picker.cell([option.value for option in picker.options].index(value))
        self.click(self.form.painter.pixels(picker.box(cell)).center)

    def type(self, keys, mod=0):
        for name in keys.split():
            key = getattr(pygame, f"K_{name}")
            self.send(pygame.KEYDOWN, key=key, mod=mod, unicode=name if name.isdigit() else "")

    def write(self, text):
        for letter in text:
            self.send(pygame.KEYDOWN, key=ord(letter.lower()), mod=0, unicode=letter)
            self.send(pygame.TEXTINPUT, text=letter)

    def scroll_to_the_end(self):
        self.type("PAGEDOWN " * 3)
