import asyncio
import json
import time
from concurrent.futures import Executor, Future
from functools import partial
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakesaver.arena.bots import BOTS
from snakesaver.arena.bots.base import Entrant, Move
from snakesaver.arena.rules import advance
from snakesaver.grid.board import Direction
from snakesaver.lab.serve import thinking
from snakesaver.lab.serve.request import read_move
from snakesaver.lab.serve.timing import MoveTimer
from tests.arena.positions import as_request, drawn, scrambled

OPEN, _ = drawn(". . . . . \n . . A . * \n . . ^ . . \n B . ^ . .")


class InThisProcess(Executor):
    def submit(self, work, *arguments):
        future = Future()
        future.set_result(work(*arguments))
        return future


class NeverAnswers(Executor):
    def submit(self, work, *arguments):
        return Future()


class Stubborn:
    def __init__(self, direction):
        self.direction = direction

    def think(self, senses, snake, budget):
        yield Move(self.direction, ())


@pytest.fixture(autouse=True)
def no_bots_kept(monkeypatch):
    monkeypatch.setattr(thinking, "BOTS_KEPT", 0)


def served(thinkers, position, **fields):
    request = read_move(json.dumps(as_request(position, **fields)).encode())
    return asyncio.run(thinkers.decide(request, time.monotonic()))


def fates(position, direction):
    """Whether the first snake dies, for each way in which all its rivals can move."""
    heads = [snake.body[0] for snake in position.snakes]
    deaths = (
        advance(position, list(map(position.board.step, heads, (direction, *replies))))[1]
        for replies in product(Direction, repeat=len(heads) - 1)
    )
    return {any(death.seat == 0 for death in each) for each in deaths}


@pytest.mark.parametrize(
    "entrant",
    [*BOTS.values(), *(Entrant(way.name, partial(Stubborn, way)) for way in Direction)],
    ids=lambda entrant: entrant.name,
)
@settings(max_examples=150)
@given(seed=st.integers(0, 10**9))
def test_a_move_that_must_kill_is_sent_only_if_every_move_must(entrant, seed):
    position = scrambled(seed)
    direction = served(thinking.Thinkers(entrant, InThisProcess(), 1), position, timeout=0)
    if fates(position, direction) == {True}:
        assert all(fates(position, other) == {True} for other in Direction)


def test_a_worker_that_does_not_answer_leaves_the_move_to_cautious():
    entrant = Entrant("left", partial(Stubborn, Direction.LEFT))
    assert served(thinking.Thinkers(entrant, InThisProcess(), 1), OPEN) is Direction.LEFT
    assert served(thinking.Thinkers(entrant, NeverAnswers(), 1), OPEN, timeout=0) is Direction.RIGHT


def test_the_reported_latency_shortens_the_workers_time(monkeypatch):
    allowed = []
    monkeypatch.setattr(thinking, "_think", lambda *args: allowed.append(args[2]) or Direction.UP)
    for latency in (0, 8000):
        thinkers = thinking.Thinkers(BOTS["hungry"], InThisProcess(), 1)
        served(thinkers, OPEN, timeout=10_000)
        served(thinkers, OPEN, timeout=10_000, latency=latency)
    assert allowed[1] > 8 and allowed[3] < 2


def latencies(network_times, timeout=0.5):
    """Each answer's true latency, in a game whose bot uses all the time that it is given."""
    timer, results, reported = MoveTimer(), [], 0
    for network in network_times:
        timer.last_answer_took = timer.thinking_time(timeout, reported) + 0.01
        results.append(timer.last_answer_took + network)
        reported = min(timeout, results[-1])
    return results


@pytest.mark.parametrize("network", [0, 0.02, 0.1, 0.2])
def test_a_steady_network_makes_no_answer_late_and_wastes_little_time(network):
    first, *rest = latencies([network] * 60)
    assert first < 0.5 and all(0.38 < latency < 0.47 for latency in rest)


def test_a_network_that_slows_down_costs_few_answers_and_is_forgiven():
    results = latencies([0.01] * 5 + [0.35] * 30 + [0.01] * 30)
    assert sum(latency >= 0.5 for latency in results) <= 2
    assert results[-1] == pytest.approx(results[4])
