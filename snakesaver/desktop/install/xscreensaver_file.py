"""Add one saver to the text of ~/.xscreensaver, and take it out again, touching nothing else.

The file is `key: value` lines, which a backslash continues. In `programs`, each entry ends with
a written-out \\n and is switched off by a leading "-". `selected` counts entries from 0.
"""

import re
from collections.abc import Mapping

SELECTION_KEYS = ("mode", "selected")
_OURS = re.compile(r"snakesaver/app/snakesaver\b")
_ENTRY = re.compile(r"(?:[^\\]|\\[^n])*+(?:\\n|\\?\Z)", re.DOTALL)
_BLANK = re.compile(r"(?:\s|\\\n|\\n)*+\\?")


def _find(text: str, key: str) -> re.Match[str] | None:
    """Return the last line that sets `key`, as that is the one that counts."""
    lines = rf"^[ \t]*{key}[ \t]*:[ \t]*(?P<value>(?:\\\n|.)*+)\n?"
    return next(reversed(list(re.finditer(lines, text, re.MULTILINE | re.IGNORECASE))), None)


def _get(text: str, key: str) -> str | None:
    match = _find(text, key)
    return match["value"] if match else None


def _set(text: str, key: str, value: str | None) -> str:
    """Return the text with `key` set to `value`, or with its line removed for None."""
    if match := _find(text, key):
        start, end = match.span() if value is None else match.span("value")
        return text[:start] + (value or "") + text[end:]
    if value is None:
        return text
    if text and not text.endswith("\n"):
        text += "\n"
    if text.endswith("\\\n"):  # Or the new line would continue the last one.
        text += "\n"
    return f"{text}{key}:\t{value}\n"


def _entries(text: str) -> tuple[list[str], str]:
    """Return the programs, each with the space before it, and the space after them all."""
    entries, blank = [], ""
    for piece in _ENTRY.findall(_get(text, "programs") or ""):
        if _BLANK.fullmatch(piece):
            blank += piece
        else:
            entries.append(blank + piece)
            blank = ""
    return entries, blank


def _unwrapped(entry: str) -> str:
    """Return an entry on one line. XScreenSaver wraps a long one at any space, even in a path."""
    return " ".join(entry.replace("\\\n", "").split())


def _our_place(text: str) -> int | None:
    return next((n for n, entry in enumerate(_entries(text)[0]) if _OURS.search(entry)), None)


def word(text: str, key: str) -> str:
    """Return a key's value in lower case, or "" if it is not set."""
    return (_get(text, key) or "").strip().lower()


def seconds(text: str, key: str) -> int | None:
    """Return a time that is written as H:MM:SS, M:SS or a number of minutes."""
    if not re.fullmatch(r"[0-9]{1,6}(:[0-9]{1,6}){0,2}", written := word(text, key)):
        return None
    parts = [int(part) for part in written.split(":")]
    if len(parts) == 1:
        return 60 * parts[0]
    return sum(part * unit for part, unit in zip(reversed(parts), (1, 60, 3600), strict=False))


def selection(text: str) -> dict[str, str | None]:
    """Return the values that say which saver plays, as they are written."""
    return {key: _get(text, key) for key in SELECTION_KEYS}


def is_listed(text: str) -> bool:
    return _our_place(text) is not None


def is_selected(text: str) -> bool:
    return is_listed(text) and word(text, "selected") == str(_our_place(text))


def is_switched_on(text: str) -> bool:
    """Return whether the random modes may pick our saver."""
    place = _our_place(text)
    return place is not None and not _entries(text)[0][place].lstrip(" \t\n\\").startswith("-")


def with_saver(text: str, command: str) -> str:
    """Return the text with our saver listed last, so that others keep their numbers, and chosen.

    If it is listed already, the user's choice and options stay. Only an entry for a program that
    has moved is written again.
    """
    escaped = command.replace("\\", "\\\\")
    ours = f'\\\n\t\t"Snakesaver" \t{escaped} \\n'
    entries, blank = _entries(text)
    if (place := _our_place(text)) is not None:
        if _unwrapped(escaped.removesuffix(" --root")) not in _unwrapped(entries[place]):
            entries[place] = ours
        return _set(text, "programs", "".join(entries) + blank)
    if entries and not entries[-1].endswith("\\n"):
        entries[-1] += " \\n"
    text = _set(text, "programs", "".join(entries) + ours + blank)
    return _set(_set(text, "mode", "one"), "selected", str(_our_place(text)))


def without_saver(text: str, earlier: Mapping[str, str | None]) -> str:
    """Return the text without our saver, and with the `earlier` selection if ours still stands."""
    place = _our_place(text)
    if place is None:
        return text
    selected = word(text, "selected")
    if is_selected(text):
        text = _set(text, "selected", earlier.get("selected"))
        if word(text, "mode") == "one":
            text = _set(text, "mode", earlier.get("mode"))
    elif re.fullmatch(r"[0-9]{1,9}", selected) and int(selected) > place:
        text = _set(text, "selected", str(int(selected) - 1))
    entries, blank = _entries(text)
    del entries[place]
    return _set(text, "programs", "".join(entries) + blank if entries else None)
