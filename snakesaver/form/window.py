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

from snakesaver.desktop import install
from snakesaver.desktop.install.state import in_words
from snakesaver.desktop.saver import fullscreen, loop
from snakesaver.desktop.system.darkness import watch_darkness
from snakesaver.desktop.system.folders import open_folder
from snakesaver.desktop.windows import sdl
from snakesaver.desktop.windows.display import TITLE, open_window, start_video
from snakesaver.desktop.windows.window import Window
from snakesaver.files import ASSETS
from snakesaver.form.draft import Draft
from snakesaver.form.estimates import head_start
from snakesaver.form.form import Form
from snakesaver.form.layout import window_size
from snakesaver.form.model import FormModel, Installation
from snakesaver.form.pickers import UPRIGHT
from snakesaver.form.pictures import Preview, Thumbnails
from snakesaver.form.widgets import SIDEWAYS
from snakesaver.settings.command import chosen_path, in_force
from snakesaver.settings.reading import default_path, load
from snakesaver.settings.table import Settings
from snakesaver.settings.themes import load_themes

SMALLEST_WINDOW = 640, 360
MOST_FPS = 60
REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.035
REPEATING_KEYS = (*SIDEWAYS, *UPRIGHT, pygame.K_TAB, pygame.K_BACKSPACE, pygame.K_DELETE)


class ThisComputer:
    """The form's `Computer`."""

    def __init__(self, settings_path: Path) -> None:
        self._path = settings_path
        self.can_install, self.open_timing_dialog = install.can_install, install.open_timing_dialog
        self.uninstall = install.uninstall

    def open_folder(self, folder: Path) -> None:
        open_folder(folder)

    def install(self, idle_minutes: int) -> list[str]:
        return install.install(idle_minutes)

    def installation(self, idle_minutes: int) -> Installation:
        status = install.status(idle_minutes)
        sentences, timing = list(status.sentences), None
        if status.delay_seconds and not status.owns_timing:  # With no delay, Install sets ours.
            timing = in_words(status.delay_seconds)
        if timing and not status.installed:  # Once it is, the status says who starts it.
            sentences.append(f"The delay is set in {status.starter_name}.")
        if status.installed and os.path.realpath(self._path) != os.path.realpath(default_path()):
            sentences.append(f"The installed saver reads {default_path()}, and not this file.")
        return Installation(
            status.installed, status.upgradable, status.will_start, sentences, timing
        )

    def program_is_gone(self) -> bool:
        return not (Path(sys.executable).exists() and (ASSETS / "icon.png").exists())

    def show_fullscreen(self, settings: Settings) -> None:
        screen = pygame.display.get_desktop_sizes()[0]
        fullscreen.preview(settings, self._path.parent, head_start(settings, screen))


class KeyRepeat:
    """Repeats a held key that moves or deletes.

    pygame would repeat every key, even one released while the window was busy installing.
    """

    def __init__(self) -> None:
        self.held: Event | None = None
        self._wait = 0.0

    def watch(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in REPEATING_KEYS:
            self.held, self._wait = event, REPEAT_DELAY
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self.held = None

    def after(self, seconds: float) -> Event | None:
        """Return the held key's press if it is due again. A slow frame counts as a short one."""
        self._wait -= min(seconds, REPEAT_INTERVAL)
        if self._wait > 0:
            return None
        self._wait = REPEAT_INTERVAL
        return self.held


def main(args: Namespace) -> int:
    path = chosen_path(args)
    settings, folder = in_force(args).settings, path.parent
    start_video()
    screen = pygame.display.get_desktop_sizes()[0]
    draft = Draft(settings, load(path).settings, folder, screen)
    model = FormModel(draft, path, load_themes(folder).problems, ThisComputer(path))
    with (
        closing(open_window(window_size(screen), title=f"{TITLE} Settings")) as window,
        closing(Preview(folder, random.randrange(2**32))) as preview,
    ):
        assert window.native
        window.native.minimum_size = SMALLEST_WINDOW
        _run(window, Form(model, Thumbnails(folder), preview, window.surface.size), model)
    return 0


def _run(window: Window, form: Form, model: FormModel) -> None:
    """Take input and draw frames until the form is closed. An unseen preview stands still."""
    repeat, is_dark, dark = KeyRepeat(), watch_darkness(in_host=False), False
    frame_seconds, drawn = 1 / loop.frame_rate(MOST_FPS), time.perf_counter()
    while not model.closed:
        now = time.perf_counter()
        seconds, drawn = now - drawn, now
        if not model.program_is_gone:  # Asking may import, from deleted files.
            dark = is_dark()
        is_seen = not (dark or window.hidden or window.covered)
        _draw(window, form, seconds, is_seen)
        if model.pending:
            model.run_pending()
            form.update()
        elif model.status_is_stale and not repeat.held:
            model.refresh()
            form.update()
        rest = 0 if repeat.held else min(form.rest(is_seen), loop.LONGEST_WAIT)
        time.sleep(max(0, drawn + frame_seconds - time.perf_counter()))
        if rest > frame_seconds:
            sdl.wait_for_event(drawn + rest - time.perf_counter())
        _take_input(window, form, model, repeat)
        if held := repeat.after(seconds):
            form.handle(held)


def _draw(window: Window, form: Form, seconds: float, is_seen: bool) -> None:
    if window.surface.size != form.surface.size:
        form.resize(window.surface.size)
    rects = form.draw(seconds, is_seen)
    if window.damaged:
        window.damaged, rects = False, [form.surface.get_rect()]
    if rects:
        window.surface.blits([(form.surface, rect, rect) for rect in rects])
        window.show(rects)


def _take_input(window: Window, form: Form, model: FormModel, repeat: KeyRepeat) -> None:
    """Handle the queued events. Those that follow a slow action wait, to act on its result."""
    events = []
    while not (model.pending or model.closed) and (event := pygame.event.poll()):
        events.append(event)
        repeat.watch(event)
        _handle(event, window, form, model)
    window.update_state(events)


def _handle(event: Event, window: Window, form: Form, model: FormModel) -> None:
    if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
        model.ask_to_close()
        form.update()
    elif event.type == pygame.WINDOWFOCUSGAINED:
        model.refresh()
        form.update()
    else:
        if window.native and hasattr(event, "pos"):
            # On a dense screen the mouse is placed in units that are larger than pixels.
            density = form.surface.width / window.native.size[0]
            event.pos = event.pos[0] * density, event.pos[1] * density
        form.handle(event)
