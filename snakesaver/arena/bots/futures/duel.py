"""Alpha-beta search against one rival, who is assumed to guess each of our moves.

With two snakes on the board it is exact, but for food that has yet to appear.

bystander  any other snake, whose head stays where it is
line       the cells that we enter if both sides play their best
"""

from collections.abc import Generator, Sequence
from math import inf

from snakesaver.arena.bots.futures.appraisal import Appraisal
from snakesaver.arena.bots.futures.findings import WIN
from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.runner import MAX_DEPTH, Runner
from snakesaver.arena.rules import FULL_HEALTH, Snake, new_snake
from snakesaver.arena.senses import Senses

Line = tuple[int, ...]

DRAW = -600.0
KILL = 150.0  # When others are left to beat.
EARLY_MEAL = 0.7  # For each ply to spare, or the meal would be put off for ever.
NODE_COST = 9


class Duel:
    """With no `rival`, all the others are bystanders."""

    def __init__(self, senses: Senses, snake: Snake, rival: Snake | None, meter: Meter) -> None:
        self._board = board = senses.board
        self._senses, self._meter = senses, meter
        bystanders = [other for other in senses.rivals(snake) if other is not rival]
        self._final = not bystanders
        # An absent rival waits in a spare cell that touches nothing on the board.
        nowhere = len(board.bit) - 1
        self._waiting = None if rival else [nowhere]
        self._us = Runner(board, snake)
        if rival:
            self._rival = Runner(board, rival)
        else:
            absent = new_snake(board, -1, [nowhere] * len(snake.body), FULL_HEALTH + MAX_DEPTH)
            self._rival = Runner(board, absent)
            self._rival.trail = [0] * len(self._rival.trail)
        self._appraisal = Appraisal(board, self._us, self._rival, bystanders, meter)
        # What was best before with the heads in these cells is tried first.
        self._best_moves: dict[tuple[int, int], int] = {}
        self._best_replies: dict[tuple[int, int], int] = {}

    def search(
        self, first: int, depth: int, alpha: float, beta: float
    ) -> Generator[None, None, tuple[float, Line]]:
        """The score is exact only between `alpha` and `beta`. Yields when a slice is spent."""
        return self._search(self._senses.free, self._senses.food, depth, 0, alpha, beta, [first])

    def _search(
        self,
        free: int,
        food: int,
        depth: int,
        ply: int,
        alpha: float,
        beta: float,
        only: Sequence[int] = (),
    ) -> Generator[None, None, tuple[float, Line]]:
        meter, us, rival, appraisal = self._meter, self._us, self._rival, self._appraisal
        meter.spent += NODE_COST
        if meter.spent >= meter.pause_at:
            yield
        bit, neighbours = self._board.bit, self._board.neighbours
        free |= us.trail[us.tail] | rival.trail[rival.tail] | appraisal.bystander_releases[ply]
        head, rival_head = us.head, rival.head
        open_to_us = free if us.health > 1 else free & food
        open_to_rival = free if rival.health > 1 else free & food
        moves = [cell for cell in only or neighbours[head] if bit[cell] & open_to_us]
        replies = self._waiting or [
            cell for cell in neighbours[rival_head] if bit[cell] & open_to_rival
        ]
        if not moves:
            return (DRAW if self._final and not replies else ply - WIN), ()
        if not replies:
            return self._kill(free, food, ply), (moves[0],)
        if (favourite := self._best_moves.get((head, rival_head))) in moves:
            moves.remove(favourite)
            moves.insert(0, favourite)
        lead = us.end - us.tail - rival.end + rival.tail
        best = -inf
        best_line: Line = ()
        for move in moves:
            if (favourite := self._best_replies.get((move, rival_head))) in replies:
                replies.remove(favourite)
                replies.insert(0, favourite)
            mask = bit[move]
            eats = mask & food
            bonus = EARLY_MEAL * depth if eats else 0
            worst = inf
            worst_line: Line = ()
            us.move(move, mask, eats)
            for reply in replies:
                line: Line = ()
                if reply != move:
                    rival_mask = bit[reply]
                    rival.move(reply, rival_mask, rival_mask & food)
                    untouched = ~(mask | rival_mask)
                    if depth == 1:
                        score = appraisal.score(free & untouched, food & untouched, ply + 1)
                    else:
                        score, line = yield from self._search(
                            free & untouched,
                            food & untouched,
                            depth - 1,
                            ply + 1,
                            alpha - bonus,
                            min(beta, worst) - bonus,
                        )
                    score += bonus
                    rival.take_back()
                elif lead > 0:
                    score = self._kill(free ^ mask, food & ~mask, ply)
                else:
                    score = DRAW if self._final and not lead else ply - WIN
                if score < worst:
                    worst, worst_line, worst_reply = score, line, reply
                    if worst <= alpha:
                        break
            us.take_back()
            self._best_replies[move, rival_head] = worst_reply
            if worst > best:
                best, best_line = worst, (move, *worst_line)
                if best > alpha:
                    alpha = best
                    self._best_moves[head, rival_head] = move
                    if alpha >= beta:
                        break
        return best, best_line

    def _kill(self, free: int, food: int, ply: int) -> float:
        return WIN - ply if self._final else KILL + self._appraisal.score(free, food, ply)
