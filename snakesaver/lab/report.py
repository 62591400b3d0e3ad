"""Progress bars, tables, records and plots for the commands that play without a window."""

import importlib.util
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from snakesaver.errors import UserError
from snakesaver.files import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    console = Console(stderr=True)
    return track(
        items, label, total, console=console, transient=True, disable=not console.is_terminal
    )


def print_table(title: str, rows: Sequence[Mapping[str, object]]) -> None:
    """The first row's keys head the columns."""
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
def recording(path: Path | None) -> Iterator[Callable[[object], object]]:
    """A function that writes one line of JSON. An earlier file stays until the run is over."""
    if path is None:
        yield lambda entry: None
        return
    with replacing(path) as file:
        yield lambda entry: file.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise UserError(
                f'this needs {module}: install Snakesaver from source with pip install ".[{extra}]"'
            )


@contextmanager
def plotting(path: Path | None) -> Iterator["Figure | None"]:
    """A figure that is saved on leaving. Enter first: a plot that cannot be made fails at once."""
    if path is None:
        yield None
        return
    require_extra("plot", "matplotlib")
    from matplotlib.figure import Figure

    kind = path.suffix.lower().lstrip(".")
    if kind not in ("png", "svg", "pdf"):
        raise UserError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    with replacing(path) as file:
        figure = Figure(figsize=(8, 4.5), dpi=120, layout="constrained")
        yield figure
        figure.savefig(file, format=kind)
