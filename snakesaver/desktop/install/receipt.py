"""The receipt: which of the user's settings `install` changed, so that `uninstall` can undo it."""

from pathlib import Path
from typing import Any, NamedTuple

from snakesaver.documents import DamagedError, Format, NewerVersionError, field, parse
from snakesaver.errors import UserError
from snakesaver.files import data_folder, read_text

FORMAT = Format("receipt", 1, limit_kb=16384)
# A setting's name is a registry value's, a key's in ~/.xscreensaver, or this for that whole file.
XSCREENSAVER_TEXT = "~/.xscreensaver"

Values = dict[str, str | None]  # None where the setting did not exist.


class Receipt(NamedTuple):
    before: Values
    after: Values


def _path() -> Path:
    return data_folder() / "receipt.json"


def _first_release_path() -> Path:
    return data_folder() / "installed.json"


def read_receipt() -> Receipt:
    """Return the receipt, which is empty if no setting was changed."""
    try:
        return _read()
    except NewerVersionError:
        raise
    except UserError as error:
        raise UserError(f"{error}; delete it to go on without it") from error


def _read() -> Receipt:
    if _path().exists():
        return FORMAT.read(_path(), _build)
    if (path := _first_release_path()).exists():
        try:
            return _migrate(parse(read_text(path, FORMAT.limit_kb)))
        except DamagedError as error:
            raise UserError(f"{path}: not a valid receipt: {error}") from error
    return Receipt({}, {})


def write_receipt(receipt: Receipt) -> None:
    FORMAT.write(_path(), receipt._asdict())
    _first_release_path().unlink(missing_ok=True)


def remove_receipt() -> None:
    _path().unlink(missing_ok=True)
    _first_release_path().unlink(missing_ok=True)


def _text(parent: object, name: str) -> str | None:
    return None if field(parent, name, object) is None else field(parent, name, str)


def _values(document: object, name: str) -> Values:
    values = field(document, name, dict)
    if not all(value is None or isinstance(value, str) for value in values.values()):
        raise DamagedError(f'"{name}" must hold only strings and nulls')
    return values


def _build(document: dict[str, Any]) -> Receipt:
    return Receipt(_values(document, "before"), _values(document, "after"))


def _migrate(document: object) -> Receipt:
    """Return the receipt of Snakesaver 1.0, which had one layout for each system."""
    if isinstance(document, dict) and "choice" in document:
        before = {XSCREENSAVER_TEXT: _text(document, "before"), **_values(document, "choice")}
        return Receipt(before, {XSCREENSAVER_TEXT: _text(document, "after")})
    return Receipt(_values({"receipt": document}, "receipt"), {"ScreenSaveActive": "1"})
