"""The sign: the user's words or picture, on an island that the snake plays round."""

from functools import lru_cache
from pathlib import Path

from snakesaver.errors import UserError
from snakesaver.settings.sign import is_picture
from snakesaver.view.sign.base import Sign
from snakesaver.view.sign.picture import PictureSign
from snakesaver.view.sign.text import TextSign

__all__ = ["Sign", "load_sign", "sign_problem"]


def load_sign(setting: str) -> Sign | None:
    """Return the sign that the setting names, if any. Raise UserError if it cannot be shown."""
    if not setting:
        return None
    sign = _sign_or_problem(setting, _version(setting))
    if isinstance(sign, str):
        raise UserError(f"The sign is not shown. {sign}")
    return sign


def sign_problem(setting: str) -> str | None:
    """Return why the sign cannot be shown, or None if it can."""
    sign = setting and _sign_or_problem(setting, _version(setting))
    return sign if sign and isinstance(sign, str) else None


def _version(setting: str) -> int | None:
    """Return something that changes when a picture's file does."""
    try:
        return Path(setting).stat().st_mtime_ns if is_picture(setting) else None
    except (OSError, ValueError):
        return None


@lru_cache(1)
def _sign_or_problem(setting: str, version: int | None) -> Sign | str:
    try:
        return PictureSign(Path(setting)) if is_picture(setting) else TextSign(setting)
    except UserError as error:
        return str(error)
