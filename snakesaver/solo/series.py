"""The solo scene's games, one after another, with a tally that carries on between launches."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from threading import Thread

from snakesaver.documents import DamagedError, refuse_save
from snakesaver.errors import UserError
from snakesaver.solo.game import Outcome
from snakesaver.solo.saved_game import (
    GameRecord,
    Moment,
    SavedSeries,
    SoloGame,
    moment_of,
    read_series,
    record_of,
    resume,
    salvage_tally,
    setup_of,
    write_series,
)
from snakesaver.solo.schedule import Schedule
from snakesaver.solo.strategies import Rotation, new_game


class Series:
    """Deals out games. With a `save_path` it carries on from that file, and `save` writes it.

    A game is played ahead of its picture, so the caller says how far it has been seen: by setting
    `moment`, and at last with `finish`. Problems never stop play. Each is added once to `notices`,
    which the caller may empty.
    """

    def __init__(
        self, seeds: Iterator[int], save_path: Path | None = None, offset: int = 0
    ) -> None:
        self.notices: list[str] = []
        self.moment: Moment | None = None  # None once the current game has been counted.
        self._seeds, self._save_path = seeds, save_path
        self._noticed: set[str] = set()
        self._has_set_aside = False
        saved = self._read() or SavedSeries(0, 0, Rotation(), None)
        self.games, self.wins, rotation, self._waiting = saved
        self._rotation = replace(rotation, offset=offset)
        self._on_disk = saved._replace(rotation=self._rotation)  # As last read or written here.
        self._current: SoloGame | None = None
        self._writer: Thread | None = None

    @property
    def number(self) -> int:
        """The current game's place in the rotation, from 0."""
        return self._rotation.number

    @property
    def is_saved(self) -> bool:
        return self._save_path is not None

    def next_game(self, schedule: Schedule) -> SoloGame:
        """Return the next game, which is at first the saved one if the settings still allow it."""
        record, self._waiting = self._waiting, None
        if self._current:
            self._rotation, self._current = self._rotation.after(*self._current.setup), None
        solo = self._resume(record, schedule) if record else None
        self._current = solo = solo or self._start(schedule)
        self.moment = moment_of(solo)
        if self._has_set_aside:
            self.save()  # Until then the tally is in no file.
        return solo

    def finish(self, outcome: Outcome) -> None:
        """Count the current game, whose end has been seen. Counting it again changes nothing."""
        if self.moment is None:
            return
        self.moment = None
        self._rotation = self._rotation.ended(outcome)
        self.games += 1
        if outcome is Outcome.FILLED:
            self.wins += 1

    def save(self, *, wait: bool = True) -> None:
        """Write the game as it was last seen, the place in the rotation and the tally.

        Without `wait` a thread does the writing, since a busy disk can take many frames over it.
        """
        if self._writer and self._writer.is_alive():
            if not wait:
                return
            self._writer.join()
        if self._save_path is None or self._current is None:
            return
        if self.moment is None:
            rotation, record = self._rotation.after(*self._current.setup), None
        else:
            rotation, record = self._rotation, record_of(self._current, self.moment)
        is_as_on_disk = SavedSeries(self.games, self.wins, rotation, record) == self._on_disk
        if is_as_on_disk and not self._has_set_aside:
            return
        self._add_games_of_other_processes()
        saved, self._has_set_aside = SavedSeries(self.games, self.wins, rotation, record), False
        if wait:
            self._write(saved)
        else:
            self._writer = Thread(target=self._write, args=(saved,))
            self._writer.start()

    def _write(self, saved: SavedSeries) -> None:
        try:
            if self._save_path:
                write_series(self._save_path, saved)
                self._on_disk = saved
        except UserError as error:
            self._notice(f"The game is not being saved. {error}")

    def _add_games_of_other_processes(self) -> None:
        """Take in what another saver with the same file has added to the tally meanwhile."""
        if latest := self._read():
            self.games += max(0, latest.games - self._on_disk.games)
            self.wins = min(self.games, self.wins + max(0, latest.wins - self._on_disk.wins))
            self._on_disk = latest

    def _start(self, schedule: Schedule) -> SoloGame:
        seed = next(self._seeds)
        setup = schedule.setup(self._rotation, seed, self._notice)
        return SoloGame(*new_game(setup.player, setup.board, seed), setup, seed)

    def _resume(self, record: GameRecord, schedule: Schedule) -> SoloGame | None:
        """Return the recorded game, or None if it is damaged or the settings now rule it out."""
        assert self._save_path
        try:
            setup = setup_of(record)
            if schedule.allows(setup, self._rotation, record.seed, self._notice):
                return resume(record, setup)
            self._rotation = self._rotation.after(*setup)
        except DamagedError as error:
            self._refuse(UserError(f"{self._save_path}: not a valid saved game: {error}"))
        return None

    def _read(self) -> SavedSeries | None:
        """Return what the file holds, or only its tally if it is damaged. None if there is none."""
        if self._save_path is None or not os.path.exists(self._save_path):  # noqa: PTH110
            return None  # Path.exists would raise in a folder that may not be read.
        try:
            return read_series(self._save_path)
        except UserError as error:
            games, wins = salvage_tally(self._save_path)
            self._refuse(error)
            return SavedSeries(games, wins, Rotation(games), None) if games else None

    def _refuse(self, error: UserError) -> None:
        assert self._save_path
        notice, self._has_set_aside = refuse_save(self._save_path, error)
        self._notice(notice)
        if not self._has_set_aside:
            self._save_path = None

    def _notice(self, text: str) -> None:
        if text not in self._noticed:
            self._noticed.add(text)
            self.notices.append(text)
