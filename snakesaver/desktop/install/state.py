"""What `snakesaver status` reports, and its wording."""

import re
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from snakesaver import __version__

Starter = Literal["idle", "xscreensaver", "windows"]
STARTER_NAMES = {"idle": "Snakesaver's timer", "xscreensaver": "XScreenSaver", "windows": "Windows"}


class Blanking(NamedTuple):
    """A timer of the desktop's that hides the saver."""

    action: str  # As in "GNOME blanks the screen".
    seconds: int  # 0 means never.


@dataclass(frozen=True)
class Status:
    version: str | None  # The installed one.
    starter: Starter  # What starts the saver, or would if it were installed.
    delay_seconds: int | None
    obstacles: tuple[str, ...] = ()  # Each keeps the saver from being seen.
    notes: tuple[str, ...] = ()

    @property
    def installed(self) -> bool:
        return self.version is not None

    @property
    def upgradable(self) -> bool:
        return self.version is not None and _numbers(self.version) < _numbers(__version__)

    @property
    def will_start(self) -> bool:
        return self.installed and not self.obstacles

    @property
    def owns_timing(self) -> bool:
        """Whether the delay is the `idle_minutes` setting, and not another program's."""
        return self.starter == "idle"

    @property
    def starter_name(self) -> str:
        return STARTER_NAMES[self.starter]

    @property
    def sentences(self) -> list[str]:
        if not self.installed:
            return ["Snakesaver is not installed, so it does not start by itself."]
        found = [f"Snakesaver {self.version} is installed."]
        if self.upgradable:
            found.append(f"Install again to upgrade it to {__version__}.")
        when = f" after {in_words(self.delay_seconds)} without input" if self.delay_seconds else ""
        if self.obstacles:
            found.append(f"{self.starter_name} should start it{when}, but you will not see it yet.")
        else:
            found.append(f"{self.starter_name} starts it{when}.")
        return [*found, *self.obstacles, *self.notes]

    def as_json(self) -> dict[str, object]:
        derived = ("installed", "upgradable", "will_start", "sentences")
        return asdict(self) | {name: getattr(self, name) for name in derived}


def in_words(seconds: int) -> str:
    count, unit = (seconds, "second") if seconds % 60 else (seconds // 60, "minute")
    return f"{count} {unit}" if count == 1 else f"{count} {unit}s"


def blanking_first(timers: list[Blanking], delay_seconds: int) -> list[str]:
    """Return a sentence for each timer that runs out before the saver starts, or as it does."""
    return [
        f"{action} after {in_words(seconds)}. Make that longer, or have the saver start sooner."
        for action, seconds in timers
        if 0 < seconds <= delay_seconds
    ]


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)]
