"""Alpha-beta search against one rival, who is assumed to guess each of our moves.

A score is the logarithm of our odds of winning, or else a proven win or loss. With two snakes
on the board a proof is exact, but for food and hazards that have yet to appear.

The game tree stays in memory. It does the job of a transposition table without the hashing, as
two orders of moves almost never leave a snake in the same shape.
"""

from collections.abc import Sequence
from math import inf

from snakesaver.arena.bots.futures.duel import duel_evaluator
from snakesaver.arena.bots.futures.evaluation import (
    STANDARD_AREA,
    ConstrictorEvaluator,
    Evaluator,
    GeneralEvaluator,
)
from snakesaver.arena.bots.futures.meter import Meter
from snakesaver.arena.bots.futures.position import (
    NO_RIVAL,
    Branch,
    MoveGenerator,
    SearchNode,
    SearchSnake,
)
from snakesaver.arena.bots.futures.territory import Voronoi
from snakesaver.arena.rules import BoardState, Snake

WIN = 100_000.0  # Less the ply at which it comes, so that sooner is better.
PROVEN = WIN / 2  # A score beyond this, either way, is not an estimate.
MAX_DEPTH = 60
MAX_NODES = 40_000  # A turn may inherit this many and add as many, whatever its budget.
DRAW = -1.5  # Below an even game, as we play to win.
NULL_WINDOW = 1e-6  # A window this narrow asks only whether a score beats a threshold.
REDUCTION = 1  # Plies taken off the first look at a move that is not the favourite.
FUTILITY_MARGIN, FUTILITY_MARGIN_PER_PLY = 0.25, 0.15
# Earned on each ply for each segment gained. Otherwise a safe meal could be put off for ever.
EARLY_MEAL = 0.01
VISIT_COST, EXPANSION_COST = 3, 14


class AlphaBeta:
    """The search of one turn. With no `rival`, we move alone among the bystanders."""

    def __init__(self, state: BoardState, snake: Snake, rival: Snake | None, meter: Meter) -> None:
        bystanders = [other for other in state.snakes if other not in (snake, rival)]
        self._state, self._meter = state, meter
        self._is_duel = rival is not None and not bystanders
        self._generator = MoveGenerator(state, bystanders)
        voronoi = Voronoi(state, bystanders, self._generator.bystander_releases, meter)
        self.evaluator = _evaluator_for(state, bystanders, voronoi)
        self.root = self._generator.root(snake, rival)
        self._inherited_nodes = 0  # At most.
        self._first_length = len(snake.body)
        self._early_meal = 0 if state.constrictor else EARLY_MEAL
        # Killer moves: what was best elsewhere with the heads in these cells is tried first.
        self._killer_moves: dict[tuple[int, int], int] = {}
        self._killer_replies: dict[tuple[int, int], int] = {}

    def inherit(self, earlier: "AlphaBeta") -> None:
        """Carry on with the tree of the turn before, if it foresaw this position exactly."""
        before, now = earlier._state, self._state
        same_rules = (
            before._replace(snakes=now.snakes, food=now.food, shrinks_in=now.shrinks_in) == now
        )
        nodes = earlier._inherited_nodes + earlier._meter.nodes
        if not (same_rules and earlier._is_duel and self._is_duel) or nodes > MAX_NODES:
            return
        root = self.root
        for branch in earlier.root.branches or ():
            child = branch.children.get(root.rival.head) if branch.us == root.us else None
            if child and (child.rival, child.food) == (root.rival, root.food):
                self.root, self._inherited_nodes = child, nodes
                self._first_length = earlier._first_length

    def branches(self, node: SearchNode) -> list[Branch]:
        """Return our moves at `node`, and expand it if this is the first call."""
        if node.branches is None:
            self._meter.spent += EXPANSION_COST
            generator, rival = self._generator, node.rival
            vacant = generator.vacant(node)
            replies = generator.moves(rival, vacant, node.food) or [NO_RIVAL]
            moves = generator.moves(node.us, vacant, node.food)
            _put_first(moves, self._killer_moves.get((node.us.head, rival.head)))
            node.branches = [Branch(move, replies.copy(), {}) for move in moves]
        return node.branches

    def score_node(self, node: SearchNode, depth: int, alpha: float, beta: float) -> float:
        """Return the score of our best move. Outside `alpha` to `beta`, it is only a bound."""
        if depth <= 0:
            return node.estimate
        self._meter.spent += VISIT_COST
        if node.depth >= depth or node.lower > PROVEN or node.upper < -PROVEN:
            if node.lower >= beta or node.lower == node.upper:
                return node.lower
            if node.upper <= alpha:
                return node.upper
        # Futility pruning: the estimate is so far outside the window that it is believed.
        margin = FUTILITY_MARGIN + FUTILITY_MARGIN_PER_PLY * depth
        if -PROVEN < beta <= node.estimate - margin and beta <= node.upper:
            return node.estimate - margin
        if node.estimate + margin <= alpha < PROVEN and node.lower <= alpha:
            return node.estimate + margin
        score = self._best_move(node, depth, alpha, beta)
        node.depth = depth
        node.lower = score if score > alpha else -inf
        node.upper = score if score < beta else inf
        return score

    def _best_move(self, node: SearchNode, depth: int, alpha: float, beta: float) -> float:
        branches = self.branches(node)
        if not branches:
            return self._score_without_moves(node)
        best = -inf
        for index, branch in enumerate(branches):
            score = inf
            if index and depth > 2:  # Late move reduction.
                score = self.score_move(node, branch, depth - REDUCTION, alpha, alpha + NULL_WINDOW)
            if score > alpha:
                score = self.score_move(node, branch, depth, alpha, beta)
            if score > best:
                best = score
            if score > alpha:
                alpha = score
                self._killer_moves[node.us.head, node.rival.head] = branch.us.head
                if index:
                    branches.insert(0, branches.pop(index))
                if alpha >= beta:
                    break
        return best

    def score_move(
        self, node: SearchNode, branch: Branch, depth: int, alpha: float, beta: float
    ) -> float:
        """Return the score of one of our moves against the rival's best reply."""
        us, replies, children = branch.us, branch.replies, branch.children
        heads = us.head, node.rival.head
        if not children:
            _put_first(replies, self._killer_replies.get(heads))
            if len(node.us.releases) <= len(node.rival.releases):
                _put_first(replies, us.head)
        worst = inf
        for index, reply in enumerate(replies):
            child = children.get(reply.head) or self.outcome(node, branch, reply)
            score = -inf
            if index and depth > 2:  # Late move reduction.
                score = self.score_node(child, depth - 1 - REDUCTION, beta - NULL_WINDOW, beta)
            if score < beta:
                score = self.score_node(child, depth - 1, alpha, beta)
            if score < worst:
                worst = score
            if score < beta:
                beta = score
                self._killer_replies[heads] = reply.head
                if index:
                    replies.insert(0, replies.pop(index))
                if beta <= alpha:
                    break
        return worst

    def outcome(self, node: SearchNode, branch: Branch, reply: SearchSnake) -> SearchNode:
        """Return the node that a move and a reply lead to, and add it to the tree if it is new."""
        if reply.head in branch.children:
            return branch.children[reply.head]
        self._meter.count_node()
        us = branch.us
        meet = us.head == reply.head
        lead = len(node.us.releases) - len(node.rival.releases)
        child = self._generator.child(node, us, NO_RIVAL if meet else reply)
        if meet and lead <= 0:
            _end_game(child, DRAW if self._is_duel and not lead else node.ply - WIN)
        elif self._is_duel and child.rival is NO_RIVAL:
            _end_game(child, WIN - node.ply)
        else:
            child.bonus = node.bonus + self._early_meal * (len(us.releases) - self._first_length)
            child.estimate = self.evaluator.evaluate(child) + child.bonus
        branch.children[reply.head] = child
        return child

    def _score_without_moves(self, node: SearchNode) -> float:
        generator = self._generator
        if self._is_duel and not generator.moves(node.rival, generator.vacant(node), node.food):
            return DRAW
        return node.ply - WIN


def principal_variation(branch: Branch) -> list[int]:
    """Return the cells that we enter, from this move on, if both sides play their best."""
    route = [branch.us.head]
    while (child := branch.children.get(branch.replies[0].head)) and child.branches:
        branch = child.branches[0]
        route.append(branch.us.head)
    return route


def _evaluator_for(state: BoardState, bystanders: Sequence[Snake], voronoi: Voronoi) -> Evaluator:
    """Return the evaluation that suits this game."""
    if state.constrictor:
        return ConstrictorEvaluator(state, voronoi)
    if len(state.snakes) == 2 and state.board.area <= STANDARD_AREA:
        return duel_evaluator(state, voronoi)
    return GeneralEvaluator(state, bystanders, voronoi)


def _end_game(node: SearchNode, score: float) -> None:
    """Give `node` a score that no search can change."""
    node.estimate = node.lower = node.upper = score
    node.depth = MAX_DEPTH


def _put_first(moves: list[SearchSnake], cell: int | None) -> None:
    """Bring the move that enters `cell` to the front, if there is one."""
    for index in range(1, len(moves)):
        if moves[index].head == cell:
            moves.insert(0, moves.pop(index))
            return
