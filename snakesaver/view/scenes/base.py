"""What a scene is: one kind of game, played again and again, with the words for its HUD."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Generic, NamedTuple

from snakesaver.grid.board import MIN_SIDE, Board, fit_board
from snakesaver.settings.table import Settings
from snakesaver.settings.themes import Theme
from snakesaver.view.drawing.chart import Chart
from snakesaver.view.drawing.hud import Item
from snakesaver.view.steps import Facts, Step
from snakesaver.view.thinking.timing import Chooser

if TYPE_CHECKING:
    from snakesaver.view.sign import Sign
    from snakesaver.view.span.arrangement import Span


@dataclass
class Context:
    """What the scenes of one show share. The first fields are the arguments of `Show`."""

    settings: Settings
    screen: tuple[int, int]
    seed: int
    skip_to: float = 0
    board: Board | None = None
    monitor: int = 0
    resumes: bool = False
    preview: bool = False
    span: "Span | None" = None
    notices: list[str] = field(default_factory=list)  # For the show to pass on to the user.
    chooser: Chooser = field(default_factory=Chooser)


class Script(NamedTuple, Generic[Facts]):
    """One game, which is played only as its steps are asked for."""

    board: Board
    steps: Iterator[Step[Facts] | None]  # With None after each slice of thinking.
    track: Sequence[int] = ()  # A loop of cells to trace underneath the game.


class Scene(ABC, Generic[Facts]):
    """It draws nothing, never sleeps and never reads events."""

    smallest_grid = MIN_SIDE
    has_chart = False
    has_news = False  # The HUD should be rewritten at once. The show resets it.
    outlasts_screen = False  # The game goes on even if the screen changes shape.
    sign: "Sign | None" = None  # To be drawn on the current board.
    span: "Span | None" = None  # The monitors that its boards lie across.
    progress = ""  # What to say until the first step is known.

    def __init__(self, context: Context) -> None:
        self.context, self.seeds = context, count(context.seed)
        # A saver that starts by itself should not open on the same theme and rules every time.
        self._first_number = context.seed % 1000 if context.resumes else 0

    @abstractmethod
    def new_game(self, board: Board) -> Script[Facts]:
        """Return the next game, on `board` or one made from it."""

    @abstractmethod
    def hud(self, step: Step[Facts]) -> list[Item]:
        """Return what the HUD says during `step`."""

    @property
    def settings(self) -> Settings:
        return self.context.settings

    @property
    def speed(self) -> int:
        """The number for the `speed` setting that is nearest to the present pace."""
        return self.settings.fixed_speed

    @property
    def rate(self) -> float:
        """Steps a second."""
        return self.settings.fixed_speed

    @property
    def first_number(self) -> int:
        """The place in the rotation of this launch's first game, once that has begun."""
        return self._first_number

    @property
    def is_waiting(self) -> bool:
        """Whether the game waits for something outside, so that thinking would be in vain."""
        return False

    @property
    def player_name(self) -> str:
        """The strategy on show, in a scene that has one."""
        return ""

    def first_number_on(self, monitor: int) -> int:
        """Return the `first_number` of this scene on another monitor."""
        return self._first_number

    def board_for(self, screen: tuple[int, int]) -> Board:
        grid_size = max(self.smallest_grid, self.settings.fixed_grid_size)
        return self.context.board or fit_board(screen, grid_size)

    def shown(self, step: Step[Facts]) -> None:
        """Note that the picture has begun `step`. The game itself is some steps further on."""

    def dress(self, theme: Theme) -> Theme:
        """Return the theme in which to draw the current game."""
        return theme

    def chart(self) -> Chart | None:
        return None

    def replay_flags(self) -> list[str]:
        """Return the flags that show the current game again, or none if no flags can."""
        return []

    def work(self, seconds: float) -> None:
        """Do any work that goes on beside the games, as `seconds` pass."""

    def save(self) -> None:
        """Store what should outlast a kill. It is called every few seconds."""

    def close(self) -> None:
        """Store what should outlast this launch."""
