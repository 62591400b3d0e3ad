"""What text and pictures share: choosing an island, and finding it again to draw on it."""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from snakesaver.grid.board import Board
from snakesaver.grid.levels import SCATTERED
from snakesaver.grid.levels.blocks import all_blocks, blocks_in
from snakesaver.grid.levels.island import Island, Shape, islands_of, places_for, size_of
from snakesaver.view.drawing.layout import spread
from snakesaver.view.drawing.stage import Stage

if TYPE_CHECKING:
    from snakesaver.view.span.arrangement import Span

SHORE = 0.3  # Cells. A style may draw on this much of an island's edge.
SMALLEST_SHARE = 0.6  # Of its best size, to which a sign may shrink to fit a level.


class Sign(ABC):
    share_of_board: float  # The most that its island may take. More would show as burn-in.
    board_scales: tuple[float, ...] = (1,)  # Of the cells, from game to game.

    def __init__(self) -> None:
        self._shapes = lru_cache(32)(self._choose_shapes)
        self._shape = lru_cache(256)(self.shape)

    @abstractmethod
    def size_in(self, width: float, height: float) -> float:
        """Return how large the sign can be in a room of this size, by any measure of length."""

    @abstractmethod
    def image(self, stage: Stage, room: tuple[int, int]) -> Surface:
        """Return the sign in the stage's style, as large as fits in `room`."""

    def shape(self, columns: int, rows: int) -> Shape:
        """Return the island that it needs when it is as large as fits in these blocks."""
        return frozenset(all_blocks(columns, rows))

    def added_to(
        self, board: Board, seed: int, span: "Span | None" = None, level: str = "open"
    ) -> Board | None:
        """Return a level's board with the island at the seed's place, or None if it has no room."""
        if not board.has_even_sides:
            return None
        aim, parts = (spread(seed, 0), spread(seed, 1)), _parts(board, span)
        regions = [blocks_in(*part) for part in parts]
        for shape in self._shapes(*parts[0].size):
            for island, signed in places_for(board, shape, aim, regions, level in SCATTERED):
                if self._island_on(signed, span) == island:  # Not some wall of the level's.
                    return signed
        return None

    def is_on(self, board: Board, span: "Span | None" = None) -> bool:
        return self._island_on(board, span) is not None

    def paint(self, stage: Stage, span: "Span | None") -> None:
        """Draw the sign on its island, if the stage shows that."""
        if island := self._island_on(stage.board, span):
            block, (columns, rows) = 2 * stage.cell, size_of(island.shape)
            area = Rect(island.left * block, island.top * block, columns * block, rows * block)
            room = area.move(stage.area.topleft).inflate(-SHORE * block, -SHORE * block)
            if stage.seen.contains(room) and min(room.size) > 1:
                image = self.image(stage, room.size)
                stage.decorate(image, image.get_rect(center=room.center).topleft)

    def _island_on(self, board: Board, span: "Span | None") -> Island | None:
        """Find the island by its shape, so that a saved game need hold nothing of the sign."""
        if not board.walls:
            return None
        islands, shapes = islands_of(board), self._shapes(*_parts(board, span)[0].size)
        return next((each for shape in shapes for each in islands if each.shape == shape), None)

    def _choose_shapes(self, columns: int, rows: int) -> list[Shape]:
        """Return the islands that suit a monitor of so many blocks, best first."""

        def size(width: int, height: int) -> float:
            return self.size_in(2 * (width - SHORE), 2 * (height - SHORE)) if width * height else 0

        most, sizes = max(2, self.share_of_board * columns * rows), {}
        for x, y in sorted(all_blocks(columns - 2, rows - 2)):
            is_snug = size(x + 1, y + 1) > max(size(x, y + 1), size(x + 1, y))
            if is_snug and (x + 1) * (y + 1) <= 2 * most:
                shape = self._shape(x + 1, y + 1)
                if len(shape) <= most:
                    sizes[shape] = size(x + 1, y + 1)
        # The root prefers a larger sign, but not at the price of much bare island.
        ranked = sorted(sizes, key=lambda shape: sizes[shape] / len(shape) ** 0.3, reverse=True)
        return [shape for shape in ranked if sizes[shape] >= SMALLEST_SHARE * sizes[ranked[0]]]


def _parts(board: Board, span: "Span | None") -> list[Rect]:
    """Return the blocks that each monitor shows, the largest part first."""
    parts = span.parts(board) if span else []
    whole = Rect(0, 0, board.width // 2, board.height // 2)
    return sorted(parts, key=lambda part: -part.width * part.height) or [whole]
