"""Windows' screensaver command line, translated into ours."""

import re


def translate(argv: list[str], is_scr: bool) -> list[str]:
    """Return the arguments with `/s`, `/p HWND` or `/c` replaced by what it means.

    Windows uses any letter case, `-` for `/`, and `:` for the space.
    """
    if not argv:
        return ["settings"] if is_scr else argv
    match = re.fullmatch(r"[/-]([spc])(?:[: ]?(\d+)|:)?", argv[0].strip().lower())
    if not match:
        return argv
    mode, handle, rest = match[1], match[2], argv[1:]
    if handle is None and rest and rest[0].isdecimal():
        handle, *rest = rest
    if mode == "s":
        return ["--screensaver", *rest]
    if mode == "c":
        return ["settings", *rest]
    if handle is None:
        return [*rest, "--window-id"]  # The parser says what is missing.
    return ["--window-id", handle, *rest]
