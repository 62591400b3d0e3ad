"""Alpha-beta search against one rival, who is assumed to guess each of our moves.

With two snakes on the board it is exact, but for food that has yet to appear.

bystander  any other snake, whose head stays where it is
line       the cells that we enter if both sides play their best
"""

from collections.abc import Generator, Sequence
from math import inf

from snakesaver.arena.bots.futures.appraisal import HUNGRY_BELOW, Appraisal
from snakesaver.arena.bots.futures.findings import WIN
from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.runner import Runner
from snakesaver.arena.rules import Snake
from snakesaver.arena.senses import Senses

Line = tuple[int, ...]
Search = Generator[None, None, tuple[float, Line]]

DRAW = -600.0
KILL = 100.0  # When others are left to beat.
# A meal earns this for each ply to spare, or it would be put off for ever; more when hungry.
EARLY_MEAL = 0.7
NODE_COST = 9


class Duel:
    """With no `rival`, or once it is dead, we search alone among the bystanders."""

    def __init__(self, senses: Senses, snake: Snake, rival: Snake | None, meter: Meter) -> None:
        self._board = board = senses.board
        self._senses, self._meter = senses, meter
        bystanders = [other for other in senses.rivals(snake) if other is not rival]
        self._final = not bystanders
        self._early_meal = EARLY_MEAL * max(1, HUNGRY_BELOW - snake.health)
        self._us = Runner(board, snake)
        self._rival = Runner(board, rival) if rival else None
        self._appraisal = Appraisal(board, self._us, bystanders, meter)
        # What was best before with the heads in these cells is tried first.
        self._best_moves: dict[tuple[int, int], int] = {}
        self._best_replies: dict[tuple[int, int], int] = {}

    def search(self, first: int, depth: int, alpha: float, beta: float) -> Search:
        """The score is exact only between `alpha` and `beta`. Yields when a slice is spent."""
        senses = self._senses
        return self._search(self._rival, senses.free, senses.food, depth, 0, alpha, beta, [first])

    def _search(
        self,
        rival: Runner | None,
        free: int,
        food: int,
        depth: int,
        ply: int,
        alpha: float,
        beta: float,
        only: Sequence[int] = (),
    ) -> Search:
        if not depth:
            return self._appraisal.score(rival, free, food, ply), ()
        meter, us, bit = self._meter, self._us, self._board.bit
        meter.spent += NODE_COST
        if meter.spent >= meter.pause_at:
            yield
        free |= us.trail[us.tail] | self._appraisal.bystander_releases[ply]
        head, rival_head, replies, lead = us.head, 0, [], 0
        if rival:
            free |= rival.trail[rival.tail]
            rival_head, lead = rival.head, us.end - us.tail - rival.end + rival.tail
            replies = self._survivable(rival, self._board.neighbours[rival_head], free, food)
        moves = self._survivable(us, only or self._board.neighbours[head], free, food)
        draw = DRAW if rival and self._final else ply - WIN
        if not moves:
            return (ply - WIN if replies else draw), ()
        best = -inf
        best_line: Line = ()
        for move in _try_first(self._best_moves.get((head, rival_head)), moves):
            sensible = replies
            if move in replies and lead > 0:
                sensible = [reply for reply in replies if reply != move]
            if rival and not sensible and self._final:
                return WIN - ply, (move,)
            mask = bit[move]
            bonus = self._early_meal * depth if mask & food else 0
            worst = inf
            worst_line: Line = ()
            us.move(move, mask, mask & food)
            if rival and sensible:
                for reply in _try_first(self._best_replies.get((move, rival_head)), sensible):
                    line: Line = ()
                    if reply == move:
                        score = ply - WIN if lead else draw
                    else:
                        rival.move(reply, bit[reply], bit[reply] & food)
                        rest = ~(mask | bit[reply])
                        low, high = alpha - bonus, min(beta, worst) - bonus
                        score, line = yield from self._search(
                            rival, free & rest, food & rest, depth - 1, ply + 1, low, high
                        )
                        score += bonus
                        rival.take_back()
                    if score < worst:
                        worst, worst_line = score, line
                        self._best_replies[move, rival_head] = reply
                        if worst <= alpha:
                            break
            else:
                opened = free
                if rival:
                    bonus += KILL
                    opened |= sum(rival.trail[rival.tail : rival.end])
                low, high = alpha - bonus, beta - bonus
                worst, worst_line = yield from self._search(
                    None, opened & ~mask, food & ~mask, depth - 1, ply + 1, low, high
                )
                worst += bonus
            us.take_back()
            if worst > best:
                best, best_line = worst, (move, *worst_line)
                if best > alpha:
                    alpha = best
                    self._best_moves[head, rival_head] = move
                    if alpha >= beta:
                        break
        return best, best_line

    def _survivable(self, runner: Runner, cells: Sequence[int], free: int, food: int) -> list[int]:
        bit, allowed = self._board.bit, free if runner.health > 1 else free & food
        return [cell for cell in cells if bit[cell] & allowed]


def _try_first(favourite: int | None, cells: list[int]) -> list[int]:
    if favourite in cells:
        cells.remove(favourite)
        cells.insert(0, favourite)
    return cells
