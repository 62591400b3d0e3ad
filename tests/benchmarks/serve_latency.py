"""Count the late answers of `snakesaver serve`: python -m tests.benchmarks.serve_latency [MOVES]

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

from snakesaver.arena.senses import Senses
from snakesaver.grid.board import Board, Direction
from snakesaver.lab.report import print_table
from tests.arena.positions import as_request, played

# Timeout in ms, games at once, and the share of all moves.
STAGES = [(200, 1, 0.2), (200, 2, 0.12), (200, 8, 0.32), (500, 1, 0.08), (500, 4, 0.28)]
LINE_UPS = [(19, 8), (11, 2), (19, 8), (11, 4)]  # Side, snakes.


def positions():
    for seed in count():
        side, snakes = LINE_UPS[seed % len(LINE_UPS)]
        yield from played(Board(side, side), snakes, seed, turns=300)[::9]


def post(address, path, request):
    body = json.dumps(request)
    started = time.perf_counter()
    with closing(HTTPConnection(address, timeout=10)) as connection:
        connection.request("POST", path, body)
        answer = json.load(connection.getresponse())
    return answer, 1000 * (time.perf_counter() - started)


def play(address, timeout, game, moves):
    """Each move's latency in ms, and whether it was legal."""
    results = []
    post(address, "/start", as_request(moves[0], 0, timeout, game))
    for position in moves:
        answer, latency = post(address, "/move", as_request(position, 0, timeout, game))
        snake = position.snakes[0]
        cell = snake.body[0] + position.board.offsets[Direction[answer["move"].upper()]]
        exits = Senses(position).exits(snake)
        results.append((latency, cell in exits or not exits))
    post(address, "/end", as_request(moves[-1], 0, timeout, game))
    return results


def stage(address, timeout, games, moves):
    shares = [moves[game::games] for game in range(games)]
    with ThreadPoolExecutor(games) as clients:
        results = clients.map(partial(play, address, timeout), map(str, range(games)), shares)
        latencies, legal = zip(*(move for game in results for move in game), strict=True)
    return {
        "timeout ms": timeout,
        "games at once": games,
        "moves": len(latencies),
        "late": sum(latency > timeout for latency in latencies),
        "illegal": legal.count(False),
        "worst ms": round(max(latencies)),
    }


def main(moves=1000):
    command = [sys.executable, "-m", "snakesaver", "serve", "--port", "0"]
    source = positions()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().partition("http://")[2].strip()
            if not address:
                sys.exit("the server did not start")
            rows = [
                stage(
                    address, timeout, games, list(islice(source, max(games, round(moves * share))))
                )
                for timeout, games, share in STAGES
            ]
        finally:
            server.send_signal(signal.SIGINT)
    late, illegal, total = (sum(row[key] for row in rows) for key in ("late", "illegal", "moves"))
    print_table(f"{late} of {total} moves late", rows)
    return 1 if late or illegal else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
