"""Progress bars, tables, records and plots for the commands that play without a window."""

import importlib.util
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from snakesaver.errors import UserError
from snakesaver.files import FileKind, replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Item = TypeVar("Item")

LONGEST_RECORD = 64 << 20  # Bytes.
PLOT_EXTENSIONS = ("png", "svg", "pdf")
PLOT_MAKER = b"https://matplotlib.org"  # It signs each kind of file that it writes.
PLOT_NOTE_WITHIN = 1 << 16  # Bytes from the start or the end.


def _lines_of_json_with(*keys: str) -> Callable[[BinaryIO], bool]:
    """Return a test for a file whose first line is an object with these keys."""

    def recognises(file: BinaryIO) -> bool:
        try:
            first = json.loads(file.readline(LONGEST_RECORD))
        except (ValueError, RecursionError):
            return False
        return isinstance(first, dict) and all(key in first for key in keys)

    return recognises


BENCH_RECORD = FileKind("a record of bench games", _lines_of_json_with("moves", "outcome"))
TOURNAMENT_RECORD = FileKind("a record of a tournament", _lines_of_json_with("moves", "after"))


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    """Return the items, showing a progress bar as they are taken if stderr is a terminal."""
    console = Console(stderr=True)
    return track(
        items, label, total, console=console, transient=True, disable=not console.is_terminal
    )


def print_table(title: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Print the rows as a table. The first row's keys head the columns."""
    table = Table(title=title, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for index, heading in enumerate(rows[0]):
        table.add_column(heading, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(str, row.values()))
    console = Console(markup=False)
    if not console.is_terminal:
        console.width = 200  # A file has no edge to fold at.
    console.print(table)


@contextmanager
def recording(path: Path | None, kind: FileKind) -> Iterator[Callable[[object], object]]:
    """Yield a function that writes one line of JSON. An earlier file stays until the end."""
    if path is None:
        yield lambda entry: None
        return
    with replacing(path, kind) as file:
        yield lambda entry: file.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")


def require_extra(extra: str, *modules: str) -> None:
    """Refuse to go on unless the modules, which the named extra installs, can be imported."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise UserError(
                f'this needs {module}: install Snakesaver from source with pip install ".[{extra}]"'
            )


@contextmanager
def plotting(path: Path | None) -> Iterator["Figure | None"]:
    """Yield a figure that is saved on leaving. A plot that cannot be made fails on entering."""
    if path is None:
        yield None
        return
    require_extra("plot", "matplotlib")
    from matplotlib.figure import Figure

    extension = path.suffix.lower().lstrip(".")
    if extension not in PLOT_EXTENSIONS:
        raise UserError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    with replacing(path, FileKind("a plot", _is_plot)) as file:
        figure = Figure(figsize=(8, 4.5), dpi=120, layout="constrained")
        yield figure
        figure.savefig(file, format=extension)


def _is_plot(file: BinaryIO) -> bool:
    """Return whether matplotlib made the file: a photograph is a PNG too."""
    start = file.read(PLOT_NOTE_WITHIN)
    file.seek(max(0, file.seek(0, os.SEEK_END) - PLOT_NOTE_WITHIN))
    return PLOT_MAKER in start + file.read()
