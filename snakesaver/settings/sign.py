"""What the `sign` setting names: a line of text, or a picture."""

import os
import struct
import unicodedata
from pathlib import Path
from typing import NamedTuple

from snakesaver.errors import UserError
from snakesaver.grid.levels.file import PICTURE_ENDINGS
from snakesaver.settings.kinds import WrongValueError, unquoted

MOST_CHARACTERS = 60
MOST_MEGAPIXELS = 40
MOST_MEGABYTES = 200
OTHER_PICTURE_ENDINGS = (".avif", ".bmp", ".gif", ".heic", ".ico", ".tif", ".tiff", ".webp")
DAMAGED = "damaged, or not a PNG, JPEG or SVG picture"
SVG_WITHOUT_SIZE = "damaged, or does not give its size in pixels; export it as PNG"


class Header(NamedTuple):
    """What a picture's file says of itself."""

    width: float
    height: float
    orientation: int  # As EXIF numbers it, from 1 to 8, or -1 if it is not given.
    channels: int


def parse_sign(value: str, folder: Path) -> str:
    """Return the sign's text, or its picture's absolute path."""
    name = unquoted(value)
    if name.lower().endswith(OTHER_PICTURE_ENDINGS):
        raise WrongValueError("must be a picture saved as PNG, JPEG or SVG")
    if is_picture(name):
        path = (folder / os.path.expanduser(name)).absolute()  # noqa: PTH111 (Path's may raise)
        try:
            read_header(path)
        except UserError as error:
            raise WrongValueError(f"must be a picture that can be shown ({error})") from error
        return str(path)
    text = unicodedata.normalize("NFC", " ".join(value.split()))
    if len(text) > MOST_CHARACTERS:
        raise WrongValueError(f"must have at most {MOST_CHARACTERS} characters")
    return text


def is_picture(sign: str) -> bool:
    """Return whether a sign names a file. Only its ending tells, so "example.com/a" is text."""
    return sign.lower().endswith(PICTURE_ENDINGS)


def read_header(path: Path) -> Header:
    """Return a picture's header, without decoding it. Raise UserError if it is past a limit."""
    import imagesize  # type: ignore[import-untyped]

    is_svg = path.suffix.lower() == ".svg"
    unknown = f"{path}: {SVG_WITHOUT_SIZE if is_svg else DAMAGED}"
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path}: not a file")
        if path.stat().st_size > MOST_MEGABYTES * 10**6:
            raise UserError(f"{path}: larger than the limit of {MOST_MEGABYTES} MB")
        info = imagesize.get_info(path, dpi=False, colors=False)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror})") from error
    except (ValueError, TypeError, ArithmeticError, struct.error) as error:
        raise UserError(unknown) from error
    if min(info.width, info.height) <= 0:
        raise UserError(unknown)
    if info.width * info.height > MOST_MEGAPIXELS * 10**6:
        size = f"{info.width:.0f}x{info.height:.0f}"
        raise UserError(f"{path}: {size} is over the limit of {MOST_MEGAPIXELS} megapixels")
    return Header(info.width, info.height, info.rotation, info.channels)
