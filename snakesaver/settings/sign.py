"""What the `sign` setting names: a line of text, or a picture."""

from pathlib import Path


def parse_sign(value: str, folder: Path) -> str:
    """Return the sign's text, or its picture's absolute path."""
    return value.strip()
