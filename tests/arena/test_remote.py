"""Remote snakes, against servers that these tests start on 127.0.0.1."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice

import pytest

from snakesaver.arena.bots import find_entrant, line_up
from snakesaver.arena.match import Match
from snakesaver.arena.rulesets import ROYALE
from snakesaver.cli import main
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, Direction

TIMEOUT_MS = "snakesaver.arena.match.DEFAULT_TIMEOUT_MS"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(TIMEOUT_MS, 60_000)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.send(json.dumps(self.server.description).encode())

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, request))
        with suppress(OSError):
            if "/move" in self.path:
                self.server.on_move(self, request["turn"])
            else:
                self.send(b"{}")

    def send(self, body, status=200, length=None):
        self.send_response(status)
        self.send_header("Content-Length", str(length or len(body)))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(body)

    def move(self, word):
        self.send(json.dumps({"move": word, "shout": "hiss"}).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def snake_server(on_move):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.on_move, server.seen, server.released = on_move, [], threading.Event()
        server.url, server.description = f"http://127.0.0.1:{server.server_port}", {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()


def circle(handler, turn):
    handler.move(["left", "down", "right", "up"][turn % 4])


def match_with(url, **options):
    return Match(Board(24, 24), line_up([url, "tail"]), 0, **options)


def first_moves(match, count):
    return [turn.decisions[0].direction.name for turn in islice(match.play(), count)]


def test_a_server_is_told_the_whole_game_in_battlesnakes_terms():
    with snake_server(circle) as server:
        match = match_with(f"{server.url}/viper/?key=1", rules=ROYALE)
        turns = list(match.play())
    paths, requests = zip(*server.seen, strict=True)
    routes = ["start", *["move"] * len(turns), "end"]
    assert list(paths) == [f"/viper/{route}?key=1" for route in routes]
    assert [request["turn"] for request in requests[1:]] == list(range(len(turns) + 1))
    assert all(request["game"] == requests[0]["game"] for request in requests)
    assert requests[0]["game"]["ruleset"]["name"] == "royale"
    settings = requests[0]["game"]["ruleset"]["settings"]
    assert settings["hazardMap"] == settings["hazardMapAuthor"] == ""
    assert list(settings["squad"].values()) == [False] * 4
    assert len(requests[26]["board"]["hazards"]) == 24
    start, left, down = (request["you"]["head"] for request in requests[1:4])
    assert (left["x"], down["y"]) == (start["x"] - 1, start["y"] - 1)
    assert requests[1]["you"] in requests[1]["board"]["snakes"]
    assert "127.0.0.1" not in json.dumps(requests) and not match.misses[0]


def hang_up(handler):
    handler.close_connection = True


def flooding(opening, filler, ending):
    """Return a misbehaviour that buries a valid move under 200 KB of `filler`."""
    return lambda handler: handler.wfile.write(opening + filler * (200_000 // len(filler)) + ending)


OK, CHUNKED = b"HTTP/1.1 200 OK\r\n", b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
SIZED_MOVE, MOVE_CHUNK = b'Content-Length: 13\r\n\r\n{"move":"up"}', b'd\r\n{"move":"up"}\r\n0\r\n'
LONG = b"x" * 10_000


@pytest.mark.parametrize(
    ("misbehave", "reason"),
    [
        (lambda handler: handler.send(b"left"), "not a move"),
        (lambda handler: handler.send(b"\xff" + b"[" * 50_000), "not a move"),
        (lambda handler: handler.move("sideways"), "not a move"),
        (lambda handler: handler.move(["up"]), "not a move"),
        (lambda handler: handler.send(b'{"move": "up"}', 500), "status 500"),
        (lambda handler: handler.send(b'{"move": "up"}', 307), "status 307"),
        (lambda handler: handler.send(b" " * 200_000 + b'{"move": "up"}'), "too long"),
        (lambda handler: handler.wfile.write(b"not HTTP\r\n"), "broken"),
        (hang_up, "broken"),
        (flooding(CHUNKED + b"-1\r\n", b" ", b""), "too long"),
        (flooding(CHUNKED + b"f" * 20 + b"\r\n", b" ", b""), "too long"),
        (flooding(CHUNKED, b"1;" + LONG + b"\r\n \r\n", MOVE_CHUNK + b"\r\n"), "too long"),
        (flooding(CHUNKED + MOVE_CHUNK, b"Trailer: x\r\n", b"\r\n"), "too long"),
        (flooding(OK, b"Header: " + LONG + b"\r\n", SIZED_MOVE), "too long"),
        (flooding(b"", b"HTTP/1.1 100 Continue\r\n\r\n", OK + SIZED_MOVE), "too long"),
        (flooding(OK + b"Content-Length: -1\r\n\r\n", b" ", b""), "too long"),
        (flooding(OK + b"Content-Length: 999999999999\r\n\r\n", b" ", b""), "too long"),
    ],
)
def test_a_garbled_answer_repeats_the_last_move_and_the_next_one_counts(misbehave, reason):
    def on_move(handler, turn):
        misbehave(handler) if turn == 1 else circle(handler, turn // 2)

    with snake_server(on_move) as server:
        match = match_with(server.url)
        assert first_moves(match, 3) == ["LEFT", "LEFT", "DOWN"]
    [(why, count)] = match.misses[0].items()
    assert reason in why and count == 1
    assert "/elsewhere" not in [path for path, _ in server.seen]


def test_a_server_that_closes_idle_connections_misses_nothing():
    def on_move(handler, turn):
        circle(handler, turn)
        hang_up(handler)

    with snake_server(on_move) as server:
        assert first_moves(match_with(server.url), 4) == ["LEFT", "DOWN", "RIGHT", "UP"]


def drip(handler):
    handler.send(b"", length=10**6)
    while not handler.server.released.wait(0.05):
        handler.wfile.write(b" ")


@pytest.mark.parametrize("dawdle", [lambda handler: handler.server.released.wait(), drip])
def test_a_slow_answer_is_given_up_and_the_next_one_counts(dawdle, monkeypatch):
    monkeypatch.setattr(TIMEOUT_MS, 700)

    def on_move(handler, turn):
        dawdle(handler) if turn == 1 else circle(handler, turn // 2)

    with snake_server(on_move) as server:
        match = match_with(server.url)
        assert first_moves(match, 3) == ["LEFT", "LEFT", "DOWN"]
    assert match.misses[0] == {"it was too slow": 1}


def test_a_step_never_waits_and_remote_snakes_think_at_the_same_time():
    both_asked = threading.Barrier(3)

    def on_move(handler, turn):
        both_asked.wait()
        handler.server.released.wait()
        handler.move("left")

    with snake_server(on_move) as server:
        match = Match(Board(11, 11), line_up([server.url] * 2), 0)
        while both_asked.n_waiting < 2:
            assert match.step() is None
        both_asked.wait()
        assert match.step() is None and match.waiting
        server.released.set()
        turn = next(match.play())
        assert [move.direction for move in turn.decisions.values()] == [Direction.LEFT] * 2
        assert not match.waiting


def test_an_abandoned_match_is_ended_once_and_leaves_no_thread():
    with snake_server(circle) as server:
        before = set(threading.enumerate())
        match = match_with(server.url)
        next(match.play())
        match.close()
        match.close()
        for thread in set(threading.enumerate()) - before:
            thread.join()
    assert [path for path, _ in server.seen] == ["/start", "/move", "/end"]


@pytest.mark.parametrize(
    ("description", "colour"),
    [
        ({"color": "#FF8000"}, (255, 128, 0)),
        ({"color": "#f80"}, (255, 136, 0)),
        ({"color": "#ff80"}, None),
        ({"color": 7}, None),
        ([], None),
    ],
)
def test_a_snakes_colour_is_known_by_its_first_move(description, colour):
    with snake_server(circle) as server:
        server.description = description
        entrant = find_entrant(server.url)
        bot = entrant.make()
        entrants = [entrant._replace(make=lambda: bot), find_entrant("tail")]
        next(Match(Board(9, 9), entrants, 0).play())
    assert bot.colour == colour


def test_a_dead_snake_goes_up_until_it_dies_and_the_tournament_says_why(capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # Ours, but not listening.
        name = f"127.0.0.1:{deaf.getsockname()[1]}"
        words = ["tournament", f"http://{name}", "tail", "--games", "2", "--jobs", "2", "--json"]
        assert main(words) == 0
    output, errors = capsys.readouterr()
    assert json.loads(output)["wins"] == {name: 0, "tail": 2}
    assert errors.startswith(f"snakesaver: {name} missed ") and "could not be reached" in errors


@pytest.mark.parametrize(
    "word",
    ["http://", "http://127.0.0.1:0", "http://[::1", "http://a..b", "http://a b", "http://me:pw@a"],
)
def test_a_wrong_address_is_refused_without_connecting(word):
    with pytest.raises(UserError, match="address"):
        find_entrant(word)
