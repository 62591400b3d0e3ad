"""Change values in the settings file, and leave every other byte of it as it is."""

import os
import re
import shutil
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from snakesaver.errors import UserError
from snakesaver.files import ASSETS, read_text, replacing, write_text
from snakesaver.settings.kinds import Favourites, Roster, WrongValueError, list_items
from snakesaver.settings.reading import LIMIT_KB, parse
from snakesaver.settings.syntax import LINE_END, Entry, as_toml, entries
from snakesaver.settings.table import TABLE

EXAMPLE_HEADING = """\
# Snakesaver's settings. `snakesaver settings --check` tests this file.
# To change one, remove the # before its name. One that is left alone follows the default."""


def example_file() -> str:
    """Return a file that explains every setting and sets none, so that defaults may improve."""
    paragraphs = [EXAMPLE_HEADING]
    for setting in TABLE.values():
        allowed = setting.kind.allowed
        about = f"{setting.help}. {allowed[0].upper()}{allowed[1:]}."
        lines = [f"## {line}" for line in textwrap.wrap(about, 97)]
        paragraphs.append("\n".join([*lines, f"# {setting.name} = {as_toml(setting.default)}"]))
    return "\n\n".join(paragraphs) + "\n"


def leave_example(path: Path) -> None:
    """Give a new user a file to edit. The saver runs just as well where that is impossible."""
    _leave(path, example_file)


def leave_example_themes(folder: Path) -> None:
    _leave(folder / "themes.toml", (ASSETS / "themes.example.toml").read_text)


def _leave(path: Path, text: Callable[[], str]) -> None:
    if not os.path.lexists(path):
        with suppress(UserError):
            write_text(path, text())


def save(path: Path, changes: Mapping[str, object]) -> Path | None:
    """Write `changes` into the file as it is now, and return the path of any backup.

    A value that is the default is removed instead, so that the setting follows later defaults.
    A backup is made when text that could not be understood is replaced.
    """
    if not changes:
        return None
    text, needs_backup = example_file(), False
    if os.path.lexists(path):
        old = _exact_text(path)
        text = example_file() if old is None else old
        needs_backup = old is None or bool(parse(old, path, only=changes).problems)
    for name, value in changes.items():
        is_default = value == TABLE[name].default
        text = _without(text, name) if is_default else _with_value(text, name, value, path.parent)
    return _write(path, text, needs_backup)


def repair(path: Path) -> Path | None:
    """Make comments of the lines that have problems, and return the path of the backup.

    The settings in force stay the same.
    """
    old = _exact_text(path)
    text = example_file() if old is None else old
    meant = vars(parse(text, path).settings)
    for entry in reversed(list(entries(text))):
        alone, problems = parse(entry.text, path)
        if problems or (entry.name and getattr(alone, entry.name) != meant[entry.name]):
            commented = "# " + LINE_END.sub(r"\g<0># ", entry.text)
            text = text[: entry.start] + commented + text[entry.start + len(entry.text) :]
    for name, value in vars(parse(text, path).settings).items():
        if value != meant[name]:  # It was out of range, and the nearest limit was in force.
            text = _with_value(text, name, meant[name], path.parent)
    return _write(path, text, needs_backup=True)


def _exact_text(path: Path) -> str | None:
    """Return the file's text with any BOM, or None for a file that cannot hold settings."""
    try:
        read_text(path, LIMIT_KB)
        return path.read_bytes().decode(errors="surrogateescape")
    except (UserError, OSError) as error:
        if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it cannot raise)
            raise UserError(error) from error
        return None


def _write(path: Path, text: str, needs_backup: bool) -> Path | None:
    if len(text.encode(errors="surrogateescape")) > LIMIT_KB * 1024:
        raise UserError(f"{path}: would grow past the limit of {LIMIT_KB} KB")
    backup = _back_up(path) if needs_backup else None
    write_text(path, text)
    return backup


def _back_up(path: Path) -> Path:
    """Copy the file's contents and mode to the first free one of .bak, .bak2 and so on."""
    names = (f"{path}.bak{number if number > 1 else ''}" for number in count(1))
    backup = Path(next(name for name in names if not os.path.lexists(name)))
    try:
        with path.open("rb") as original, replacing(backup) as copy:
            shutil.copyfileobj(original, copy)
        shutil.copymode(path, backup)
    except OSError as error:
        raise UserError(f"{path}: cannot be backed up ({error.strerror})") from error
    return backup


def _newline_of(text: str) -> str:
    first_ending = LINE_END.search(text)
    return first_ending[0] if first_ending else "\n"


def _without(text: str, name: str) -> str:
    """Return the text without the lines that set one setting. Their comments stay."""
    for entry in reversed([entry for entry in entries(text) if entry.name == name]):
        end = entry.start + len(entry.text)
        last_comment = text[entry.value_start + len(entry.written) : end].lstrip()
        kept = _newline_of(text).join(filter(None, [*entry.inner_comments, last_comment]))
        if not kept and (ending := LINE_END.match(text, end)):
            end = ending.end()
        text = text[: entry.start] + kept + text[end:]
    return text


def _with_value(text: str, name: str, value: object, folder: Path) -> str:
    """Return the text with one setting changed, wherever it is set, or else added."""
    newline = _newline_of(text)
    found = [entry for entry in entries(text) if entry.name == name]
    for entry in reversed(found):
        written = as_toml(_as_spelled(value, entry, folder))
        kept_comments = "".join(comment + newline for comment in entry.inner_comments)
        before, key = text[: entry.start], text[entry.start : entry.value_start]
        after = text[entry.value_start + len(entry.written) :]
        text = before + kept_comments + key + written + after
    if found:
        return text
    line = f"{name} = {as_toml(value)}"
    if example := re.search(rf"(?m)^# {name} = [^\r\n]*(?=\r?\n\r?\n|\s*\Z)", text):
        return text[: example.end()] + newline + line + text[example.end() :]
    if text and not text.endswith(("\r", "\n")):
        text += newline
    return text + line + newline


def _as_spelled(value: object, entry: Entry, folder: Path) -> object:
    """Return the value with each item that stays spelled as before, such as by a relative path."""
    kind = TABLE[entry.name or ""].kind
    if not (isinstance(value, tuple) and isinstance(kind, Roster | Favourites)):
        return value
    spellings = {}
    for word in list_items(entry.value):
        with suppress(WrongValueError):
            spellings[kind.item(word, folder)] = word
    return [spellings.get(item, item) for item in value]
