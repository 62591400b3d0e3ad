"""Every setting, declared once. The file, the flags and the window all follow from this table."""

from dataclasses import dataclass, field, fields
from enum import Enum
from typing import Any, TypeVar

from snakesaver.settings import options
from snakesaver.settings.kinds import (
    NO,
    Choice,
    Favourites,
    Kind,
    LevelChoice,
    Number,
    Roster,
    Sign,
    Switch,
    ThemeChoice,
)
from snakesaver.settings.options import AUTO, ROTATE, Picked

Value = TypeVar("Value")

SCENES = {
    "solo": "One snake tries to fill the whole board",
    "arena": "Rival snakes fight until one is left",
    "evolution": "Snakes are bred as you watch, and get better over the days",
    ROTATE: "Each of the three in turn",
}
CLOCKS = {"off": "", "12h": "", "24h": ""}
CLOCK_ALIASES = dict.fromkeys((*NO, "none"), "off") | {
    f"{hours}{unit}": f"{hours}h" for hours in (12, 24) for unit in ("", "hr", "hour", "hours")
}
MONITORS = {
    "all": "Each monitor has a game of its own",
    "primary": "The other monitors go black",
    "span": "One snake crosses from each monitor to the next",
}

BATTERY_FPS = 30
SPEED, GRID_SIZE = Number(3, 220, word=AUTO), Number(4, 48, word=ROTATE)
USUAL_SPEED, USUAL_GRID_SIZE = 30, 14
THEME = Favourites(ThemeChoice(options.themes))
STRATEGY = Choice(options.strategies, {"hamiltonian": "cycle"})
LEVEL = LevelChoice(options.levels, dict.fromkeys((*NO, "none"), "open"))


class Group(Enum):
    """A page of the settings window, by its title."""

    LOOK = "Look"
    PLAYERS = "What plays"
    BOARD = "Board & speed"
    DISPLAY = "Sign & display"
    STARTING = "Starting"  # Not a page: it is always in view, beside the Install button.
    FILE_ONLY = "File only"  # Not in the window at all.


def setting(
    default: Value,
    kind: Kind,
    group: Group,
    label: str,
    help: str,
    scene: str | None = None,
    restarts_game: bool = False,
) -> Value:
    """Declare a field of `Settings`. With a `scene`, it applies to that scene alone."""
    about = {"kind": kind, "group": group, "label": label, "help": help, "scene": scene}
    return field(default=default, metadata=about | {"restarts_game": restarts_game})


@dataclass(frozen=True)
class Settings:
    """A value for every setting."""

    theme: Picked = setting(ROTATE, THEME, Group.LOOK, "Theme", "The style and its colours")
    show_path: bool = setting(
        True, Switch(), Group.LOOK, "Show the route", "Draw where a snake means to go"
    )
    explain: bool = setting(
        True, Switch(), Group.LOOK, "Show its thinking", "Stop now and then to show why it moves"
    )
    show_hud: bool = setting(
        True, Switch(), Group.LOOK, "Show the score", "One line of facts beside the board"
    )

    scene: Picked = setting(
        "solo",
        Favourites(Choice(SCENES.copy)),
        Group.PLAYERS,
        "Scene",
        "What to watch",
        restarts_game=True,
    )
    strategy: Picked = setting(
        ROTATE,
        Favourites(STRATEGY),
        Group.PLAYERS,
        "Strategy",
        "Who plays the solo scene",
        "solo",
        restarts_game=True,
    )
    rules: str = setting(
        ROTATE,
        Choice(options.rules),
        Group.PLAYERS,
        "Rules",
        "The rules of the arena",
        "arena",
        restarts_game=True,
    )
    bots: tuple[str, ...] = setting(
        ("futures", "futures", "evolved", "hunter"),
        Roster(),
        Group.PLAYERS,
        "Bots",
        "Who plays in the arena",
        "arena",
        restarts_game=True,
    )

    speed: int | str = setting(
        AUTO, SPEED, Group.BOARD, "Speed", "Steps a second; rival snakes take fewer"
    )
    grid_size: int | str = setting(
        ROTATE,
        GRID_SIZE,
        Group.BOARD,
        "Grid size",
        "Cells along the screen's shorter side",
        restarts_game=True,
    )
    level: Picked = setting(
        ROTATE,
        Favourites(LEVEL),
        Group.BOARD,
        "Level",
        "The walls of the solo board",
        "solo",
        restarts_game=True,
    )

    sign: str = setting(
        "",
        Sign(),
        Group.DISPLAY,
        "Sign",
        "Words or a picture for the snake to play round",
        "solo",
        restarts_game=True,
    )
    clock: str = setting(
        "off", Choice(CLOCKS.copy, CLOCK_ALIASES), Group.DISPLAY, "Clock", "Show the time"
    )
    brightness: int = setting(
        100,
        Number(10, 100, ("%", "percent")),
        Group.DISPLAY,
        "Brightness",
        "Dim the picture for a dark room",
    )
    monitors: str = setting(
        "all", Choice(MONITORS.copy), Group.DISPLAY, "Monitors", "Which monitors get a game"
    )
    fps: int = setting(
        60,
        Number(10, 240, ("fps", "hz")),
        Group.FILE_ONLY,
        "Frame rate",
        f"Frames a second; at most {BATTERY_FPS} on battery",
    )

    idle_minutes: int = setting(
        3,
        Number(1, 240, ("min", "m", "mins", "minute", "minutes")),
        Group.STARTING,
        "Start after",
        "Minutes without input before the saver starts",
    )

    @property
    def fixed_speed(self) -> int:
        """The speed of a scene that does not choose its own."""
        return self.speed if isinstance(self.speed, int) else USUAL_SPEED

    @property
    def fixed_grid_size(self) -> int:
        """The grid size of a scene that does not choose its own."""
        return self.grid_size if isinstance(self.grid_size, int) else USUAL_GRID_SIZE


@dataclass(frozen=True)
class Setting:
    """One row of the table."""

    name: str
    default: Any
    kind: Kind
    group: Group
    label: str
    help: str
    scene: str | None
    restarts_game: bool


TABLE = {each.name: Setting(each.name, each.default, **each.metadata) for each in fields(Settings)}
