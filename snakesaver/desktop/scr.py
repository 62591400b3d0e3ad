"""Windows' screensaver command line, translated into ours."""

import re

from snakesaver.errors import UserError


def translate(argv: list[str], is_scr: bool) -> list[str]:
    """`/s`, `/p HWND` and `/c`, in any letter case, with `-` for `/` and `:` for the space."""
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
        raise UserError(f"{argv[0]} needs the handle of the window to preview in")
    return ["--window-id", handle, *rest]
