"""Every setting, declared once."""

import json
import textwrap
import tomllib
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar

from snakesaver.files import ASSETS
from snakesaver.settings.kinds import Choice, Kind, Number, Roster, Switch
from snakesaver.solo.run import STRATEGIES, STRATEGY_ALIASES

Value = TypeVar("Value")

THEMES = tomllib.loads((ASSETS / "themes.toml").read_text(encoding="utf-8"))
SPEED = Number(3, 220)
STRATEGY = Choice(STRATEGIES, STRATEGY_ALIASES)


def setting(default: Value, kind: Kind, label: str, help: str) -> Value:
    return field(default=default, metadata={"kind": kind, "label": label, "help": help})


@dataclass(frozen=True)
class Settings:
    scene: str = setting(
        "solo",
        Choice(("solo", "arena", "evolution", "rotate")),
        "Scene",
        "What to watch; rotate changes scene between games",
    )
    strategy: str = setting("auto", STRATEGY, "Strategy", "Who plays the solo scene")
    level: str = setting(
        "rotate", Choice(("rotate", "open")), "Level", "The walls of the solo board"
    )
    rules: str = setting(
        "rotate",
        Choice(("rotate", "standard", "royale", "wrapped", "constrictor")),
        "Rules",
        "The rules of the arena",
    )
    bots: tuple[str, ...] = setting(
        ("futures", "evolved", "hunter", "cautious"), Roster(2, 8), "Bots", "Who plays in the arena"
    )
    speed: int = setting(30, SPEED, "Speed", "Steps a second; rival snakes go at a quarter of it")
    grid_size: int = setting(
        14, Number(4, 48), "Grid size", "Cells along the screen's shorter side"
    )
    theme: str = setting(next(iter(THEMES)), Choice(tuple(THEMES)), "Theme", "The colours")
    show_path: bool = setting(True, Switch(), "Show path", "Draw the route that a snake intends")
    show_hud: bool = setting(True, Switch(), "Show HUD", "Show the score and the tally")
    clock: str = setting("off", Choice(("off", "12h", "24h")), "Clock", "Show the time")
    brightness: int = setting(100, Number(10, 100), "Brightness", "In percent")
    idle_minutes: int = setting(
        3, Number(1, 240), "Start after", "Minutes without input before the saver starts"
    )
    fps: int = setting(60, Number(10, 240), "Frame rate", "Frames a second; at most 30 on battery")
    monitors: str = setting(
        "all",
        Choice(("all", "primary")),
        "Monitors",
        "Which monitors get a game; any others are blanked",
    )


class Setting(NamedTuple):
    name: str
    default: Any
    kind: Kind
    label: str
    help: str


TABLE = {each.name: Setting(each.name, each.default, **each.metadata) for each in fields(Settings)}


def as_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # The two agree on every kind used here.


def example_file() -> str:
    paragraphs = ["# Snakesaver's settings. `snakesaver settings --check` tests this file."]
    for name, default, kind, _, help in TABLE.values():
        comment = f"{help}.", f"{kind.allowed[0].upper()}{kind.allowed[1:]}."
        lines = [f"# {line}" for sentence in comment for line in textwrap.wrap(sentence, 98)]
        paragraphs.append("\n".join([*lines, f"{name} = {as_toml(default)}"]))
    return "\n\n".join(paragraphs) + "\n"
