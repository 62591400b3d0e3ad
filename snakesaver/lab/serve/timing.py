"""Work out how long a snake may think, from the timeout and the latency that the engine reports.

network time  the part of an answer's latency that was not spent in this server
"""

from collections import deque

MARGIN = 0.045  # Seconds kept for this server's own work.
LEAST_NETWORK_SHARE = 0.15  # Of the timeout.
UNMEASURED_NETWORK_SHARE = 0.4  # For a game's first move.
JITTER = 1.25  # The network may be this much slower than it has lately been.
REMEMBERED_TURNS = 20
ROUNDING = 0.002  # The engine reports whole milliseconds.


class MoveTimer:
    """The timing of one snake in one game. All times are in seconds."""

    def __init__(self) -> None:
        self.last_answer_took: float | None = None  # In this server. Set it after each move.
        self._network_times: deque[float] = deque(maxlen=REMEMBERED_TURNS)

    def thinking_time(self, timeout: float, latency: float) -> float:
        """Return the time for the next move. `latency` is that of the last answer, or 0."""
        ours = self.last_answer_took
        if ours is None or latency < ours - ROUNDING:
            self._network_times.append(latency)  # It cannot include an answer of ours.
        elif latency < timeout:
            self._network_times.append(latency - ours)
        else:  # The engine stopped counting, so the network was slower than it seems.
            self._network_times.append(2 * (timeout - ours))
        share = UNMEASURED_NETWORK_SHARE if ours is None else LEAST_NETWORK_SHARE
        return max(0.0, timeout - MARGIN - max(share * timeout, JITTER * max(self._network_times)))
