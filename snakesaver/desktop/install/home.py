"""The installed program's folder, and the receipt that says what installing replaced."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from snakesaver.errors import UserError
from snakesaver.files import data_folder, read_text, write_text

RECEIPT_LIMIT_KB = 8192


def app_folder() -> Path:
    return data_folder() / "app"


def receipt_path() -> Path:
    return data_folder() / "installed.json"


def read_receipt() -> dict[str, Any]:
    """Empty if nothing is installed."""
    path = receipt_path()
    try:
        return dict(json.loads(read_text(path, RECEIPT_LIMIT_KB))) if path.exists() else {}
    except (ValueError, TypeError) as error:
        raise UserError(f"{path} is damaged; delete it and try again") from error


def write_receipt(receipt: dict[str, Any]) -> None:
    write_text(receipt_path(), json.dumps(receipt))


@contextmanager
def new_app_folder() -> Iterator[Path]:
    """An empty folder to fill, which then takes the place of any earlier version."""
    data_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=data_folder()) as scratch:
        draft = Path(scratch, "app")
        draft.mkdir()
        yield draft
        remove_app_folder()
        draft.rename(app_folder())


def remove_app_folder() -> bool:
    """Returns whether there was one."""
    folder = app_folder()
    if not folder.exists():
        return False
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():  # Windows cannot delete a running program, but can move it.
        for running in list(folder.iterdir()):
            running.rename(Path(tempfile.mkdtemp(prefix="snakesaver-"), running.name))
        folder.rmdir()
    return True
