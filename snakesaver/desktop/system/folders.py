"""Show a folder in the desktop's file manager."""

import os
import sys
from pathlib import Path

from snakesaver.desktop.system.login import start_detached
from snakesaver.errors import UserError


def open_folder(path: Path) -> None:
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            start_detached([opener, str(path.absolute())])
    except OSError as error:
        raise UserError(f"no file manager could be started ({error.strerror})") from error
