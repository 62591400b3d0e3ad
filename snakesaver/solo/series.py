"""The solo scene's games, one after another, with a tally that carries on between launches."""

import os
from collections.abc import Iterator
from pathlib import Path
from threading import Thread

from snakesaver.documents import DamagedError, NewerVersionError, set_aside
from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from snakesaver.grid.levels import FAMILIES, level_board
from snakesaver.solo.game import Outcome
from snakesaver.solo.saved_game import (
    GameRecord,
    SavedSeries,
    SoloGame,
    describe,
    read_series,
    record_of,
    resume,
    write_series,
)
from snakesaver.solo.strategies import Rotation, can_play, new_game, players_of


class Series:
    """Deals out games. With a `save_path` it carries on from that file, and `save` writes it.

    Problems never stop play. Each is added once to `notices`, which the caller may empty.
    """

    def __init__(self, seeds: Iterator[int], save_path: Path | None = None) -> None:
        self.notices: list[str] = []
        self._seeds, self._save_path = seeds, save_path
        self._noticed: set[str] = set()
        saved = self._read() or SavedSeries(0, 0, Rotation(), None)
        self.games, self.wins, self._rotation, self._waiting = saved
        self._on_disk = saved  # As this process last read or wrote it.
        self._current: SoloGame | None = None
        self._counted = False
        self._writer: Thread | None = None

    @property
    def number(self) -> int:
        """The current game's place in the rotation, from 0."""
        return self._rotation.number

    def next_game(
        self, board: Board, strategy: str, level: str, *, exact_board: bool = False
    ) -> SoloGame:
        """Return the next game on the open `board`, which is at first the saved one if that fits.

        A level file brings a board of its own size, unless `exact_board` forbids that.
        """
        record, self._waiting = self._waiting, None
        solo = self._resume(record, board, strategy, level, exact_board) if record else None
        if solo is None:
            if self._current:
                self._rotation = self._rotation.after(self._current.player_name)
            elif record:
                self._rotation = self._rotation.after(record.player)
            solo = self._start(board, strategy, self._rotation.level(level), exact_board)
        self._current, self._counted = solo, False
        return solo

    def finish(self, outcome: Outcome) -> None:
        """Count the current game, which has ended. Counting it again changes nothing."""
        if self._counted:
            return
        self._counted = True
        self._rotation = self._rotation.ended(outcome)
        self.games += 1
        if outcome is Outcome.FILLED:
            self.wins += 1

    def save(self, *, wait: bool = True) -> None:
        """Write the game, the place in the rotation and the tally. Call it between moves.

        Without `wait` a thread does the writing, since a busy disk can take many frames over it.
        """
        if self._writer and self._writer.is_alive():
            if not wait:
                return
            self._writer.join()
        if self._save_path is None or self._current is None:
            return
        if outcome := self._current.game.outcome:  # The picture may still be catching up.
            self.finish(outcome)
            rotation, record = self._rotation.after(self._current.player_name), None
        else:
            rotation, record = self._rotation, record_of(self._current)
        if SavedSeries(self.games, self.wins, rotation, record) == self._on_disk:
            return
        self._add_games_of_other_processes()
        saved = SavedSeries(self.games, self.wins, rotation, record)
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

    def _start(self, board: Board, strategy: str, level: str, exact_board: bool) -> SoloGame:
        seed = next(self._seeds)
        open_board, board = board, self._board_for(level, board, seed, exact_board)
        if board is open_board:
            level = "open"
        name = self._rotation.player(strategy, board)
        if not can_play(strategy, board):
            self._notice(f"{strategy} needs even sides, so {name} plays on {board}")
        return SoloGame(*new_game(name, board, seed), name, level, seed)

    def _board_for(self, level: str, board: Board, seed: int, exact_board: bool) -> Board:
        try:
            drawn = level_board(level, board, seed)
        except UserError as error:
            self._notice(f"Playing on the open board. {error}")
            return board
        if exact_board and (drawn.width, drawn.height) != (board.width, board.height):
            self._notice(f"Playing on the open board. {level} is {drawn}, not {board}")
            return board
        return drawn

    def _resume(
        self, record: GameRecord, board: Board, strategy: str, level: str, exact_board: bool
    ) -> SoloGame | None:
        """Return the recorded game, or None if it is damaged or no longer fits."""
        if level == "rotate":
            level = record.level if record.level in FAMILIES else "open"
        board = self._board_for(level, board, record.seed, exact_board)
        if describe(board) != record.board or record.player not in players_of(strategy):
            return None
        if not can_play(record.player, board):
            return None
        try:
            return resume(record, board)
        except DamagedError as error:
            self._set_aside(f"{self._save_path}: not a valid saved game: {error}")
            return None

    def _read(self) -> SavedSeries | None:
        """Return what the file holds, or None if there is none or it cannot be used."""
        if self._save_path is None or not os.path.exists(self._save_path):  # noqa: PTH110
            return None  # Path.exists would raise in a folder that may not be read.
        try:
            return read_series(self._save_path)
        except UserError as error:
            if isinstance(error, NewerVersionError) or isinstance(error.__cause__, OSError):
                # Nothing shows that the file is damaged, so it must not be moved or replaced.
                self._notice(f"The game is not being saved. {error}")
                self._save_path = None
            else:
                self._set_aside(str(error))
        return None

    def _set_aside(self, reason: str) -> None:
        assert self._save_path
        try:
            self._notice(f"{reason}. It is now {set_aside(self._save_path).name}")
        except UserError as error:
            self._notice(f"{reason}. {error}")
            self._save_path = None

    def _notice(self, text: str) -> None:
        if text not in self._noticed:
            self._noticed.add(text)
            self.notices.append(text)
