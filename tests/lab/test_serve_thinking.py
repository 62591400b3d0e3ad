import asyncio
import json
import time
import weakref
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import product
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakesaver.arena.bots import BOTS
from snakesaver.arena.bots.base import Entrant, Move
from snakesaver.arena.rules import advance
from snakesaver.grid.board import Direction
from snakesaver.lab.serve.request import SnakeKey, read_move
from snakesaver.lab.serve.thinking import Thinkers
from snakesaver.lab.serve.timing import MoveTimer
from snakesaver.lab.serve.worker import Worker, prepare
from tests.arena.positions import as_request, drawn, scrambled

OPEN, _ = drawn(". . . . . \n . . A . * \n . . ^ . . \n B . ^ . .")


class InThisProcess(Executor):
    def submit(self, work, *arguments):
        future = Future()
        future.set_result(work(*arguments))
        return future


class Stubborn:
    def __init__(self, direction):
        self.direction = direction

    def think(self, senses, snake, budget):
        yield Move(self.direction, ())


class Dithering:
    """Changes its mind to up, and then falls silent until it is released."""

    def __init__(self, released):
        self.released = released

    def think(self, senses, snake, budget):
        yield Move(Direction.LEFT, ())
        yield Move(Direction.UP, ())
        self.released.wait()


class Recording:
    """Stands in for a worker, and notes each move's game and seconds."""

    def __init__(self):
        self.games, self.seconds = [], []

    async def think(self, request, seconds, deadline, kept):
        self.games.append(request.key.game_id)
        self.seconds.append(seconds)


def one_worker(entrant, pool=None):
    best = [0]
    prepare(entrant, best)
    return Thinkers([Worker(pool or InThisProcess(), best)])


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
@settings(max_examples=40)
@given(seed=st.integers(0, 10**9))
def test_a_move_that_must_kill_is_sent_only_if_every_move_must(entrant, seed):
    position = scrambled(seed)
    direction = served(one_worker(entrant), position, timeout=0)
    if fates(position, direction) == {True}:
        assert all(fates(position, other) == {True} for other in Direction)


def test_a_worker_with_no_move_yet_leaves_it_to_cautious_and_not_to_its_last_one():
    pool = InThisProcess()
    thinkers = one_worker(Entrant("left", partial(Stubborn, Direction.LEFT)), pool)
    assert served(thinkers, OPEN) is Direction.LEFT
    pool.submit = lambda *arguments: Future()
    assert served(thinkers, OPEN, timeout=0) is Direction.RIGHT


def test_a_late_workers_best_move_so_far_is_sent():
    released = Event()
    with ThreadPoolExecutor(1) as pool:
        thinkers = one_worker(Entrant("late", partial(Dithering, released)), pool)
        try:
            assert served(thinkers, OPEN, timeout=1000) is Direction.UP
        finally:
            released.set()


def test_a_game_stays_on_its_worker_until_another_falls_idle():
    first, second = workers = Recording(), Recording()
    thinkers = Thinkers(workers)
    for game in "abccbaab":
        served(thinkers, OPEN, game=game, timeout=10_000)
    assert (first.games, second.games) == (list("accaa"), list("bbb"))
    assert first.seconds[-1] == second.seconds[-1] / 2
    thinkers.leave(SnakeKey("b", "snake-0"))
    for game in "caca":
        served(thinkers, OPEN, game=game, timeout=10_000)
    assert (first.games[5:], second.games[3:]) == (list("aa"), list("cc"))


def test_a_worker_keeps_one_bot_for_each_game_until_it_ends():
    bots = []

    def make():
        bot = Stubborn(Direction.UP)
        bots.append(weakref.ref(bot))
        return bot

    thinkers = one_worker(Entrant("up", make))
    for game in "abcabc":
        served(thinkers, OPEN, game=game, timeout=10_000)
    thinkers.leave(SnakeKey("b", "snake-0"))
    served(thinkers, OPEN, game="a")
    assert [bot() is not None for bot in bots] == [True, False, True]


def test_the_reported_latency_shortens_the_workers_time():
    worker = Recording()
    for latency in (0, 8000):
        thinkers = Thinkers([worker])
        served(thinkers, OPEN, timeout=10_000)
        served(thinkers, OPEN, timeout=10_000, latency=latency)
    assert worker.seconds[1] > 8 and worker.seconds[3] < 2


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
