"""Call one server from a thread, so that the caller never blocks."""

import http.client
import io
import socket
import time
import weakref
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any
from urllib.parse import SplitResult, quote

LONGEST_ANSWER = 64 * 1024  # Bytes, with the headers and all other framing.
TOO_SLOW = "it was too slow"
URL_PUNCTUATION = "/%:@!$&'()*+,;=?"


class Call:
    """A POST, or with no `body` a GET. Once not `pending`, it has an `answer` or a `problem`."""

    def __init__(self, route: str, body: bytes | None, timeout: float) -> None:
        self.route, self.body = route, body
        self.answer: bytes | None = None
        self.problem = TOO_SLOW
        self.seconds = timeout  # That the call took.
        self._started = time.monotonic()
        self._deadline = self._started + timeout
        self._finished = Event()

    @property
    def time_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    @property
    def pending(self) -> bool:
        return not self._finished.is_set() and self.time_left > 0

    def wait(self) -> None:
        self._finished.wait(self.time_left)

    def finish(self, answer: bytes | None, problem: str = "") -> None:
        """Record the outcome, unless it is too late to count."""
        if self.time_left:
            self.answer, self.problem = answer, problem
            self.seconds = time.monotonic() - self._started
        self._finished.set()


class Client:
    """Makes calls in order. Its thread ends with it, and never keeps the program from leaving."""

    def __init__(self, address: SplitResult) -> None:
        self._calls: SimpleQueue[Call | None] = SimpleQueue()
        Thread(target=_Connection(address).work_through, args=[self._calls], daemon=True).start()
        self.close = weakref.finalize(self, self._calls.put, None)

    def call(self, route: str, body: bytes | None, timeout: float) -> Call:
        call = Call(route, body, timeout)
        self._calls.put(call)
        return call


class _TooLongError(http.client.HTTPException):
    pass


class _LimitedStream(io.RawIOBase):
    """One answer's bytes, up to its call's deadline and LONGEST_ANSWER.

    The limits lie under the parser, which by itself would read without end after a chunk size
    of -1, and through any number of trailers or interim answers.
    """

    def __init__(self, connection: socket.socket, call: Call) -> None:
        self._connection, self._call, self._bytes_left = connection, call, LONGEST_ANSWER
        self._stream = connection.makefile("rb", buffering=0)  # Keeps the socket open.

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._connection.settimeout(_time_left(self._call))
        count = self._stream.readinto(buffer) or 0
        self._bytes_left -= count
        if self._bytes_left < 0:
            raise _TooLongError
        return count

    def close(self) -> None:
        self._stream.close()
        super().close()


class _Response(http.client.HTTPResponse):
    def __init__(self, call: Call, connection: socket.socket, method: str) -> None:
        super().__init__(connection, method=method)
        self.fp.close()
        self.fp = io.BufferedReader(_LimitedStream(connection, call))


class _Connection:
    """The thread's side. It follows no redirect and uses no proxy."""

    def __init__(self, address: SplitResult) -> None:
        self._address = address
        secure = address.scheme == "https"
        kind = http.client.HTTPSConnection if secure else http.client.HTTPConnection
        self._http = kind(address.netloc)

    def work_through(self, calls: SimpleQueue[Call | None]) -> None:
        while call := calls.get():
            if call.pending:
                self._make(call)
        self._http.close()

    def _make(self, call: Call) -> None:
        reused = self._http.sock is not None
        try:
            status, answer = self._exchange(call)
        except (OSError, ValueError, http.client.HTTPException) as error:
            self._http.close()
            if reused and isinstance(error, ConnectionError) and call.pending:
                self._make(call)  # The server had closed an idle connection.
            elif isinstance(error, TimeoutError):
                call.finish(None, TOO_SLOW)
            elif isinstance(error, _TooLongError):
                call.finish(None, "its answer was too long")
            elif isinstance(error, OSError) and error.strerror:
                call.finish(None, f"it could not be reached ({error.strerror})")
            else:
                call.finish(None, "its answer was broken")
            return
        if status != http.client.OK:
            call.finish(None, f"it answered with status {status}")
        else:
            call.finish(answer)

    def _exchange(self, call: Call) -> tuple[int, bytes]:
        connection, address = self._http, self._address
        if connection.sock is None:
            connection.timeout = _time_left(call)
            connection.connect()
        connection.sock.settimeout(_time_left(call))
        connection.response_class = partial(_Response, call)  # type: ignore[assignment]
        target = f"{address.path.rstrip('/')}/{call.route}?{address.query}".removesuffix("?")
        method = "GET" if call.body is None else "POST"
        headers = {"Content-Type": "application/json"}
        connection.request(method, quote(target, URL_PUNCTUATION), call.body, headers)
        with connection.getresponse() as response:
            # Without a size here, the length that the server claims would be allocated.
            return response.status, response.read(LONGEST_ANSWER)


def _time_left(call: Call) -> float:
    """Return a timeout for a socket, to which 0 would mean something else."""
    if seconds := call.time_left:
        return seconds
    raise TimeoutError
