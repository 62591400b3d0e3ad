"""The four routes of Battlesnake's v1 API. Only this module needs the `battlesnake` extra."""

import asyncio
import gc
import logging
import socket
import time
from concurrent.futures.process import BrokenProcessPool

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from snakesaver import __version__
from snakesaver.arena.remote.api import APPEARANCE
from snakesaver.documents import DamagedError
from snakesaver.lab.serve.request import read_end, read_move
from snakesaver.lab.serve.thinking import Thinkers

MAX_BODY_BYTES = 1_000_000
BODY_SECONDS = 5
DRAIN_SECONDS = 0.2


class RequestError(Exception):
    """A refusal with a status of its own. The message goes back to the client."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Server:
    def __init__(self, thinkers: Thinkers) -> None:
        self._thinkers = thinkers
        self._failure: BrokenProcessPool | None = None
        posts = {"/start": self._start, "/move": self._move, "/end": self._end}
        routes = [Route(path, handler, methods=["POST"]) for path, handler in posts.items()]
        app = Starlette(
            routes=[Route("/", _describe), *routes],
            exception_handlers={RequestError: _refuse, DamagedError: _refuse},
        )
        config = uvicorn.Config(app, log_level="error", lifespan="off", ws="none")
        config.load()
        self._server = uvicorn.Server(config)
        # A second Ctrl-C cancels the moves in progress, which is no error.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not self._server.force_exit)

    def run(self, listener: socket.socket) -> None:
        gc.freeze()  # A full collection of everything imported would eat into the margin.
        self._server.run([listener])
        if self._failure:
            raise self._failure

    async def _start(self, request: Request) -> JSONResponse:
        self._thinkers.join(read_move(await _body(request)))
        return JSONResponse({})

    async def _move(self, request: Request) -> JSONResponse:
        arrived = time.monotonic()
        move_request = read_move(await _body(request))
        try:
            direction = await self._thinkers.decide(move_request, arrived)
        except BrokenProcessPool as error:
            self._failure, self._server.should_exit = error, True
            raise RequestError("a worker process was killed", 503) from error
        return JSONResponse({"move": direction.name.lower()})

    async def _end(self, request: Request) -> JSONResponse:
        self._thinkers.leave(read_end(await _body(request)))
        return JSONResponse({})


async def _describe(request: Request) -> JSONResponse:
    return JSONResponse({"apiversion": "1", "version": __version__} | APPEARANCE)


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    status = error.status if isinstance(error, RequestError) else 400
    return JSONResponse({"error": str(error)}, status)


async def _body(request: Request) -> bytes:
    """Return the request's body.

    An oversized one is discarded for a moment before it is refused, as a client that is cut
    off while still sending never reads why.
    """
    body = bytearray()
    too_large = int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES
    try:
        async with asyncio.timeout(DRAIN_SECONDS if too_large else BODY_SECONDS) as limit:
            async for chunk in request.stream():
                if too_large:
                    continue
                body += chunk
                if too_large := len(body) > MAX_BODY_BYTES:
                    limit.reschedule(asyncio.get_running_loop().time() + DRAIN_SECONDS)
    except (TimeoutError, ClientDisconnect) as error:
        if not too_large:
            raise RequestError("the body did not arrive", 408) from error
    if too_large:
        raise RequestError("the body is larger than the limit of 1 MB", 413)
    return bytes(body)
