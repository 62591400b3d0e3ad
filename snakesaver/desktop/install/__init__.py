"""`snakesaver install` and `uninstall`. Each returns what it did, a sentence a line."""

import sys
from argparse import Namespace
from collections.abc import Callable

from snakesaver.errors import UserError, announce
from snakesaver.files import config_folder

if sys.platform == "win32":
    from snakesaver.desktop.install import windows as system
else:
    from snakesaver.desktop.install import linux as system


def _attempt(action: Callable[[], list[str]]) -> list[str]:
    if sys.platform == "darwin":
        raise UserError("on macOS, drag Snakesaver.app into or out of Applications instead")
    try:
        return action()
    except OSError as error:
        raise UserError(f"could not finish: {error}") from error


def install() -> list[str]:
    return _attempt(system.install)


def uninstall() -> list[str]:
    done = _attempt(system.uninstall)
    kept = f"Kept your settings in {config_folder()}, and any genomes."
    return [*done, kept] if done else ["Snakesaver is not installed."]


def install_command(args: Namespace) -> int:
    announce("\n".join(install()), sys.stdout)
    return 0


def uninstall_command(args: Namespace) -> int:
    announce("\n".join(uninstall()), sys.stdout)
    return 0
