"""What the solo scene will play under some settings, and for how long."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from snakesaver.errors import UserError
from snakesaver.grid.board import Board
from snakesaver.settings.table import Settings
from snakesaver.solo.schedule import Schedule, SignPlacer
from snakesaver.solo.strategies import Rotation
from snakesaver.view.thinking.timing import ADDED_SHARE

if TYPE_CHECKING:
    from snakesaver.view.sign import Sign
    from snakesaver.view.span.arrangement import Span

GAMES_FORECAST = 9  # Each of three players has had an open board by then.


class Forecast(NamedTuple):
    board: Board
    player: str
    level: str
    seconds: float


def sign_for(settings: Settings, notices: list[str]) -> "Sign | None":
    """Return the user's sign. If it cannot be used, say why in `notices`."""
    if not settings.sign:
        return None
    from snakesaver.view.sign import load_sign  # Most launches can do without it.

    try:
        return load_sign(settings.sign)
    except UserError as error:
        notices.append(str(error))
        return None


def schedule_for(
    settings: Settings,
    screen: tuple[int, int],
    sign: "Sign | None",
    board: Board | None = None,
    span: "Span | None" = None,
) -> Schedule:
    explains = settings.explain and settings.show_path and settings.show_hud
    return Schedule(
        screen,
        settings.strategy,
        settings.level,
        settings.grid_size if isinstance(settings.grid_size, int) else None,
        settings.speed if isinstance(settings.speed, int) else None,
        1 + ADDED_SHARE if explains else 1,
        board,
        span,
        _placer(sign, span) if sign else None,
    )


@lru_cache(1)  # So that the same settings make an equal schedule.
def _placer(sign: "Sign", span: "Span | None") -> SignPlacer:
    return SignPlacer(
        lambda board, seed, level: sign.added_to(board, seed, span, level),
        lambda board: sign.is_on(board, span),
    )


def solo_games(settings: Settings, screen: tuple[int, int]) -> list[Forecast]:
    """Return a turn of the rotation."""
    return _games_under(schedule_for(settings, screen, sign_for(settings, [])))


@lru_cache(4)
def _games_under(schedule: Schedule) -> list[Forecast]:
    rotation, games = Rotation(), []
    for seed in range(GAMES_FORECAST):
        player, level, board = schedule.setup(rotation, seed, lambda notice: None)
        games.append(Forecast(board, player, level, schedule.seconds(player, board)))
        rotation = rotation.after(player, level, board)
    return games


def level_fits(level: str, settings: Settings, screen: tuple[int, int]) -> bool:
    """Return whether `level` would be played if it were chosen."""
    if level == "rotate":
        return True
    schedule = schedule_for(replace(settings, level=level), screen, sign_for(settings, []))
    try:
        return any(schedule.boards(level, seed=0))
    except UserError:
        return False
