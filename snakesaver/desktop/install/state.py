"""What `snakesaver status` reports, and its wording."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Literal

from snakesaver import __version__
from snakesaver.desktop.system.blanking import Blanking
from snakesaver.wording import counted

Starter = Literal["idle", "xscreensaver", "windows"]
STARTER_NAMES = {"idle": "Snakesaver's timer", "xscreensaver": "XScreenSaver", "windows": "Windows"}
BRIEF_SECONDS = 300  # Who sees the saver for less than this may think that it never started.


@dataclass(frozen=True)
class Status:
    version: str | None  # The installed one.
    starter: Starter  # What starts the saver, or would if it were installed.
    delay_seconds: int | None
    obstacles: tuple[str, ...] = ()  # Each keeps the saver from being seen.
    notes: tuple[str, ...] = ()
    log: str | None = None  # The path of the log of failures, if anything has failed.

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
        failures = [f"Failures have been written to {self.log}"] if self.log else []
        if not self.installed:
            return ["Snakesaver is not installed, so it does not start by itself.", *failures]
        found = [f"Snakesaver {self.version} is installed."]
        if self.upgradable:
            found.append(f"Install again to upgrade it to {__version__}.")
        when = f" after {in_words(self.delay_seconds)} without input" if self.delay_seconds else ""
        if self.obstacles:
            found.append(f"{self.starter_name} should start it{when}, but you will not see it yet.")
        else:
            found.append(f"{self.starter_name} starts it{when}.")
        return [*found, *self.obstacles, *failures, *self.notes]

    def with_blanking(self, timers: list[Blanking]) -> "Status":
        """Return this with an obstacle for each timer that hides the saver before it is seen.

        If none does, the first one that hides it soon afterwards gets a note.
        """
        delay = self.delay_seconds or 0
        in_order = sorted((timer for timer in timers if timer.seconds), key=lambda t: t.seconds)
        obstacles = [
            f"{_sentence(timer)}. Make that longer, or have the saver start sooner."
            for timer in in_order
            if timer.seconds <= delay
        ]
        if obstacles:
            return replace(self, obstacles=(*self.obstacles, *obstacles))
        if self.will_start and in_order and (seen := in_order[0].seconds - delay) < BRIEF_SECONDS:
            note = f"{_sentence(in_order[0])}, so it plays for {in_words(seen)}."
            return replace(self, notes=(note, *self.notes))
        return self

    def as_json(self) -> dict[str, object]:
        derived = ("installed", "upgradable", "will_start", "sentences")
        return asdict(self) | {name: getattr(self, name) for name in derived}


def in_words(seconds: int) -> str:
    return counted(seconds, "second") if seconds % 60 else counted(seconds // 60, "minute")


def _sentence(timer: Blanking) -> str:
    return f"{timer.action} after {in_words(timer.seconds)}"


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)]
