"""A small log of tracebacks, since nobody sees stderr under a screensaver's host."""

import time
import traceback
import zlib
from contextlib import suppress
from pathlib import Path

from snakesaver import __version__
from snakesaver.errors import UserError
from snakesaver.files import log_folder, read_text, write_text

LIMIT_KB = 64
LONGEST_ENTRY = 8000  # Characters.
SEPARATOR = "\n=== "


def log_path() -> Path:
    """Return the log's path. The file exists only once something has failed."""
    return log_folder() / "failures.log"


def log_failure(error: BaseException) -> None:
    """Add a traceback, unless one through the same lines is there. The oldest give way to it."""
    # The message is left out, since `KeyError: 3` and `KeyError: 4` are one fault.
    frames = "".join(traceback.format_tb(error.__traceback__))
    signature = f"fault {zlib.crc32(_plain(frames + type(error).__name__).encode()):08x}"
    text = _plain("".join(traceback.format_exception(error)))
    if len(text) > LONGEST_ENTRY:
        text = f"{text[: LONGEST_ENTRY // 2]}\n...\n{text[-LONGEST_ENTRY // 2 :]}"
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, Snakesaver {__version__}, {signature}"
    with suppress(UserError):  # A log that cannot be written must not end a screensaver.
        log = _read_log()
        if signature in log:
            return
        log += f"{SEPARATOR}{heading}\n{text}"
        while len(log) > LIMIT_KB * 1024:
            log = log[log.index(SEPARATOR, 1) :]
        write_text(log_path(), log)


def _read_log() -> str:
    try:
        return _plain(read_text(log_path(), LIMIT_KB))
    except UserError:
        return ""


def _plain(text: str) -> str:
    """Return `text` in ASCII, so that its length is its size and any editor opens it."""
    return text.encode("ascii", "backslashreplace").decode().replace("\0", "\\0")
