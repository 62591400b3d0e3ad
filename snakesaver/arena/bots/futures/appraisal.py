"""Guess the worth of a position at the search's horizon.

territory  the cells that a side reaches first, as tails move on; the longer snake takes ties
lead       length against the longest rival, counting part of the food that each side will get

The weights come from self-play on the standard board.
"""

from collections.abc import Sequence

from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.runner import PADDING, SIGHT, Runner
from snakesaver.arena.rules import Snake
from snakesaver.arena.senses import releases_of
from snakesaver.grid.board import Board, cells_in

TERRITORY_SHARE = 32.0
INLAND = 138.0  # For all cells in sight. Those by a wall are easily lost, and do not count.
LEAD, HALF_LEAD = 314.0, 1.8  # The first few segments count most.
EACH_SEGMENT, EACH_SEGMENT_IN_CROWD = 1.85, 35.0
LONGER = 25.0
OWNED_FOOD = 0.18
NEAR_FOOD, NEAR_FOOD_STEPS = 1.36, 1.4
CRAMPED = 198.0
HUNGER, SPARE_HEALTH = 0.18, 21
HUNGRY_BELOW = 45
UNOWNED_FOOD_STEPS = 15  # Added to the distance of food that a rival is nearer to.
LEAF_COST, LAYER_COST = 12, 2.3


class Appraisal:
    """Bystanders' tails move on, and they claim territory from where their heads are now."""

    def __init__(self, board: Board, us: Runner, bystanders: Sequence[Snake], meter: Meter) -> None:
        self._board, self._us, self._meter = board, us, meter
        self.bystander_releases = releases_of(board, bystanders) + PADDING
        self._bystander_heads = board.mask(snake.body[0] for snake in bystanders)
        self._longest_bystander = max((len(snake.body) for snake in bystanders), default=0)
        walls = ~board.everywhere & (1 << len(board.bit)) - 1
        self._inland = board.everywhere & ~board.around(walls)
        self._inland_cell = INLAND / min(board.area, 2 * SIGHT * (SIGHT + 1))
        self._each_segment = EACH_SEGMENT_IN_CROWD if bystanders else EACH_SEGMENT
        self._layer_cost = LAYER_COST * meter.layer

    def score(self, rival: Runner | None, free: int, food: int, ply: int) -> float:
        us, board = self._us, self._board
        length, frontier = us.end - us.tail, board.bit[us.head]
        rival_length, rival_frontier = self._longest_bystander, self._bystander_heads
        rival_releases = PADDING
        if rival:
            rival_length = rival.end - rival.tail
            rival_frontier |= board.bit[rival.head]
            rival_releases = rival.trail[rival.tail : rival.tail + SIGHT]
        stride = board.stride
        diagonal = stride + 1  # Three shifts reach all four neighbours, by way of this one.
        ours = theirs = steps = meal = rival_meal = 0
        for left, rival_left, others_left in zip(
            us.trail[us.tail : us.tail + SIGHT],
            rival_releases,
            self.bystander_releases[ply : ply + SIGHT],
            strict=False,
        ):
            steps += 1
            free |= left | rival_left | others_left
            frontier |= frontier << diagonal
            frontier = (frontier >> 1 | frontier >> stride) & free
            rival_frontier |= rival_frontier << diagonal
            rival_frontier = (rival_frontier >> 1 | rival_frontier >> stride) & free
            reached = frontier | rival_frontier
            if not reached:
                break
            free ^= reached
            if length > rival_length:
                rival_frontier = reached ^ frontier
            elif length < rival_length:
                frontier = reached ^ rival_frontier
            else:
                frontier, rival_frontier = reached ^ rival_frontier, reached ^ frontier
            ours |= frontier
            theirs |= rival_frontier
            if not meal and frontier & food:
                meal = steps
            if not rival_meal and rival_frontier & food:
                rival_meal = steps
        self._meter.spent += LEAF_COST + steps * self._layer_cost

        room, rival_room = ours.bit_count(), theirs.bit_count()
        score = TERRITORY_SHARE * (room - rival_room) / (room + rival_room + 1)
        score += self._inland_cell * (
            (ours & self._inland).bit_count() - (theirs & self._inland).bit_count()
        )
        if room < length:
            score -= self._cramp(rival, length, room, frontier, free, ply)
        if us.health < HUNGRY_BELOW:
            score -= self._hunger(us, meal, food)
        if rival and not self._bystander_heads:
            if rival_room < rival_length:
                score += self._cramp(rival, rival_length, rival_room, rival_frontier, free, ply)
            if rival.health < HUNGRY_BELOW:
                score += self._hunger(rival, rival_meal, food)
        elif rival_length < self._longest_bystander:
            rival_length = self._longest_bystander

        lead: float = length - rival_length
        if lead:
            score += LONGER if lead > 0 else -LONGER
        if meal:
            lead += OWNED_FOOD * (ours & food).bit_count() + NEAR_FOOD / (meal + NEAR_FOOD_STEPS)
        if rival_meal:
            lead -= OWNED_FOOD * (theirs & food).bit_count()
            lead -= NEAR_FOOD / (rival_meal + NEAR_FOOD_STEPS)
        return score + lead * (LEAD / (abs(lead) + HALF_LEAD) + self._each_segment)

    def _cramp(
        self, rival: Runner | None, length: int, room: int, frontier: int, free: int, ply: int
    ) -> float:
        """Flood on out of sight until there is room enough: a tunnel may lead somewhere."""
        us, bystanders = self._us, self.bystander_releases
        steps = SIGHT
        while frontier and room < length:
            if steps < us.end - us.tail:
                free |= us.trail[us.tail + steps]
            if rival and steps < rival.end - rival.tail:
                free |= rival.trail[rival.tail + steps]
            if ply + steps < len(bystanders):
                free |= bystanders[ply + steps]
            frontier = self._board.around(frontier) & free
            free ^= frontier
            room += frontier.bit_count()
            steps += 1
        self._meter.spent += (steps - SIGHT) * self._layer_cost
        return CRAMPED * max(0, 1 - room / length)

    def _hunger(self, runner: Runner, meal: int, food: int) -> float:
        if not meal:
            distances = [self._board.distance(runner.head, cell) for cell in cells_in(food)]
            meal = UNOWNED_FOOD_STEPS + min(distances, default=SIGHT)
            self._meter.spent += (len(distances) + 1) * self._layer_cost
        shortfall = SPARE_HEALTH + meal - runner.health
        return HUNGER * shortfall * shortfall if shortfall > 0 else 0
