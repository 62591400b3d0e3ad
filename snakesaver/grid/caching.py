"""Cache what is worked out from a board, without keeping the board alive."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

from snakesaver.grid.board import Board

Rest = TypeVarTuple("Rest")
Result = TypeVar("Result")


def cached_per_board(
    compute: Callable[[Board, *Rest], Result],
) -> Callable[[Board, *Rest], Result]:
    """Remember the latest result for each board in use."""
    latest: WeakKeyDictionary[Board, tuple[tuple[*Rest], Result]] = WeakKeyDictionary()

    @wraps(compute)
    def cached(board: Board, /, *rest: *Rest) -> Result:
        entry = latest.get(board)
        if entry is None or entry[0] != rest:
            entry = latest[board] = rest, compute(board, *rest)
        return entry[1]

    return cached
