"""When a decision is explained unasked, and for how long."""

from snakesaver.grid.thoughts import Thought

# All in seconds.
FIRST_AFTER = 12  # Of play. Most viewers see the saver for only two minutes.
INTERVAL = 46
SETTLING = 8  # At the start of a game, whose first moves need no explaining.
PATIENCE = 9  # After this long it settles for half as great a surprise.
SHORTEST, LONGEST = 5.0, 7.8
EASING = 0.6  # To stop, and again to set off. Half of each is lost to the game.

LEAST_SURPRISE = 0.2
ADDED_SHARE = (LONGEST + EASING) / INTERVAL  # The most by which explanations lengthen a game.


class Chooser:
    """Chooses a surprising decision about once a minute. It lasts from game to game."""

    def __init__(self) -> None:
        self.overdue: float = -FIRST_AFTER  # Seconds.
        self._last_kind = ""

    def note_new_game(self) -> None:
        self.overdue = min(self.overdue, -SETTLING)

    def wants(self, thought: Thought) -> bool:
        expected = max(LEAST_SURPRISE, PATIENCE / (PATIENCE + self.overdue))
        return thought.kind != self._last_kind and thought.surprise > expected

    def note_shown(self, thought: Thought) -> None:
        self.overdue, self._last_kind = -INTERVAL, thought.kind
