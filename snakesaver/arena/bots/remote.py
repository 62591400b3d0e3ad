"""The bot that asks a Battlesnake server for its moves."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, urlsplit

from snakesaver.arena.bots.base import Entrant, Move
from snakesaver.arena.remote.api import MOVES, request_object
from snakesaver.arena.rules import BoardState, Snake
from snakesaver.arena.senses import Senses
from snakesaver.documents import DamagedError, field, parse
from snakesaver.errors import UserError
from snakesaver.grid.board import Direction

if TYPE_CHECKING:
    from snakesaver.arena.remote.client import Call


class RemoteBot:
    """A match calls `send`, lets `call` finish, and only then calls `think`.

    Without a valid answer in time it repeats its last move, which at first is up.
    """

    def __init__(self, address: SplitResult) -> None:
        from snakesaver.arena.remote.client import Client  # Most runs never need HTTP.

        self.misses: Counter[str] = Counter()  # Of moves, by what went wrong.
        self._client = Client(address)
        self._direction = Direction.UP
        self._latency_ms = 0
        self._description: Call | None = None

    @property
    def colour(self) -> tuple[int, int, int] | None:
        """The colour that its `GET /` asks for, if that gave one. Known once "start" is over."""
        answer = self._description.answer if self._description else None
        written = re.fullmatch(r"#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})", _text_field(answer, "color"))
        if not written:
            return None
        digits = written[1] if len(written[1]) == 6 else "".join(2 * each for each in written[1])
        red, green, blue = bytes.fromhex(digits)
        return red, green, blue

    def send(
        self, route: str, game: dict[str, Any], turn: int, state: BoardState, you: Snake
    ) -> None:
        """Begin a call to "start", "move" or "end"."""
        body = json.dumps(request_object(game, turn, state, you, self._latency_ms)).encode()
        seconds = game["timeout"] / 1000
        if route == "start":
            self._description = self._client.call("", None, seconds)
            seconds *= 2  # It waits its turn behind that call.
        self.call = self._client.call(route, body, seconds)
        if route == "end":
            self._client.close()

    def think(self, senses: Senses, snake: Snake, budget: int) -> Iterator[Move]:
        self._latency_ms = round(1000 * self.call.seconds)
        if self.call.answer is None:
            self.misses[self.call.problem] += 1
        elif (word := _text_field(self.call.answer, "move")) in MOVES:
            self._direction = MOVES[word]
        else:
            self.misses["its answer was not a move"] += 1
        yield Move(self._direction, ())


def _text_field(answer: bytes | None, key: str) -> str:
    """Return a string from an answer's JSON; empty if it has none by that key."""
    try:
        return field(parse((answer or b"").decode(errors="replace")), key, str)
    except DamagedError:
        return ""


def remote_entrant(word: str) -> Entrant:
    """Return the snake at an http:// or https:// address, without connecting to it."""
    try:
        address = urlsplit(word)
        host = (address.hostname or "").encode("idna")
        valid = bool(host) and address.port != 0 and word.isprintable() and " " not in word
    except ValueError:
        valid = False
    if not valid:
        raise UserError(f"{word!r} is not an address such as http://127.0.0.1:8000")
    if "@" in address.netloc:
        raise UserError("a snake's address cannot hold a user name or a password")
    if address.scheme == "https" and not find_spec("ssl"):
        raise UserError("this executable cannot reach https://; use http://, or install with pip")
    name = address.netloc + address.path.rstrip("/")
    return Entrant(name, partial(RemoteBot, address), "Someone's own Battlesnake server")
