"""`snakesaver settings`: open the form, and do what its buttons say."""

import random
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from snakesaver.desktop import install, loop
from snakesaver.desktop.display import TITLE, Window, dress_window, start_video
from snakesaver.errors import UserError
from snakesaver.settings.command import chosen_path, in_force
from snakesaver.settings.kinds import WrongValueError
from snakesaver.settings.reading import load
from snakesaver.settings.saving import save
from snakesaver.settings.table import Settings
from snakesaver.view.form.form import SIZE, Form

KEY_REPEAT_MS = 350, 35


def _scale() -> float:
    """Larger on a dense screen, and smaller where it would not fit."""
    width, height = pygame.display.get_desktop_sizes()[0]
    return min(max(1, min(width, height) / 1080), 0.96 * width / SIZE[0], 0.88 * height / SIZE[1])


def _close() -> None:
    pygame.event.post(pygame.Event(pygame.QUIT))


def _save_changes(path: Path, before: Settings, after: Settings) -> None:
    """Only what was changed here, so that edits made to the file meanwhile are kept."""
    changes = {name: value for name, value in vars(after).items() if value != getattr(before, name)}
    if backup := save(path, changes):
        print(f"The old file had problems, and is kept as {backup}")


def main(args: Namespace) -> int:
    path = chosen_path(args)
    settings, problems = in_force(args)
    stored = load(path).settings

    def save_and_close() -> None:
        try:
            _save_changes(path, stored, form.settings())
        except (UserError, WrongValueError) as error:
            form.tell(f"Not saved. {error}")
        else:
            _close()

    def report(action: Callable[[], list[str]]) -> None:
        try:
            form.tell("\n".join(action()))
        except UserError as error:
            form.tell(str(error))

    actions: dict[str, Callable[[], object]] = {"Defaults": lambda: form.show(Settings())}
    if sys.platform != "darwin":
        actions["Install"] = partial(report, install.install)
        actions["Uninstall"] = partial(report, install.uninstall)
    actions |= {"Cancel": _close, "Save": save_and_close}

    start_video()
    scale = _scale()
    dress_window(f"{TITLE} Settings")
    window = Window((round(SIZE[0] * scale), round(SIZE[1] * scale)), 0)
    pygame.key.set_repeat(*KEY_REPEAT_MS)
    form = Form(settings, path.parent, scale, random.randrange(2**32), actions)
    if problems:
        form.tell("\n".join(["Saving keeps a backup of this file.", *problems[:2]]))

    def pass_on(event: pygame.Event, now: float) -> bool:
        form.handle(event)
        return False

    loop.run(window, form, Settings.fps, pass_on, window.is_orphaned)
    return 0
