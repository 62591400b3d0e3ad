"""Save a show's picture in the user's pictures folder."""

import io
import time
from itertools import count
from pathlib import Path

import platformdirs
import pygame
from pygame import Surface

from snakesaver.view.show import Show

MESSAGE_SECONDS = 4


def save_picture(show: Show) -> None:
    """Save it without the HUD or messages, and say where it is or why that failed."""
    if show.composition is None or (picture := show.composition.picture()) is None:
        return
    try:
        folder = platformdirs.user_pictures_path()
        path = _write_new(folder, time.strftime("Snakesaver %Y-%m-%d %H.%M.%S"), picture)
    except RuntimeError:
        show.toast("The picture was not saved\nThis user has no home folder", MESSAGE_SECONDS)
    except OSError as error:
        show.toast(f"The picture was not saved\n{folder}: {error.strerror}", MESSAGE_SECONDS)
    else:
        show.toast(f"Picture saved\n{path}", MESSAGE_SECONDS)


def _write_new(folder: Path, name: str, picture: Surface) -> Path:
    """Write a PNG file under a name that nothing has, and return its path."""
    png = io.BytesIO()
    pygame.image.save(picture, png, "png")
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / (f"{name}.png" if number == 1 else f"{name} ({number}).png")
        try:
            file = path.open("xb")
        except FileExistsError:
            continue
        break
    try:
        with file:
            file.write(png.getbuffer())
    except OSError:
        path.unlink()
        raise
    return path
