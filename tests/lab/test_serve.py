import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from snakesaver.arena.bots import line_up
from snakesaver.arena.bots.base import follow
from snakesaver.arena.bots.simple import cautious
from snakesaver.arena.match import Match
from snakesaver.arena.rulesets import RULES
from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board, Direction
from tests.arena.positions import as_request, drawn
from tests.desktop.harness import (
    FROM_SOURCE,
    PATIENCE,
    Desktop,
    eventually,
    finish,
    processes_in_session,
)

ONLY_UP, _ = drawn(". . . . . \n . . . . . \n A < < . B")
BETWEEN_THREATS, _ = drawn(
    """
    . . . . . . .
    . . . * B < <
    . . . A * . ^
    . . . ^ . . .
    . . . ^ . . .
    """
)

# `cautious`, whose move is the fallback, turns up towards the food. Straight on wins by force.
FORCED_KILL, _ = drawn(
    """
    . . . . . . . . .
    . . . * . . . . .
    . . . . . . . . .
    > > > A . . . . .
    . > > B . . . . .
    """
)
CORNERED_AT_THE_EDGE, _ = drawn(
    "A < . . . \n > ^ . . . \n ^ < < . . \n . . . . . \n ~ . . B <", rules="wrapped", damage=100
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def start(shell, *words):
    process = shell.start([*FROM_SOURCE, "serve", "--port", "0", *words])
    address = process.stdout.readline().partition("http://")[2].strip()
    assert address.startswith("127.0.0.1:")
    return process, address


@pytest.fixture(scope="module")
def address():
    with Desktop() as shell:
        yield start(shell, "--jobs", "2")[1]


def ask(address, path, body=None):
    body = json.dumps(body) if isinstance(body, dict) else body
    with closing(HTTPConnection(address, timeout=PATIENCE)) as connection:
        connection.request("GET" if body is None else "POST", path, body)
        response = connection.getresponse()
        return response.status, json.load(response)


def test_a_game_from_start_to_end(address):
    request = as_request(ONLY_UP)
    assert ask(address, "/")[1]["apiversion"] == "1"
    assert ask(address, "/start", request) == (200, {})
    assert ask(address, "/move", request) == (200, {"move": "up"})
    assert ask(address, "/end", request) == (200, {})


def test_the_move_is_the_bots_own_and_not_the_fallback(address):
    senses = Senses(FORCED_KILL)
    snake = senses.snakes[0]
    assert follow(senses, snake, cautious(senses, snake)).direction is Direction.UP
    assert ask(address, "/move", as_request(FORCED_KILL, 0, 10_000)) == (200, {"move": "right"})


def test_a_snake_cornered_on_a_wrapped_board_crosses_the_edge_that_is_safe(address):
    assert ask(address, "/move", as_request(CORNERED_AT_THE_EDGE, 0, 200))[1] == {"move": "left"}


def test_a_match_plays_a_served_bot_as_it_plays_its_own(monkeypatch):
    monkeypatch.setattr("snakesaver.arena.match.DEFAULT_TIMEOUT_MS", 10_000)

    def moves(bot, rules):
        entrants = line_up([bot, "hungry"])
        match = Match(Board(7, 7), entrants, 1, rules=RULES[rules])
        return [{seat: move[0] for seat, move in turn.decisions.items()} for turn in match.play()]

    with Desktop() as shell:
        _, address = start(shell, "--bot", "hunter", "--jobs", "1")
        for rules in RULES:
            # The last move may be one of several that are all fatal.
            assert moves(f"http://{address}", rules)[:-1] == moves("hunter", rules)[:-1]


@pytest.mark.parametrize(("games", "timeout"), [(1, 200), (6, 200), (1, 0)])
def test_each_game_gets_a_safe_move_however_little_time_there_is(address, games, timeout):
    requests = [as_request(BETWEEN_THREATS, 0, timeout, f"{game}") for game in range(games)]
    with ThreadPoolExecutor(games) as clients:
        answers = list(clients.map(lambda request: ask(address, "/move", request), requests))
    assert answers == [(200, {"move": "left"})] * games


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"{", 400, "malformed JSON"),
        (b" " * 3_000_000, 413, "1 MB"),
        ([b" " * 100_000] * 30, 413, "1 MB"),
    ],
    ids=["malformed", "large", "chunked"],
)
def test_a_bad_body_is_refused_with_its_cause(address, body, status, message):
    answer = ask(address, "/move", body)
    assert answer[0] == status
    assert message in answer[1]["error"]


def test_a_port_in_use_gets_one_line(address):
    port = address.partition(":")[2]
    with Desktop() as shell:
        status, errors = finish(shell.start([*FROM_SOURCE, "serve", "--jobs", "1", "--port", port]))
    assert status == 2
    assert errors == f"snakesaver: cannot listen on 127.0.0.1 port {port}: Address already in use\n"


def test_ctrl_c_leaves_no_traceback_and_no_worker():
    with Desktop() as shell:
        process, address = start(shell, "--bot", "hungry", "--jobs", "1")
        assert ask(address, "/move", as_request(BETWEEN_THREATS)) == (200, {"move": "left"})
        os.killpg(process.pid, signal.SIGINT)
        assert finish(process) == (130, "")


def test_a_killed_worker_ends_the_server_with_one_line():
    with Desktop() as shell:
        process, address = start(shell, "--jobs", "1")
        running = processes_in_session(process)
        [worker] = [pid for pid, command in running.items() if "spawn_main" in command]
        os.kill(worker, signal.SIGKILL)
        eventually(lambda: not Path(f"/proc/{worker}").exists(), "the pool noticed")
        assert ask(address, "/move", as_request(BETWEEN_THREATS))[0] == 503
        assert finish(process) == (2, "snakesaver: a worker process was killed; is memory short?\n")
