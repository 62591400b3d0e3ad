"""The installed program's folder."""

from pathlib import Path

from snakesaver.errors import UserError
from snakesaver.files import data_folder


def app_folder() -> Path:
    """Return the folder that holds the installed program and nothing of the user's."""
    return data_folder() / "app"


def is_installed() -> bool:
    try:
        return app_folder().is_dir()
    except (OSError, UserError):
        return False
