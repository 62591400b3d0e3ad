"""Count the late answers of `snakesaver serve` in each mode.

    python -m tests.benchmarks.serve_latency [MOVES_IN_EACH_MODE [TIMEOUT_MS]]

It starts its own server on loopback and plays several games against it at once, with positions
from real play. Each move uses a new connection, and is timed until its answer has been read.
"""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import count, islice

from snakesaver.arena.rulesets import RULES
from snakesaver.arena.safety import Risk, risk
from snakesaver.grid.board import Board, Direction
from snakesaver.lab.report import print_table
from tests.arena.positions import as_request, played

SHARES = {1: 0.05, 2: 0.15, 8: 0.8}  # Of a mode's moves, by the number of games at once.
LINE_UPS = [(19, 8), (11, 2), (19, 8), (11, 4)]  # Side, snakes.
OPENING = 10  # Turns that are left out, as nothing is at stake in them.


def positions(rules):
    for seed in count():
        side, snakes = LINE_UPS[seed % len(LINE_UPS)]
        yield from played(Board(side, side), snakes, seed, 200, rules)[OPENING:]


def post(address, path, request):
    """Return the answer, and its latency in ms."""
    body = json.dumps(request)
    started = time.perf_counter()
    with closing(HTTPConnection(address, timeout=10)) as connection:
        connection.request("POST", path, body)
        answer = json.load(connection.getresponse())
    return answer, 1000 * (time.perf_counter() - started)


def play(address, timeout, game, states):
    """Return each state with the move and its latency, which is reported as an engine would."""
    results, latency = [], 0
    post(address, "/start", as_request(states[0], 0, timeout, game))
    for state in states:
        answer, latency = post(address, "/move", as_request(state, 0, timeout, game, int(latency)))
        results.append((state, Direction[answer["move"].upper()], latency))
    post(address, "/end", as_request(states[-1], 0, timeout, game))
    return results


def is_needless_death(state, move):
    fatal = {way for way in Direction if risk(state, state.snakes[0], way) is Risk.CERTAIN}
    return move in fatal and len(fatal) < len(Direction)


def measure(address, timeout, rules, moves):
    source, results = positions(rules), []
    for games, share in SHARES.items():
        states = [list(islice(source, max(1, round(moves * share / games)))) for _ in range(games)]
        names = [f"{rules} {games} {game}" for game in range(games)]
        with ThreadPoolExecutor(games) as clients:
            for game in clients.map(partial(play, address, timeout), names, states):
                results += game
    latencies = [latency for _, _, latency in results]
    return {
        "rules": rules,
        "moves": len(results),
        "late": sum(latency > timeout for latency in latencies),
        "needless deaths": sum(is_needless_death(state, move) for state, move, _ in results),
        "worst ms": round(max(latencies)),
    }


def main(moves=1000, timeout=200):
    command = [sys.executable, "-m", "snakesaver", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().partition("http://")[2].strip()
            if not address:
                sys.exit("the server did not start")
            rows = [measure(address, timeout, rules, moves) for rules in RULES]
        finally:
            server.send_signal(signal.SIGINT)
    print_table(f"At a timeout of {timeout} ms", rows)
    return 1 if any(row["late"] or row["needless deaths"] for row in rows) else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
