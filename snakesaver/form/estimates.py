"""How long games will last with some settings, and how much of one a preview skips."""

from collections.abc import Sequence

from snakesaver.arena.exhibition import typical_seconds
from snakesaver.grid.board import Board, fit_board
from snakesaver.settings.table import Settings
from snakesaver.solo.strategies import ROTATING_PLAYERS, players_of
from snakesaver.view.forecast import solo_games
from snakesaver.view.scenes.arena import ArenaScene
from snakesaver.wording import counted

HALF_GROWN = 50  # Percent of the board.
LONGEST_HEAD_START = 400  # Cells. Growing a longer snake would keep a preview empty for too long.


def game_length(settings: Settings, scenes: Sequence[str], screen: tuple[int, int]) -> str:
    """Return how long a game will last in the solo scene and the arena, if they are shown."""
    sentences = []
    if "solo" in scenes:
        games = solo_games(settings, screen)
        seconds, boards = [game.seconds for game in games], [game.board for game in games]
        sentences.append(_lasting("A solo game", seconds, boards))
    if "arena" in scenes:
        board = fit_board(screen, max(settings.fixed_grid_size, ArenaScene.smallest_grid))
        seconds = [typical_seconds(settings.rules, board, settings.fixed_speed)]
        sentences.append(_lasting("A match of four", seconds, [board]))
    return " ".join(sentences)


def head_start(settings: Settings, screen: tuple[int, int]) -> float:
    """Return how full the board is when a preview's solo game begins, in percent."""
    if not set(players_of(settings.strategy)) <= set(ROTATING_PLAYERS):
        return 0  # A weak player is dead long before it is half grown.
    area = max(game.board.area for game in solo_games(settings, screen))
    return min(HALF_GROWN, 100 * LONGEST_HEAD_START / area)


def _lasting(game: str, seconds: Sequence[float], boards: Sequence[Board]) -> str:
    by_size = sorted(boards, key=lambda board: board.width * board.height)
    short, long = _rounded_time(min(seconds)), _rounded_time(max(seconds))
    number, unit = short.split()
    lasts = long if short == long else f"{number if unit in long else short} to {long}"
    sizes = " to ".join(dict.fromkeys([str(by_size[0]), str(by_size[-1])]))
    return f"{game} lasts about {lasts}, on {sizes} cells."


def _rounded_time(seconds: float) -> str:
    """Return a length of time as a round number of the unit that suits it."""
    for unit, length, fewest in (("day", 86400, 2), ("hour", 3600, 2), ("minute", 60, 1)):
        if seconds >= length * fewest:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds)), "second")
