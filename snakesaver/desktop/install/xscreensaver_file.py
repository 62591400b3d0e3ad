"""Add one saver to the text of ~/.xscreensaver, and take it out again, touching nothing else.

The file is `key: value` lines, which a backslash continues. In `programs`, each entry ends with
a written-out \\n, and `selected` counts entries from 0.
"""

import re

CHOICE_KEYS = ("mode", "selected")
_OURS = re.compile(r"snakesaver/app/snakesaver\b")
_ENTRY = re.compile(r"(?:[^\\]|\\[^n])*+(?:\\n|\\?\Z)", re.DOTALL)
_BLANK = re.compile(r"(?:\s|\\\n|\\n)*+\\?")

Choice = dict[str, str | None]


def _find(text: str, key: str) -> re.Match[str] | None:
    """The last line that sets `key`, as that is the one that counts."""
    lines = rf"^[ \t]*{key}[ \t]*:[ \t]*(?P<value>(?:\\\n|.)*+)\n?"
    return next(reversed(list(re.finditer(lines, text, re.MULTILINE | re.IGNORECASE))), None)


def _get(text: str, key: str) -> str | None:
    match = _find(text, key)
    return match["value"] if match else None


def _set(text: str, key: str, value: str | None) -> str:
    match = _find(text, key)
    if match is None:
        gap = "\n" * (text[-1:] not in ("", "\n")) + "\n" * text.rstrip("\n").endswith("\\")
        return text if value is None else f"{text}{gap}{key}:\t{value}\n"
    start, end = match.span() if value is None else match.span("value")
    return text[:start] + (value or "") + text[end:]


def _entries(text: str) -> tuple[list[str], str]:
    """The programs, each with the blank space before it, and the blank space after them all."""
    entries, blank = [], ""
    for piece in _ENTRY.findall(_get(text, "programs") or ""):
        if _BLANK.fullmatch(piece):
            blank += piece
        else:
            entries.append(blank + piece)
            blank = ""
    return entries, blank


def _our_place(text: str) -> int | None:
    return next((n for n, entry in enumerate(_entries(text)[0]) if _OURS.search(entry)), None)


def choice(text: str) -> Choice:
    return {key: _get(text, key) for key in CHOICE_KEYS}


def is_chosen(text: str) -> bool:
    place, selected = _our_place(text), _get(text, "selected") or ""
    return place is not None and selected.strip() == str(place)


def with_saver(text: str, command: str) -> str:
    """Listed last, so that the others keep their numbers, and chosen."""
    if _our_place(text) is None:
        entries, blank = _entries(text)
        if entries and not entries[-1].endswith("\\n"):
            entries[-1] += " \\n"
        escaped = command.replace("\\", "\\\\")
        ours = f'\\\n\t\t"Snakesaver" \t{escaped} \\n'
        text = _set(text, "programs", "".join(entries) + ours + blank)
    return _set(_set(text, "mode", "one"), "selected", str(_our_place(text)))


def without_saver(text: str, earlier: Choice) -> str:
    """The `earlier` choice comes back unless the user has made another since."""
    place = _our_place(text)
    if place is None:
        return text
    selected = (_get(text, "selected") or "").strip()
    if is_chosen(text):
        text = _set(text, "selected", earlier.get("selected"))
        if (_get(text, "mode") or "").strip() == "one":
            text = _set(text, "mode", earlier.get("mode"))
    elif selected.isdecimal() and int(selected) > place:
        text = _set(text, "selected", str(int(selected) - 1))
    entries, blank = _entries(text)
    del entries[place]
    return _set(text, "programs", "".join(entries) + blank if entries else None)
