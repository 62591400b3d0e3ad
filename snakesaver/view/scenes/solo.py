"""One snake fills the board."""

from collections.abc import Iterator
from typing import NamedTuple

from snakesaver.errors import UserError
from snakesaver.files import data_folder
from snakesaver.grid.board import Board
from snakesaver.solo.game import Outcome
from snakesaver.solo.saved_game import SoloGame
from snakesaver.solo.series import Series
from snakesaver.view.drawing.floor import SOLO_SEAT
from snakesaver.view.drawing.hud import Item
from snakesaver.view.scenes.base import Context, Scene, Script, counted, plural
from snakesaver.view.steps import Result, SnakeStep, Step

ENDINGS = {
    Outcome.FILLED: (Result.FILLED, "filled the board"),
    Outcome.CRASHED: (Result.CRASHED, "crashed"),
    Outcome.LOOPED: (Result.UNDECIDED, "is going in circles"),
}


class SoloFacts(NamedTuple):
    mode: str
    length: int
    steps: int


class SoloScene(Scene[SoloFacts]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        path = None
        if context.monitor is not None:
            try:
                path = data_folder() / "games" / f"monitor-{context.monitor}.json"
            except UserError as error:
                context.notices.append(f"The game is not being saved: {error}")
        self.series = Series(self.seeds, path)
        self._solo: SoloGame | None = None

    def new_game(self, board: Board) -> Script[SoloFacts]:
        context, settings, is_first = self.context, self.settings, self._solo is None
        self._solo = solo = self.series.next_game(
            board, settings.strategy, settings.level, exact_board=context.board is not None
        )
        self._pass_on_notices()
        if is_first:
            self._first_number = self.series.number
        self._tally = self.series.wins, self.series.games
        skip_to = context.skip_to if is_first or context.preview else 0
        return Script(solo.game.position.board, self.play(solo, skip_to), solo.player.track)

    def play(self, solo: SoloGame, skip_to: float) -> Iterator[Step[SoloFacts] | None]:
        """Yield the game's steps, from when the board is `skip_to` percent full."""
        game, position = solo.game, solo.game.position
        body, area = position.body, position.board.area
        unseen_until, is_shown = min(skip_to / 100 * area, area - 1), False
        while game.outcome is None:
            decision = solo.player.decide(position)
            if decision is None:
                yield None
                continue
            food, length = position.food, len(body)
            body_before = () if is_shown else tuple(body)
            game.step(decision.direction)
            if not is_shown and length < unseen_until and game.outcome is None:
                self.progress = f"Skipping ahead: {length / area:.0%}"
                yield None
                continue
            is_shown, self.progress, direction = True, "", decision.direction
            if game.outcome is Outcome.CRASHED:
                last = SnakeStep(SOLO_SEAT, direction, False, body=body_before)
                break
            tail_moves = len(body) == length
            move = SnakeStep(
                SOLO_SEAT, direction, tail_moves, decision.route, decision.stalling, body_before
            )
            yield Step((move,), (food,), SoloFacts(decision.mode, length, game.steps))
            last = SnakeStep(SOLO_SEAT, direction, False)  # It glides to the middle of its cell.
        assert game.outcome
        self.series.finish(game.outcome)
        result, words = ENDINGS[game.outcome]
        left = (position.food,) if position.free else ()
        yield Step((last,), left, SoloFacts(words, len(body), game.steps), result)

    def hud(self, step: Step[SoloFacts]) -> list[Item]:
        assert self._solo
        (mode, length, steps), area = step.facts, self._solo.game.position.board.area
        wins, games = (self.series.wins, self.series.games) if step.result else self._tally
        player = self._solo.player_name.capitalize()
        if self.settings.strategy == "auto":
            player += " (auto)"
        tally = Item(f"{wins:,}", f"{plural(wins, 'win')} in {counted(games, 'game')}", 20)
        return [
            Item(f"{length:,}", f"of {area:,} cells", 19, length / area),
            Item(f"{steps:,}", plural(steps, "step"), 15),
            Item(player, mode, 38),
            tally if games else Item("", "First game", 20),
        ]

    def replay_flags(self) -> list[str]:
        assert self._solo
        solo, board = self._solo, self._solo.game.position.board
        game = ["--board", str(board), "--seed", str(solo.seed)]
        return ["--strategy", solo.player_name, "--level", solo.level, *game]

    def save(self) -> None:
        self.series.save(wait=False)
        self._pass_on_notices()

    def close(self) -> None:
        self.series.save()
        self._pass_on_notices()

    def _pass_on_notices(self) -> None:
        self.context.notices += self.series.notices
        self.series.notices.clear()


SCENE = SoloScene
