"""POST to one server from a thread, so that the caller never blocks."""

import http.client
import socket
import time
import weakref
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread, Timer
from urllib.parse import SplitResult, quote

LONGEST_ANSWER = 64 * 1024  # Bytes.
TOO_SLOW = "it was too slow"
URL_PUNCTUATION = "/%:@!$&'()*+,;=?"


class Call:
    """One request. Once it is not `pending` it has an `answer`, or else a `problem`."""

    def __init__(self, route: str, body: bytes, timeout: float) -> None:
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

    def post(self, route: str, body: bytes, timeout: float) -> Call:
        call = Call(route, body, timeout)
        self._calls.put(call)
        return call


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
            else:
                call.finish(None, getattr(error, "strerror", None) or "its answer was broken")
            return
        if len(answer) > LONGEST_ANSWER:
            self._http.close()
            call.finish(None, "its answer was too long")
        elif status != http.client.OK:
            call.finish(None, f"it answered with status {status}")
        else:
            call.finish(answer)

    def _exchange(self, call: Call) -> tuple[int, bytes]:
        connection, address = self._http, self._address
        if connection.sock is None:
            connection.timeout = call.time_left
            connection.connect()
        # The socket's timeout would never end an answer that comes a byte at a time, and on
        # Windows the watchdog cannot wake a read that gets no byte at all.
        connection.sock.settimeout(call.time_left)
        watchdog = Timer(call.time_left, _hang_up, [connection.sock])
        watchdog.daemon = True
        watchdog.start()
        try:
            target = f"{address.path.rstrip('/')}/{call.route}?{address.query}".removesuffix("?")
            headers = {"Content-Type": "application/json"}
            connection.request("POST", quote(target, URL_PUNCTUATION), call.body, headers)
            with connection.getresponse() as response:
                return response.status, response.read(LONGEST_ANSWER + 1)
        finally:
            watchdog.cancel()


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
