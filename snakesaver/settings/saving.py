"""Change values in the settings file, leaving the user's own words where they are."""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from snakesaver.errors import UserError
from snakesaver.files import replacing, write_text
from snakesaver.settings.reading import entries, parse, read_file
from snakesaver.settings.table import TABLE, Settings, as_toml, example_file


def leave_example(path: Path) -> None:
    """Give a new user a file to edit. The saver runs just as well where that is impossible."""
    if not os.path.lexists(path):
        with suppress(UserError):
            write_text(path, example_file())


def save(path: Path, settings: Settings) -> Path | None:
    """Returns where the old file is kept, if anything was wrong with it."""
    text, backup = example_file(), _backup_path(path)
    keep: Callable[[Path, Path], object] | None = None
    if os.path.lexists(path):
        try:
            text = read_file(path)
            keep = shutil.copy2 if parse(text, path).problems else None
        except UserError:
            if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it cannot raise)
                raise
            keep = os.rename  # What cannot be read cannot be copied.
    with replacing(path) as file:
        file.write(_edited(text, path, settings).encode(errors="surrogateescape"))
        file.flush()  # A full disk shows here, before the old file is touched.
        if keep:
            keep(path, backup)
    return backup if keep else None


def _backup_path(path: Path) -> Path:
    names = (f"{path.name}.bak{number if number > 1 else ''}" for number in count(1))
    return next(path.parent / name for name in names if not os.path.lexists(path.parent / name))


def _edited(text: str, path: Path, settings: Settings) -> str:
    """Lines that already say the right thing stay as typed; broken ones become comments."""
    wanted: Mapping[str, object] = vars(settings)
    missing = {name for name in TABLE if wanted[name] != TABLE[name].default}
    for _, name, match in reversed(list(entries(text))):
        if name is None:
            text = f"{text[: match.start()]}# {text[match.start() :]}"
        elif name in TABLE:
            missing.discard(name)
            said = parse(match[0], path)
            if said.problems or getattr(said.settings, name) != wanted[name]:
                start, end = match.span("value")
                text = text[:start] + as_toml(wanted[name]) + text[end:]
    if missing and text and not text.endswith("\n"):
        text += "\n"
    return text + "".join(f"{n} = {as_toml(wanted[n])}\n" for n in TABLE if n in missing)
