"""Several snakes fight until one is left."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from snakesaver.arena.bots import line_up
from snakesaver.arena.exhibition import exhibition_match, rules_for_game, turns_per_second
from snakesaver.arena.match import Match, Turn
from snakesaver.arena.rules import FULL_HEALTH, BoardState
from snakesaver.arena.territories import explain_territories
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, cells_in
from snakesaver.settings.table import Settings
from snakesaver.settings.themes import Theme
from snakesaver.view.drawing.hud import Item, parted
from snakesaver.view.scenes.arena_words import SEAT_NAMES, fate
from snakesaver.view.scenes.base import Context, Scene, Script
from snakesaver.view.steps import Banner, Casualty, Result, SnakeStep, Step
from snakesaver.wording import counted

OPENING_SECONDS = 3.5  # To read the rule and find one's snake.
VERDICT_SECONDS = {Result.WON: 5.5, Result.UNDECIDED: 2.6}
SLOW_TURNS = 3  # Those that decide a match.
SLOW_MOTION = 0.4  # Their share of its pace.
SPARE_TIME = 1.25  # A turn outlasts a remote snake's answer by this much, so the picture flows.
RECOVERY = 0.1  # How much of the way the pace goes back after each quicker answer.


class ArenaFacts(NamedTuple):
    turn: int
    state: BoardState
    fates: Mapping[int, str]  # By seat: how each dead snake died.
    wins: Counter[str]  # By name.


class ArenaScene(Scene[ArenaFacts]):
    smallest_grid = 8

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.wins: Counter[str] = Counter()
        self.games = 0  # Those begun.
        self.match: Match | None = None
        self._said: set[str] = set()

    def new_match(self, board: Board, seed: int) -> Match:
        try:
            entrants = line_up(self.settings.bots)
        except UserError as error:  # A genome's file can go while the saver runs.
            self.context.notices.append(f"{error}; using the default bots")
            entrants = line_up(Settings.bots)
        rules = rules_for_game(self.settings.rules, self.first_number + self.games)
        self._speed = self.settings.fixed_speed  # It sets how much the bots think.
        return exhibition_match(board, entrants, seed, rules.name, self._speed)

    def cast(self, match: Match) -> list[tuple[str, str]]:
        """Return each seat's name, and who plays it."""
        bots = (entrant.name.partition("#")[0] for entrant in match.entrants)
        return list(zip(SEAT_NAMES, bots, strict=False))

    def title(self, match: Match) -> str:
        return match.rules.name.capitalize()

    def heading(self, step: Step[ArenaFacts]) -> Item:
        """Return the words at the end of the HUD."""
        assert self.match
        return Item(self.title(self.match), f"game {self.games:,}", 20)

    def new_game(self, board: Board) -> Script[ArenaFacts]:
        if self.match:
            self.match.close()
        self.match = self.new_match(board, next(self.seeds))
        self.games += 1
        self._turn_shown = 0
        self._usual_wait = 0.0  # Seconds, for remote snakes, in one turn.
        return Script(self.match.board, self.play(self.match))

    def play(self, match: Match) -> Iterator[Step[ArenaFacts] | None]:
        names, fates = [name for name, _ in self.cast(match)], dict[int, str]()
        misses: Counter[int] = Counter()  # By seat.
        while not match.over:
            turn = match.step()
            if turn is None:
                yield None
                continue
            earlier, misses = misses, self._heed_remotes(match)
            missed = misses - earlier
            fallen = {
                death.seat: fate(death, turn.before, names, death.seat in missed)
                for death in turn.deaths
            }
            if match.winner is not None:
                losers = {snake.seat for snake in turn.after.snakes} - {match.winner}
                fallen |= dict.fromkeys(losers, "was the shorter")
            casualties = [Casualty(seat, f"{names[seat]} {end}") for seat, end in fallen.items()]
            state, facts = turn.before, ArenaFacts(turn.number, turn.before, fates, self.wins)
            food = tuple(cells_in(state.food))
            snakes = _snake_steps(turn, self.settings.show_path)
            why = partial(explain_territories, state, names)
            step = Step(snakes, food, facts, None, state.hazards, casualties, why=why)
            if turn.number == 1:
                step = step._replace(banner=self._opening(match), hold=OPENING_SECONDS)
            yield step
            fates = fates | fallen
        yield self._last_step(match, fates)

    def shown(self, step: Step[ArenaFacts]) -> None:
        self._turn_shown = step.facts.turn

    @property
    def rate(self) -> float:
        match = self.match
        assert match
        rate = turns_per_second(match.rules, self.settings.fixed_speed)
        if match.over and match.winner is not None and match.turns - self._turn_shown < SLOW_TURNS:
            rate *= SLOW_MOTION
        return 1 / max(1 / rate, SPARE_TIME * self._usual_wait)

    @property
    def is_waiting(self) -> bool:
        return self.match is not None and self.match.waiting

    def dress(self, theme: Theme) -> Theme:
        return theme.with_rivals(self.match.colours) if self.match else theme

    def hud(self, step: Step[ArenaFacts]) -> list[Item]:
        assert self.match
        _, state, fates, wins = step.facts
        living, items = {snake.seat: snake for snake in state.snakes}, []
        for seat, (name, bot) in enumerate(self.cast(self.match)):
            won = counted(wins[name], "win") if wins[name] else ""
            if seat in fates:
                items.append(Item("", parted(f"{name} {fates[seat]}", won), 30, None, seat))
            else:
                _, body, health, _ = living[seat]
                words = parted(bot, won, f"{len(body)} long")
                items.append(Item(name, words, 30, health / FULL_HEALTH, seat))
        return [*items, self.heading(step)]

    def replay_flags(self) -> list[str]:
        assert self.match
        return [
            *("--bots", ",".join(self.settings.bots), "--rules", self.match.rules.name),
            *("--speed", str(self._speed), "--board", str(self.match.board)),
            *("--seed", str(self.match.seed)),
        ]

    def close(self) -> None:
        if self.match:
            self.match.close()

    def _heed_remotes(self, match: Match) -> Counter[int]:
        """Keep pace with remote snakes, say why they miss moves, and return how many each has."""
        waited = match.slowest_answer
        self._usual_wait = max(waited, self._usual_wait + RECOVERY * (waited - self._usual_wait))
        for seat, reasons in match.misses.items():
            for why in reasons:
                notice = f"{match.entrants[seat].name} missed a move, so it went straight on: {why}"
                if notice not in self._said:
                    self._said.add(notice)
                    self.context.notices.append(notice)
        return Counter({seat: reasons.total() for seat, reasons in match.misses.items()})

    def _opening(self, match: Match) -> Banner:
        tags = [(seat, parted(*role)) for seat, role in enumerate(self.cast(match))]
        return Banner(self.title(match), f"{match.rules.description}.", OPENING_SECONDS, tags=tags)

    def _last_step(self, match: Match, fates: Mapping[int, str]) -> Step[ArenaFacts]:
        state, seat, turns = match.state, match.winner, f"after {counted(match.turns, 'turn')}"
        if seat is None:
            result, title, body = Result.UNDECIDED, "A draw", turns
        else:
            name, bot = self.cast(match)[seat]
            self.wins = self.wins + Counter([name])
            tally = f"{self.wins[name]:,} wins so far" if self.wins[name] > 1 else ""
            result, title, body = Result.WON, f"{name} wins", parted(bot, turns, tally)
        resting = [
            SnakeStep(snake.seat, state.board.direction(snake.body[1], snake.body[0]), False)
            for snake in state.snakes
            if snake.seat not in fates
        ]
        facts = ArenaFacts(match.turns, state, fates, self.wins)
        food, banner = (
            tuple(cells_in(state.food)),
            Banner(title, body, VERDICT_SECONDS[result], seat),
        )
        return Step(resting, food, facts, result, state.hazards, banner=banner)


def _snake_steps(turn: Turn, with_routes: bool) -> list[SnakeStep]:
    steps = []
    for snake in turn.before.snakes:
        move, body = turn.decisions[snake.seat], snake.body
        opening = body if turn.number == 1 else ()
        tail_moves = body[-1] != body[-2]
        # A route may be worked out only when it is read, and at some cost.
        route = tuple(move.route) if with_routes else ()
        steps.append(SnakeStep(snake.seat, move.direction, tail_moves, route, False, opening))
    return steps


SCENE = ArenaScene
