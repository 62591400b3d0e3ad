"""Where the program's files live, and reading and writing them safely."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs

from snakesaver.errors import UserError

_PACKAGE = Path(__file__).parent
# A wheel and an executable carry the assets inside the package. A checkout has them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def config_folder() -> Path:
    return _own_folder(platformdirs.user_config_path)


def data_folder() -> Path:
    return _own_folder(platformdirs.user_data_path)


def _own_folder(find: Callable[..., Path]) -> Path:
    try:
        return find("snakesaver", appauthor=False)
    except RuntimeError as error:
        raise UserError("this user has no home folder; set HOME") from error


def read_text(path: Path, limit_kb: int) -> str:
    """A small UTF-8 file's text. Bytes that are not UTF-8 spoil only their own place."""
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path}: not a file")
        if path.stat().st_size > limit_kb * 1024:
            raise UserError(f"{path}: larger than the limit of {limit_kb} KB")
        return path.read_bytes().decode("utf-8-sig", errors="surrogateescape")
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror})") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes `path`'s place whole, or not at all, whenever the process dies."""
    target = Path(os.path.realpath(path))  # A link to the file stays a link.
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path}: not a file")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{path}: cannot be written ({error.strerror})") from error


def write_text(path: Path, text: str) -> None:
    """Replace a file atomically. The inverse of `read_text`, down to any stray bytes."""
    with replacing(path) as file:
        file.write(text.encode("utf-8", errors="surrogateescape"))
