"""Where the program's files live, and reading and writing them safely."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple, cast

import platformdirs

from snakesaver.errors import UserError

_PACKAGE = Path(__file__).parent
# A wheel and an executable carry the assets inside the package. A checkout has them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"

DRAFT_NAME = ".snakesaver-{}.tmp"
DRAFT_ABANDONED_AFTER = 60  # Seconds since it was last written to.


class UnreadableError(UserError):
    """The system refused a read, so the file may well be good."""


class FileKind(NamedTuple):
    """What an output option writes, and so the only kind of file that it may replace."""

    name: str  # With its article, as in "a PNG picture".
    recognises: Callable[[BinaryIO], bool]  # Given an existing file that is not empty.


def config_folder() -> Path:
    """Return the folder of what the user edits: settings and themes."""
    return _own_folder(platformdirs.user_config_path)


def data_folder() -> Path:
    """Return the folder of what the program keeps: saved games, genomes and the installed copy."""
    return _own_folder(platformdirs.user_data_path)


def log_folder() -> Path:
    return _own_folder(platformdirs.user_log_path)


def _own_folder(find: Callable[..., Path]) -> Path:
    try:
        return find("snakesaver", appauthor=False)
    except RuntimeError as error:
        raise UserError("this user has no home folder; set HOME") from error


def read_text(path: Path, limit_kb: int) -> str:
    """Return a small UTF-8 file's text. Bytes that are not UTF-8 spoil only their own place.

    A NUL byte shows that the whole file is something else, such as UTF-16, and it is refused.
    """
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path}: not a file")
        if path.stat().st_size > limit_kb * 1024:
            raise UserError(f"{path}: larger than the limit of {limit_kb} KB")
        data = path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"{path}: cannot be read ({error.strerror})") from error
    if b"\0" in data:
        raise UserError(f"{path}: not UTF-8 text; save it as UTF-8")
    return data.decode("utf-8-sig", errors="surrogateescape")


@contextmanager
def replacing(path: Path, kind: FileKind | None = None) -> Iterator[BinaryIO]:
    """Yield a file whose contents replace `path` whole at the end of the block, or not at all.

    The file has no name, so a process that is killed leaves nothing behind. A link stays a link,
    and the mode is kept. With a `kind`, a file of any other kind is refused.
    """
    target = Path(os.path.realpath(path))
    try:
        _check_replaceable(path, kind)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=target.parent) as contents:
            yield cast(BinaryIO, contents)
            _check_replaceable(path, kind)  # A long run gives a file time to appear.
            contents.seek(0)
            _put_in_place(contents, target)
        _remove_abandoned_drafts(target.parent)
    except OSError as error:
        raise UserError(f"{path}: cannot be written ({error.strerror})") from error


def write_text(path: Path, text: str) -> None:
    """Replace a file atomically. The inverse of `read_text`, down to any stray bytes."""
    with replacing(path) as file:
        file.write(text.encode("utf-8", errors="surrogateescape"))


def _check_replaceable(path: Path, kind: FileKind | None) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise UserError(f"{path}: not a file")
    if kind and path.stat().st_size:
        with path.open("rb") as file:
            if not kind.recognises(file):
                raise UserError(f"{path}: exists and is not {kind.name}; choose another name")


def _put_in_place(contents: IO[bytes], target: Path) -> None:
    """Copy `contents` to a draft beside `target`, and rename the draft."""
    draft = target.with_name(DRAFT_NAME.format(os.urandom(8).hex()))
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            shutil.copyfileobj(contents, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Delete the drafts of processes that died in the moment between copying and renaming."""
    for draft in folder.glob(DRAFT_NAME.format("*")):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - DRAFT_ABANDONED_AFTER:
                draft.unlink()
