"""The board as a town of one-way streets, on which a snake can never be trapped.

Even rows run left, odd rows right, even columns down and odd columns up.

junction  where two diagonal neighbours share the same two exits
block     2x2 cells at even coordinates; the streets go round it
phase     0 to 3; every step adds one, so routes between two cells agree in length modulo 4
"""

from collections.abc import Iterable, Sequence

from snakesaver.grid.board import Board
from snakesaver.grid.floods import route_through

PHASES = 4


class Streets:
    def __init__(self, board: Board) -> None:
        if board.width % 2 or board.height % 2:
            raise ValueError(f"one-way streets need both sides even, not {board}")
        self.board = board
        size = len(board.bit)
        self.exits: list[tuple[int, ...]] = [()] * size
        self.entries: list[tuple[int, ...]] = [()] * size
        self.twin = [0] * size  # The other way into the same junction; off the board by a wall.
        self.phase = [0] * size
        self._in_phase = [0] * PHASES
        for cell in board.cells:
            x, y = board.xy(cell)
            across, along = (1 if y % 2 else -1), (-board.stride if x % 2 else board.stride)
            around = board.neighbours[cell]
            self.exits[cell] = tuple(c for c in around if c - cell in (across, along))
            self.entries[cell] = tuple(c for c in around if cell - c in (across, along))
            self.twin[cell] = cell + across + along
            self.phase[cell] = (_corner(x, y) + 2 * (x // 2 + y // 2)) % PHASES
            self._in_phase[self.phase[cell]] |= board.bit[cell]

    def shortest_route(
        self, start: int, free: int, releases: Iterable[int], goal: int
    ) -> list[int]:
        """The cells after `start` on a first-come way to `goal`; empty if there is none.

        Before each step the next mask of `releases` becomes free, as in `floods.flood`.
        """
        board, in_phase, phase = self.board, self._in_phase, self.phase[start]
        stride, frontier, target = board.stride, board.bit[start], board.bit[goal]
        free &= ~frontier
        layers = []
        releases = iter(releases)
        while frontier and not frontier & target:
            phase = (phase + 1) % PHASES
            free |= next(releases, 0)
            # Of a cell's neighbours, only its exits have the next phase.
            around = frontier << 1 | frontier >> 1 | frontier << stride | frontier >> stride
            frontier = around & in_phase[phase] & free
            free ^= frontier
            layers.append(frontier)
        return route_through(board, layers, target)


class Survey:
    """Measures mean distances along the streets, from up to `copies` cells at once.

    One step only touches cells of one phase, so a layer is a bit for each junction of that
    phase: an eighth of a mask. Blocks are coloured like a chessboard, and a junction takes the
    number of the even block beside it. Crossing a cell of an even block then leaves the bit
    where it is, and crossing one of an odd block shifts it by an amount fixed by the phase.

    A `packed` set of cells holds eight such lanes, one for each phase and colour, with each cell
    at the junction that leads into it.
    """

    def __init__(self, streets: Streets, copies: int) -> None:
        board = streets.board
        pitch = (board.width // 2 + 1) | 1  # Odd, so that even blocks get every other number.
        self._width = width = (board.height // 2 + 2) * pitch // 2 + 1
        self._phase = streets.phase
        self._copies = [sum(1 << width * copy for copy in range(n)) for n in range(copies + 1)]
        size = len(board.bit)
        self.packed_bit = [0] * size
        self._lane, self._way_in, self._way_out = [0] * size, [0] * size, [0] * size
        in_every_copy = [self._copies[-1] << junction for junction in range(width)]
        sides = (-pitch, -1, pitch, 1)  # By corner: the block that traffic arrives from.
        for cell in board.cells:
            x, y = board.xy(cell)
            block, odd = (y // 2 + 1) * pitch + x // 2 + 1, (x // 2 + y // 2) % 2
            way_in, way_out = ((block + odd * sides[(_corner(x, y) + n) % 4]) // 2 for n in (0, 1))
            self._lane[cell] = 2 * streets.phase[cell] + odd
            self._way_in[cell] = in_every_copy[way_in]
            self._way_out[cell] = way_out
            self.packed_bit[cell] = _shared_bit(board, width * self._lane[cell] + way_in)
        self._everywhere = self.pack(board.cells)
        half = pitch // 2
        moves = [(0, 1, -half), (2, 3, -half - 1), (4, 5, half), (6, 7, half + 1)]
        self._round_after = [moves[phase + 1 :] + moves[: phase + 1] for phase in range(PHASES)]

    def pack(self, cells: Iterable[int]) -> int:
        return sum(map(self.packed_bit.__getitem__, cells))

    def mean_distance(
        self, starts: Sequence[int], blocked: int, releases: Iterable[int], rounds: int
    ) -> float:
        """Mean steps from `starts`, all of one phase, to the cells not in packed `blocked`.

        The next cell of `releases` opens before each step. Only cells of the following phase
        are sampled, by the steps taken before the one that enters them, and no distance counts
        for more than `rounds` rounds of four steps.
        """
        width, lane, way_in = self._width, self._lane, self._way_in
        free, whole_lane = self._everywhere ^ blocked, (1 << width) - 1
        copies = self._copies[len(starts)]
        lanes = [(free >> shift & whole_lane) * copies for shift in range(0, 8 * width, width)]
        moves = self._round_after[self._phase[starts[0]]]
        even, odd = lanes[moves[0][0]], lanes[moves[0][1]]
        targets = even.bit_count() + odd.bit_count()
        frontier = sum(1 << width * copy + self._way_out[c] for copy, c in enumerate(starts))
        releases = iter(releases)
        waited = 0
        for _ in range(rounds):
            even ^= even & frontier
            odd ^= odd & frontier
            unreached = even.bit_count() + odd.bit_count()
            if not unreached:
                break
            waited += unreached
            for stay, cross, shift in moves:
                cell = next(releases, 0)
                lanes[lane[cell]] |= way_in[cell]
                if shift > 0:
                    frontier = frontier & lanes[stay] | (frontier & lanes[cross]) << shift
                else:
                    frontier = frontier & lanes[stay] | (frontier & lanes[cross]) >> -shift
        return PHASES * waited / targets if targets else 0.0


def _shared_bit(board: Board, place: int) -> int:
    """The board's own copy where it has one: a table of such numbers fills half a megabyte."""
    return board.bit[place] if place < len(board.bit) else 1 << place


def _corner(x: int, y: int) -> int:
    """A cell's place in its block, in the order of the traffic from the top left."""
    return 3 - y % 2 if x % 2 else y % 2
