"""Mean distances along the streets, by a bit-parallel breadth-first search.

One step only touches cells of one phase, so a layer needs just a bit for each junction of that
phase: an eighth of a mask. Blocks are coloured like a chessboard, and a junction takes the number
of the even block beside it. Crossing a cell of an even block then leaves the bit where it is, and
crossing a cell of an odd block shifts it by an amount that depends only on the phase.

lane    a bit for each junction
packed  a set of cells as eight lanes, one for each phase and colour; a cell has the bit of the
        junction that leads into it
"""

from collections.abc import Iterable, Sequence

from snakesaver.grid.board import Board
from snakesaver.grid.streets import CORNERS, PHASES, Streets

LANES = 2 * PHASES


class BitParallelSearch:
    """Searches from up to `copies` cells at once, each in its own copy of the lanes."""

    def __init__(self, streets: Streets, copies: int) -> None:
        board = streets.board
        pitch = (board.width // 2 + 1) | 1  # Odd, so that even blocks get every other number.
        self._width = width = (board.height // 2 + 2) * pitch // 2 + 1
        self._phase = streets.phase
        # Multiplying a lane by the nth of these repeats it n times.
        self._repeat = [sum(1 << width * copy for copy in range(n)) for n in range(copies + 1)]
        size = len(board.bit)
        self.packed_bit = [0] * size
        self._lane, self._way_in, self._way_out = [0] * size, [0] * size, [0] * size
        in_every_copy = [self._repeat[-1] << junction for junction in range(width)]
        arrives_from = (-pitch, -1, pitch, 1)  # The neighbouring block, by corner.
        for cell in board.cells:
            x, y = board.xy(cell)
            way_in = way_out = (y // 2 + 1) * pitch + x // 2 + 1
            lane = 2 * streets.phase[cell]
            if (x // 2 + y // 2) % 2:
                corner = CORNERS[x % 2, y % 2]
                way_in += arrives_from[corner]
                way_out += arrives_from[(corner + 1) % 4]
                lane += 1
            self._lane[cell] = lane
            self._way_in[cell] = in_every_copy[way_in // 2]
            self._way_out[cell] = way_out // 2
            self.packed_bit[cell] = _shared_bit(board, width * lane + way_in // 2)
        self._everywhere = self.pack(board.cells)
        # For each phase: its even lane, its odd lane, and how far the odd one shifts a bit.
        half = pitch // 2
        steps = [(0, 1, -half), (2, 3, -half - 1), (4, 5, half), (6, 7, half + 1)]
        self._round_after = [steps[phase + 1 :] + steps[: phase + 1] for phase in range(PHASES)]

    def pack(self, cells: Iterable[int]) -> int:
        """Return `cells`, which must all differ, as a packed set."""
        return sum(map(self.packed_bit.__getitem__, cells))

    def mean_distance(
        self, starts: Sequence[int], blocked: int, releases: Iterable[int], rounds: int
    ) -> float:
        """Return the mean steps from `starts`, all of one phase, to cells not in packed `blocked`.

        The next cell of `releases` opens before each step. Only cells of the following phase
        are sampled, by the steps taken before the one that enters them, and no distance counts
        for more than `rounds` rounds of four steps.
        """
        width, lane, way_in = self._width, self._lane, self._way_in
        free, whole_lane = self._everywhere ^ blocked, (1 << width) - 1
        repeat = self._repeat[len(starts)]
        lanes = [(free >> shift & whole_lane) * repeat for shift in range(0, LANES * width, width)]
        steps = self._round_after[self._phase[starts[0]]]
        even_lane, odd_lane, _ = steps[0]
        even_left, odd_left = lanes[even_lane], lanes[odd_lane]
        targets = even_left.bit_count() + odd_left.bit_count()
        frontier = sum(1 << width * copy + self._way_out[c] for copy, c in enumerate(starts))
        releases = iter(releases)
        waited = 0
        for _ in range(rounds):
            # `&= ~frontier` would build a negative integer, which Python handles more slowly.
            even_left ^= even_left & frontier
            odd_left ^= odd_left & frontier
            unreached = even_left.bit_count() + odd_left.bit_count()
            if not unreached:
                break
            waited += unreached
            for even, odd, shift in steps:
                cell = next(releases, 0)
                lanes[lane[cell]] |= way_in[cell]
                if shift > 0:
                    frontier = frontier & lanes[even] | (frontier & lanes[odd]) << shift
                else:
                    frontier = frontier & lanes[even] | (frontier & lanes[odd]) >> -shift
        return PHASES * waited / targets if targets else 0.0


def _shared_bit(board: Board, place: int) -> int:
    """Return `1 << place`, as the board's own copy if it has one, which saves half a megabyte."""
    return board.bit[place] if place < len(board.bit) else 1 << place
