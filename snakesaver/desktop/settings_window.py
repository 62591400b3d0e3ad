"""`snakesaver settings`: put the form in a window, and let it act on this computer."""

import os
import random
import sys
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

import pygame
from pygame import Event

from snakesaver.desktop import fullscreen, install
from snakesaver.desktop.display import TITLE, Window, open_window, start_video
from snakesaver.desktop.install.state import in_words
from snakesaver.files import ASSETS
from snakesaver.settings.command import chosen_path, in_force
from snakesaver.settings.reading import default_path, load
from snakesaver.settings.table import Settings
from snakesaver.settings.themes import load_themes
from snakesaver.view.form.draft import Draft
from snakesaver.view.form.form import Form
from snakesaver.view.form.layout import window_size
from snakesaver.view.form.model import FormModel, Installation
from snakesaver.view.form.pictures import HALF_GROWN, Preview, Thumbnails

SMALLEST_WINDOW = 640, 360
FRAME_SECONDS = 1 / 60
REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.035
REPEATING_KEYS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_TAB)


class ThisComputer:
    """The form's `Computer`."""

    def __init__(self, settings_path: Path) -> None:
        self._path = settings_path
        self.can_install, self.open_timing_dialog = install.can_install, install.open_timing_dialog
        self.uninstall = install.uninstall

    def install(self, idle_minutes: int) -> list[str]:
        lines = install.install(idle_minutes)
        if os.path.realpath(self._path) != os.path.realpath(default_path()):
            lines.append(f"The installed saver reads {default_path()}, and not {self._path}.")
        return lines

    def installation(self, idle_minutes: int) -> Installation:
        status, timing = install.status(idle_minutes), None
        if not status.owns_timing:
            delay = f"{in_words(status.delay_seconds)}," if status.delay_seconds else "a time"
            timing = f"{delay} set in {status.starter_name}"
        return Installation(
            status.installed, status.upgradable, status.will_start, status.sentences, timing
        )

    def program_is_gone(self) -> bool:
        return not (Path(sys.executable).exists() and (ASSETS / "icon.png").exists())

    def show_fullscreen(self, settings: Settings) -> None:
        fullscreen.preview(settings, self._path.parent, HALF_GROWN)


class KeyRepeat:
    """Repeats a held arrow key or Tab.

    pygame would repeat every key, even one released while the window was busy installing.
    """

    def __init__(self) -> None:
        self._held: Event | None = None
        self._wait = 0.0

    def watch(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in REPEATING_KEYS:
            self._held, self._wait = event, REPEAT_DELAY
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._held = None

    def after(self, seconds: float) -> Event | None:
        """Return the held key's press if it is due again. A slow frame counts as a short one."""
        self._wait -= min(seconds, REPEAT_INTERVAL)
        if self._wait > 0:
            return None
        self._wait = REPEAT_INTERVAL
        return self._held


def main(args: Namespace) -> int:
    path = chosen_path(args)
    settings, folder = in_force(args).settings, path.parent
    start_video()
    screen = pygame.display.get_desktop_sizes()[0]
    themes = load_themes(folder)
    draft = Draft(settings, load(path).settings, folder, screen)
    model = FormModel(draft, path, themes.problems, ThisComputer(path))
    with (
        closing(open_window(window_size(screen), title=f"{TITLE} Settings")) as window,
        closing(Preview(folder, random.randrange(2**32))) as preview,
    ):
        window.native.minimum_size = SMALLEST_WINDOW
        _run(window, Form(model, Thumbnails(themes.by_name), preview, window.surface.size), model)
    return 0


def _run(window: Window, form: Form, model: FormModel) -> None:
    """Take input and draw frames until the form is closed."""
    repeat, drawn = KeyRepeat(), time.monotonic()
    while not model.closed:
        if window.surface.size != form.surface.size:
            form.resize(window.surface.size)
        now = time.monotonic()
        seconds, drawn = now - drawn, now
        if rects := form.draw(seconds):
            window.surface.blits([(form.surface, rect, rect) for rect in rects])
            window.show(rects)
        if model.pending:
            model.run_pending()
            form.update()
        time.sleep(max(0, drawn + FRAME_SECONDS - time.monotonic()))
        # What follows a slow action waits in the queue, to act on its result.
        while not (model.pending or model.closed) and (event := pygame.event.poll()):
            repeat.watch(event)
            _handle(event, window, form, model)
        if held := repeat.after(seconds):
            form.handle(held)


def _handle(event: Event, window: Window, form: Form, model: FormModel) -> None:
    if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
        model.ask_to_close()
        form.update()
    elif event.type == pygame.WINDOWFOCUSGAINED:
        model.refresh()
        form.update()
    elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
        form.update()
    else:
        if hasattr(event, "pos"):  # On a dense screen the mouse is placed in larger units.
            density = form.surface.width / window.native.size[0]
            event.pos = event.pos[0] * density, event.pos[1] * density
        form.handle(event)
